"""The compiled parts of the search. Their cache is keyed on the files of this folder."""

from pathlib import Path

from tandem.games._kernel.cache import digest

SOURCES = digest(Path(__file__).parent.glob("*.py"))
