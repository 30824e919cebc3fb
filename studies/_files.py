"""Reading the small files that people keep."""

import difflib
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from tandem.studies._errors import FileError

MAX_BYTES = 1_000_000
PAGE = (".html", ".htm")
_MOST_LISTED = 30
# The second is for the pages of an older Tandem, which do not name their generator.
_REPORT_MARKS = b'<meta name="generator" content="Tandem">', b"--ink: #1c2230; --muted: #5b6475;"


def read_text(path: Path, what: str, limit: int = MAX_BYTES, how_to_save: str = "") -> str:
    """The text, with U+FFFD wherever it is not UTF-8: the caller knows whether that matters."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"cannot read the {what} {path}: {error.strerror}") from error
    if b"\0" in raw:  # as in UTF-16, and in any workbook
        fix = how_to_save or f"save the {what} as one"
        raise FileError(f"{path} is not a text file in UTF-8: {fix}")
    if len(raw) > limit:
        raise FileError(f"{path} is too large for a {what}: the limit is {limit:,} bytes")
    return raw.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def check_target(path: Path, *suffixes: str) -> None:
    """Before any long work, and so that a slip cannot overwrite a file of another kind."""
    if path.suffix.lower() not in suffixes:
        raise FileError(f"cannot write {path}: it must end in {suffixes[0]}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises on some names
        raise FileError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path.parent, os.W_OK):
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


def printable(text: str) -> str:
    """Other people's words may hold what would steer a terminal, or spoil an XML file."""
    return re.sub(r"[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", "?", text)


def suggest(typed: object, known: Iterable[str]) -> str:
    """The likely fix for a word that is not among the known ones."""
    known = list(known)
    close = difflib.get_close_matches(str(typed)[:60], known, n=1)
    more = f" and {len(known) - _MOST_LISTED:,} more" * (len(known) > _MOST_LISTED)
    return (
        f"did you mean {close[0]}?"
        if close
        else f"use one of {', '.join(known[:_MOST_LISTED])}{more}"
    )
