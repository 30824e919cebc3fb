"""A roster's rows of cells, and which of them holds the headings."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass

from tandem.studies._protocol.roster.headings import established, role

HEADING_WITHIN = 20  # rows


@dataclass(frozen=True)
class RosterRow:
    line: int
    cells: list[str]
    broken: bool = False  # it is not CSV

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


@dataclass(frozen=True)
class RosterTable:
    separator: str
    above: list[RosterRow]  # such as a title
    heading: RosterRow
    rows: list[RosterRow]  # without the blank ones


def sheet_of(text: str) -> RosterTable | None:
    """None if no row has a heading for the codes. That row shows the separator."""
    candidates = [
        (separator, row)
        for separator in ",;\t|"
        for row in _rows(text, separator, HEADING_WITHIN)
        if "code" in map(role, row.cells)
    ]
    if not candidates:
        return None
    separator, heading = max(candidates, key=lambda candidate: _rank(candidate[1]))
    rows = [row for row in _rows(text, separator) if row.filled]
    above = [row for row in rows if row.line < heading.line]
    return RosterTable(separator, above, heading, rows[len(above) + 1 :])


def _rank(row: RosterRow) -> tuple[int, ...]:
    """A title may be the very word "Participant", so "code" wins, and then the fullest row."""
    known = [cell for cell in row.cells if role(cell) == "code" and established(cell)]
    says_code = any("code" in cell.lower() for cell in known)
    return says_code, row.filled, bool(known), -row.line, len(row.cells)


def _rows(text: str, separator: str, limit: int | None = None) -> Iterator[RosterRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    while limit is None or reader.line_num < limit:
        line = reader.line_num + 1
        try:
            yield RosterRow(line, next(reader))
        except csv.Error:
            yield RosterRow(line, ["?"], broken=True)
        except StopIteration:
            return
