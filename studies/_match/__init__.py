"""The match loop, the players who can sit at it, and the grades of their moves."""
