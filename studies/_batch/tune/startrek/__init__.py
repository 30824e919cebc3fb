"""A fuzzy player of Star Trek. It is given the screen, and never the game."""
