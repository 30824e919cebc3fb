"""What an experimenter sees of a study."""
