"""Tuning a fuzzy player, and a game's difficulty against it."""
