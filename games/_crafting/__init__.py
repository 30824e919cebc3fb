"""A small world in which items are gathered and crafted, and its interface."""
