"""Starting Qt, the main window and its start screen."""
