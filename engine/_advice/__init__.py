"""Advising a person: the adviser interface, the cooperation loop, and explanations."""
