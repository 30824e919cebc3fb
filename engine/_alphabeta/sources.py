"""The key under which this folder's kernels are cached."""

from pathlib import Path

from tandem.games._kernel.cache import digest

SOURCES = digest(Path(__file__).parent.glob("*.py"))
