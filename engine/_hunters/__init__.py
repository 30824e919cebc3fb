"""Players whose aim is to make an opponent fail."""
