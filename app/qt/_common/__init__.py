"""What all the window's parts share: the theme, small widgets, and work off its thread."""
