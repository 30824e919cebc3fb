"""A person's match as it is played, stored, graded and reviewed."""
