"""Writing a folder of CSV tables that a codebook describes."""

import contextlib
import csv
import io
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from tandem.studies._common.errors import FileError
from tandem.studies._common.writing import write_together
from tandem.studies._reporting.codebook import CODEBOOK_COLUMNS, codebook_rows, layouts
from tandem.studies._reporting.earlier_export import (
    CHECKSUM,
    checksum,
    refuse_to_overwrite,
    remove_hidden_drafts,
)

# Just before a formula: at the start, or wherever a spreadsheet of another locale would cut a cell.
_FORMULA = re.compile(
    r'(?:^(?=\s*{0})|[;,\t\r\n]"*(?={0}))'.format("[-=+@\uff1d\uff0b\uff0d\uff20]")
)


@dataclass(frozen=True)
class ExportFormat:
    excel: bool = False  # a byte-order mark, semicolons and decimal commas
    shareable: bool = False
    force: bool = False  # overwrite files that are not an earlier export's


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


def csv_text(columns: tuple[str, ...], rows: Iterable[Mapping[str, Any]]) -> str:
    table = CsvTable(text := io.StringIO(), columns, ExportFormat())
    for row in rows:
        table.add(row)
    return text.getvalue()


@contextlib.contextmanager
def csv_tables_in(
    folder: Path, form: ExportFormat, facts: Mapping[str, str]
) -> Iterator[dict[str, CsvTable]]:
    """Nothing appears until all are written. `facts` fill the gaps in the descriptions."""
    refuse_to_overwrite(folder, form.force)
    layout = layouts(form.shareable)
    columns: dict[str, tuple[str, ...]] = {"codebook": (*CODEBOOK_COLUMNS, CHECKSUM)}
    columns |= {name: tuple(table.columns) for name, table in layout.items()}
    encoding = "utf-8-sig" if form.excel else "utf-8"
    try:
        with contextlib.ExitStack() as stack:
            texts, opened = {}, {}
            for name, header in columns.items():
                file = tempfile.TemporaryFile()  # noqa: SIM115 - nameless, so a kill leaves nothing
                text = io.TextIOWrapper(file, encoding, newline="", write_through=True)
                texts[f"{name}.csv"] = stack.enter_context(text)
                opened[name] = CsvTable(text, header, form)
            yield opened
            for row in codebook_rows(layout, facts):
                mark = None if row["column"] else checksum(texts[row["table"]].buffer)
                opened["codebook"].add({**row, CHECKSUM: mark})
            refuse_to_overwrite(folder, form.force)
            write_together(folder, {name: text.buffer for name, text in texts.items()})
    except OSError as error:
        raise FileError(f"cannot write in {tempfile.gettempdir()}: {error.strerror}") from error
    remove_hidden_drafts(folder)
