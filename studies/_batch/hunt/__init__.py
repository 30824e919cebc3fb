"""Hunting for the games in which a bot breaks what it promises."""
