"""Writing a folder of CSV tables that a codebook describes."""

import contextlib
import csv
import io
import os
import re
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, TextIO

from tandem.studies._common.errors import FileError
from tandem.studies._common.words import listed
from tandem.studies._common.writing import write_together

_PRIVATE = ("time", "free text")
# Just before a formula: at the start, or wherever a spreadsheet of another locale would cut a cell.
_FORMULA = re.compile(
    r'(?:^(?=\s*{0})|[;,\t\r\n]"*(?={0}))'.format("[-=+@\uff1d\uff0b\uff0d\uff20]")
)
_CODEBOOK = ("table", "column", "type", "description")
_TELLING_COLUMNS = 7  # a header that begins with so many of a table's is no coincidence


@dataclass(frozen=True)
class ExportFormat:
    excel: bool = False  # a byte-order mark, semicolons and decimal commas
    shareable: bool = False
    force: bool = False  # overwrite files that are not an earlier export's


@dataclass(frozen=True)
class _Table:
    about: str
    columns: Mapping[str, list[str]]  # each with its type and meaning

    def columns_of(self, shareable: bool) -> dict[str, list[str]]:
        return {k: v for k, v in self.columns.items() if not (shareable and v[0] in _PRIVATE)}


def _cell(value: Any, form: ExportFormat) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return _FORMULA.sub(r"\g<0>'", value)  # the apostrophe keeps it from being run
    text = f"{value:.15g}"
    return text.replace(".", ",") if form.excel else text


class CsvTable:
    def __init__(self, file: TextIO, columns: tuple[str, ...], form: ExportFormat) -> None:
        self._writer = csv.writer(file, delimiter=";" if form.excel else ",")
        self._columns, self._form = columns, form
        self._writer.writerow(columns)
        self.rows = 0

    def add(self, row: Mapping[str, Any]) -> None:
        """Keys that the codebook does not list for this form are left out."""
        self._writer.writerow([_cell(row[column], self._form) for column in self._columns])
        self.rows += 1


@contextlib.contextmanager
def csv_tables_in(
    folder: Path, form: ExportFormat, facts: Mapping[str, str]
) -> Iterator[dict[str, CsvTable]]:
    """Nothing appears until all are written. `facts` fill the gaps in the descriptions."""
    tables = _tables()
    _refuse_to_overwrite(folder, tables, form.force)
    try:
        with contextlib.ExitStack() as stack:
            texts = {}

            def begin(name: str, columns: tuple[str, ...]) -> CsvTable:
                # It has no name, so a kill leaves nothing behind.
                text = texts[f"{name}.csv"] = io.TextIOWrapper(
                    tempfile.TemporaryFile(),  # noqa: SIM115
                    "utf-8-sig" if form.excel else "utf-8",
                    newline="",
                )
                return CsvTable(stack.enter_context(text), columns, form)

            opened = {"codebook": begin("codebook", _CODEBOOK)}
            for name, table in tables.items():
                columns = table.columns_of(form.shareable)
                opened[name] = begin(name, tuple(columns))
                for column, (kind, meaning) in ({"": ["table", table.about]} | columns).items():
                    cells = f"{name}.csv", column, kind, Template(meaning).substitute(facts)
                    opened["codebook"].add(dict(zip(_CODEBOOK, cells, strict=True)))
            yield opened
            for text in texts.values():
                text.flush()
            _refuse_to_overwrite(folder, tables, form.force)
            write_together(folder, {name: text.buffer for name, text in texts.items()})
    except OSError as error:
        raise FileError(f"cannot write in {tempfile.gettempdir()}: {error.strerror}") from error
    _remove_hidden_drafts(folder, tables)


def _tables() -> dict[str, _Table]:
    book = tomllib.loads(files("tandem.resources").joinpath("codebook.toml").read_text("utf-8"))
    shared = book.pop("shared")
    return {
        name: _Table(own.pop("about"), {key: shared[key] for key in own.pop("uses")} | own)
        for name, own in book.items()
    }


def _first_rows(file: Path) -> list[list[str]]:
    """Two of them, in either dialect. They are blank if it cannot be read."""
    start = b""
    with contextlib.suppress(OSError), file.open("rb") as stream:
        start = stream.read(10_000)
    lines = [*start.decode("utf-8-sig", "replace").splitlines(), "", ""]
    return [re.split("[,;]", line) for line in lines[:2]]


def _is_ours(file: Path, name: str, tables: Mapping[str, _Table]) -> bool:
    """By its header. New columns go at a table's end, so an earlier release's is a prefix."""
    header, first = _first_rows(file)
    if name == "codebook":
        return tuple(header) == _CODEBOOK and first[:3] == ["participants.csv", "", "table"]
    forms = (list(tables[name].columns_of(shareable)) for shareable in (False, True))
    return any(header == columns[: max(len(header), _TELLING_COLUMNS)] for columns in forms)


def _refuse_to_overwrite(folder: Path, tables: Mapping[str, _Table], force: bool) -> None:
    theirs = []
    for name in ("codebook", *tables):
        if os.path.isdir(file := folder / f"{name}.csv"):  # noqa: PTH112 - is_dir may raise
            raise FileError(f"cannot write {file}: it is a folder")
        if os.path.lexists(file) and not (force or _is_ours(file, name, tables)):
            theirs.append(str(file))
    if theirs:
        raise FileError(
            f"the export would replace {listed(theirs)}, which Tandem did not write in that "
            "form: export to another folder, or overwrite with --force"
        )


def _remove_hidden_drafts(folder: Path, tables: Mapping[str, _Table]) -> None:
    """A killed export of an older Tandem left these, with participants' codes in them."""
    with contextlib.suppress(OSError):
        for file in list(folder.glob(f".{'[0-9a-f]' * 8}.tmp")):
            ours = any(_is_ours(file, name, tables) for name in ("codebook", *tables))
            if ours or not file.stat().st_size:
                file.unlink()
