"""Checking, before any long work, that a file may be written."""

import os
from collections.abc import Callable
from pathlib import Path

from tandem.games._kernel.folders import is_writable
from tandem.studies._common.errors import FileError

PAGE = (".html", ".htm")
# The second is for the pages of an older Tandem, which do not name their generator.
_REPORT_MARKS = b'<meta name="generator" content="Tandem">', b"--ink: #1c2230; --muted: #5b6475;"


def check_target(path: Path, *suffixes: str) -> None:
    """Before any long work, and so that a slip cannot overwrite a file of another kind."""
    if path.suffix.lower() not in suffixes:
        raise FileError(f"cannot write {path}: it must end in {suffixes[0]}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises on some names
        raise FileError(f"cannot write {path}: there is no folder {path.parent}")
    if not is_writable(path.parent):
        raise FileError(f"cannot write {path}: its folder is read-only")


def is_report(path: Path) -> bool:
    """Whether it is a page that Tandem wrote, in this release or an earlier one."""
    try:
        with path.open("rb") as file:
            start = file.read(10_000)
    except OSError:
        return False
    return any(mark in start for mark in _REPORT_MARKS)


def check_replaceable(path: Path, read: Callable[[Path], object]) -> None:
    """A TOML file may take the place only of one that `read` can make sense of."""
    check_target(path, ".toml")
    try:
        if path.exists():
            read(path)
    except FileError:
        raise FileError(f"writing {path} would replace a file of another kind") from None
