"""Opening and closing the screens that look back on matches and batch runs."""
