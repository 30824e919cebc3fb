"""Agents that test crafting, after Dimitrios Loubos. They know a world only by its interface."""
