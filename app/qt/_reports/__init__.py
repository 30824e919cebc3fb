"""A report, drawn in the window."""
