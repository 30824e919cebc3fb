"""What a participant sees of a study."""
