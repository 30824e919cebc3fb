"""The rule sheets that this process knows, each by a name that its content decides.

A name is like connectfour@3fa2b1c49d0e. Databases and protocols hold the name, and a database also
holds the text. Other processes find the text in the cache folder.
"""

import atexit
import contextlib
import hashlib
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tandem.games._errors import SheetError, UnknownGameError
from tandem.games._gdl import limits
from tandem.games._kernel.folders import cache_folder, write_whole

NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}@[0-9a-f]{12}")
SUFFIXES = (".kif", ".gdl")

_SPARE_FOLDER = "_TANDEM_SHEETS"  # in the environment, for when the cache cannot be written


@dataclass(frozen=True)
class RuleSheet:
    name: str
    text: str
    origin: str  # the file, if this process has read one, and otherwise the name


_KNOWN: dict[str, RuleSheet] = {}


def names_a_sheet(text: str) -> bool:
    return text.lower().endswith(SUFFIXES) or bool(NAME.fullmatch(text.lower()))


def sheet(text: str) -> RuleSheet:
    """From a file's path or a sheet's name."""
    if not NAME.fullmatch(name := text.lower()):
        return _read(Path(text).expanduser())
    if name not in _KNOWN:
        with contextlib.suppress(OSError, ValueError):
            adopt(name, (folder() / f"{name}.kif").read_bytes().decode())
    if name not in _KNOWN:
        raise UnknownGameError(
            f"the rule sheet {name} is not known here: give the path of its file"
        )
    return _KNOWN[name]


def adopt(name: str, text: str) -> None:
    """A sheet that was stored. One that no longer fits its name is passed over."""
    if NAME.fullmatch(name) and name.endswith(_mark(text)):
        _KNOWN.setdefault(name, RuleSheet(name, text, name))


def known() -> dict[str, str]:
    return {name: one.text for name, one in list(_KNOWN.items())}


def share(one: RuleSheet) -> None:
    """Put it where other processes will look."""
    with contextlib.suppress(OSError):
        if (
            not (file := folder() / f"{one.name}.kif").exists()
            or file.read_bytes() != one.text.encode()
        ):
            write_whole(file, one.text.encode())


def folder() -> Path:
    if cached := cache_folder("sheets"):
        return cached
    if _SPARE_FOLDER not in os.environ:
        os.environ[_SPARE_FOLDER] = tempfile.mkdtemp(prefix="tandem-")
        atexit.register(shutil.rmtree, os.environ[_SPARE_FOLDER], ignore_errors=True)
    return Path(os.environ[_SPARE_FOLDER])


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _read(path: Path) -> RuleSheet:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SheetError(f"it cannot be read: {cause}", origin=str(path)) from None
    if len(raw) > limits.FILE_BYTES:
        raise SheetError(
            f"it is too large: the limit is {limits.FILE_BYTES:,} bytes", origin=str(path)
        )
    # How a file was saved must not make another game of it.
    lines = re.split("\r\n|\r|\n", raw.decode("utf-8-sig", "replace"))
    text = "\n".join(line.rstrip() for line in lines).rstrip() + "\n"
    words = re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", path.stem).lower())
    name = f"{'-'.join(words)[:40] or 'sheet'}@{_mark(text)}"
    _KNOWN[name] = RuleSheet(name, text, str(path))
    return _KNOWN[name]
