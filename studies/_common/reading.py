"""Reading the small files that people keep."""

from pathlib import Path

from tandem.studies._common.errors import FileError

MAX_BYTES = 1_000_000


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
