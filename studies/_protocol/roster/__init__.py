"""Rosters as people write them and spreadsheets save them."""
