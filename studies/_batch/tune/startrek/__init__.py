"""A fuzzy player of Star Trek. It is given the screen, and never the game."""

from pathlib import Path

from tandem.engine._fuzzy.sources import SOURCES as _INFERENCE
from tandem.games._kernel.cache import digest
from tandem.games._startrek.sources import SOURCES as _RULES

SOURCES = digest(Path(__file__).parent.glob("*.py")) + _INFERENCE + _RULES
