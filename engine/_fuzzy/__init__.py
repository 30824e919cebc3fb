"""Fuzzy rule tables, after Vorachart and Takagi: what they say, and the decision that follows."""

from pathlib import Path

from tandem.games._kernel.cache import digest

SOURCES = digest(Path(__file__).parent.glob("*.py"))
