"""Evolving players of board games, judging them, and saving them."""
