"""A rule sheet's text, under a name that its content decides, such as hexapawn@3fa2b1c49d0e.

A `Game` carries its sheet, and a database stores it. The cache has a copy too, for someone who
types that name or whose bot is told it.
"""

import contextlib
import hashlib
import re
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path

from tandem.games._errors import SheetError
from tandem.games._gdl import limits, look
from tandem.games._kernel.folders import cache_folder, folders_to_read, write_whole

SUFFIXES = (".kif", ".gdl", ".hrf")
SHIPPED = ("hex", "breakthrough", "dots-and-boxes")
_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}@[0-9a-f]{12}")


@dataclass(frozen=True)
class RuleSheet:
    name: str
    text: str = field(repr=False)
    origin: str = field(compare=False)  # the file, if it was read from one, or else the name


def is_sheet_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def named_sheet(name: str, text: str) -> RuleSheet | None:
    """None if the text no longer fits its name."""
    return RuleSheet(name, text, name) if name.endswith(f"@{_mark(text)}") else None


def cached_sheet(name: str) -> RuleSheet | None:
    for folder in folders_to_read("sheets") if is_sheet_name(name) else ():
        with contextlib.suppress(OSError, ValueError):
            if sheet := named_sheet(name, (folder / f"{name}.kif").read_bytes().decode()):
                return sheet
    return None


def cache_sheet(sheet: RuleSheet) -> None:
    if not cached_sheet(sheet.name) and (folder := cache_folder("sheets")):
        with contextlib.suppress(OSError):
            write_whole(folder / f"{sheet.name}.kif", sheet.text.encode())


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_sheet(path: Path) -> RuleSheet:
    text = _read(path)
    if (beside := path.with_name(path.stem + look.SUFFIX)).exists():
        if "\ufffd" in (written := _read(beside)) or "\0" in written:
            raise SheetError("it must be saved as UTF-8", origin=str(beside))
        text = look.with_look(text, written)
    words = re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", path.stem).lower())
    name = f"{'-'.join(words)[:40] or 'sheet'}@{_mark(text)}"
    return RuleSheet(name, text, str(path))


def shipped_sheet(name: str) -> RuleSheet:
    path = Path(str(files("tandem.resources") / "sheets" / f"{name}.kif"))
    return replace(read_sheet(path), origin=name)


def _read(path: Path) -> str:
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
    return "\n".join(line.rstrip() for line in lines).rstrip() + "\n"
