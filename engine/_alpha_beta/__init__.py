"""Alpha-beta over a linear evaluation, for any game that has features."""

from pathlib import Path

from tandem.engine._settings import MAX_DEPTH
from tandem.games._kernel.cache import digest

SOURCES = digest(Path(__file__).parent.glob("*.py")) + str(MAX_DEPTH)
