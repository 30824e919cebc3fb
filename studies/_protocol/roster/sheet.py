"""A roster's rows of cells, and which of them holds the headings."""

from dataclasses import dataclass

from tandem.studies._common.spreadsheet import SEPARATORS, SheetRow, rows_of
from tandem.studies._protocol.roster.headings import established, role

HEADING_WITHIN = 20  # rows


@dataclass(frozen=True)
class RosterTable:
    separator: str
    above: list[SheetRow]  # such as a title
    heading: SheetRow
    rows: list[SheetRow]  # without the blank ones


def sheet_of(text: str) -> RosterTable | None:
    """None if no row has a heading for the codes. That row shows the separator."""
    candidates = [
        (separator, row)
        for separator in SEPARATORS
        for row in rows_of(text, separator, HEADING_WITHIN)
        if "code" in map(role, row.cells)
    ]
    if not candidates:
        return None
    separator, heading = max(candidates, key=lambda candidate: _rank(candidate[1]))
    rows = [row for row in rows_of(text, separator) if row.filled]
    above = [row for row in rows if row.line < heading.line]
    return RosterTable(separator, above, heading, rows[len(above) + 1 :])


def _rank(row: SheetRow) -> tuple[int, ...]:
    """A title may be the very word "Participant", so "code" wins, and then the fullest row."""
    known = [cell for cell in row.cells if role(cell) == "code" and established(cell)]
    says_code = any("code" in cell.lower() for cell in known)
    return says_code, row.filled, bool(known), -row.line, len(row.cells)
