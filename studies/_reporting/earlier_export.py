"""Telling the files of an earlier export from somebody's own."""

import contextlib
import hashlib
import os
import re
from pathlib import Path
from typing import Any

from tandem.studies._common.errors import FileError
from tandem.studies._common.words import listed
from tandem.studies._common.writing import has_drafts
from tandem.studies._reporting.codebook import CODEBOOK_COLUMNS, layouts

CODEBOOK, CHECKSUM = "codebook.csv", "sha256"
_TELLING_COLUMNS = 7  # a header that begins with so many of a table's is no coincidence


def checksum(file: Any) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()


def refuse_to_overwrite(folder: Path, force: bool) -> None:
    """A table is ours if the codebook has its checksum.

    Its header must do where the codebook is an older Tandem's, or a killed export has removed it.
    """
    codebook = _rows(folder / CODEBOOK)
    sums = {row[0]: row[-1] for row in codebook[1:] if row[1:3] == ["", "table"]}
    genuine = _is_codebook(codebook)
    by_header = codebook[0][-1] != CHECKSUM if genuine else has_drafts(folder / CODEBOOK)

    def ours(file: Path) -> bool:
        if file.name == CODEBOOK:
            return genuine
        if by_header:
            return file.stem in _tables_headed(_rows(file)[0])
        with contextlib.suppress(OSError), file.open("rb") as stream:
            return sums.get(file.name) == checksum(stream)
        return False

    files = [folder / CODEBOOK, *(folder / f"{name}.csv" for name in layouts())]
    if taken := next(filter(os.path.isdir, files), None):
        raise FileError(f"cannot write {taken}: it is a folder")
    if theirs := [str(f) for f in files if os.path.lexists(f) and not (force or ours(f))]:
        raise FileError(
            f"the export would replace {listed(theirs)}, which Tandem did not write, or which "
            "somebody has changed since: export to another folder, or overwrite with --force"
        )


def remove_hidden_drafts(folder: Path) -> None:
    """A killed export of an older Tandem left these, with participants' codes in them."""
    with contextlib.suppress(OSError):
        for file in list(folder.glob(f".{'[0-9a-f]' * 8}.tmp")):
            rows = _rows(file)
            if _is_codebook(rows) or _tables_headed(rows[0]) or not file.stat().st_size:
                file.unlink()


def _rows(file: Path) -> list[list[str]]:
    """The first ones, cut at the separators of both dialects. One blank if it cannot be read."""
    start = b""
    with contextlib.suppress(OSError), file.open("rb") as stream:
        start = stream.read(200_000)
    lines = start.decode("utf-8-sig", "replace").splitlines() or [""]
    return [re.split("[,;]", line) for line in lines]


def _is_codebook(rows: list[list[str]]) -> bool:
    headed = tuple(rows[0]) in (CODEBOOK_COLUMNS, (*CODEBOOK_COLUMNS, CHECKSUM))
    return headed and [row[:3] for row in rows[1:2]] == [["participants.csv", "", "table"]]


def _tables_headed(header: list[str]) -> set[str]:
    """New columns go at a table's end, so an earlier release's header is a prefix."""
    return {
        name
        for shareable in (False, True)
        for name, table in layouts(shareable).items()
        if header == list(table.columns)[: max(len(header), _TELLING_COLUMNS)]
    }
