"""Alpha-beta over a linear evaluation, for any game that has features."""
