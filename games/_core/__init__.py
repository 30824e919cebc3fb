"""Games and states as Python sees them, and the catalogue of games."""
