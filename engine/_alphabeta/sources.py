"""A digest of this folder, so that results of an older search are not reused."""

from pathlib import Path

from tandem.games._kernel.cache import digest

SOURCES = digest(Path(__file__).parent.glob("*.py"))
