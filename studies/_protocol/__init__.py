"""A study's design: its protocol, its roster, and who plays what."""
