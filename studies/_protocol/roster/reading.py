"""Reading a roster. Columns other than code, slot, computer and stratum are never stored."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from tandem.studies._common.errors import FileError, Problem, StudyError
from tandem.studies._common.reading import read_text
from tandem.studies._common.spreadsheet import HOW_TO_SAVE, SheetRow
from tandem.studies._common.words import counted, listed
from tandem.studies._protocol.assignment import MAX_SLOTS, cycle
from tandem.studies._protocol.codes import clean_code
from tandem.studies._protocol.model import Design, Protocol
from tandem.studies._protocol.roster import cells
from tandem.studies._protocol.roster.columns import Columns, column_doubts, columns_of
from tandem.studies._protocol.roster.doubts import code_doubts
from tandem.studies._protocol.roster.headings import ColumnRole, role, says_code, words
from tandem.studies._protocol.roster.sheet import HEADING_WITHIN, RosterTable, sheet_of
from tandem.studies._protocol.roster.strata import stratum_column, stratum_slots

_KEY = "lab.roster"
_MOST_LISTED = 20


class RosterError(FileError):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.problems = [Problem(_KEY, fault) for fault in faults]


@dataclass(frozen=True)
class Listing:
    code: str
    slot: int
    computer: int | None


@dataclass(frozen=True)
class Roster:
    listings: dict[int, Listing] = field(default_factory=dict)  # by slot
    used: dict[ColumnRole, str] = field(default_factory=dict)  # the heading of each column
    ignored: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    strata: str = ""  # the heading of their column

    @property
    def summary(self) -> str:
        """Which columns were used, and which ignored. Empty if there is no roster."""
        if not self.used:
            return ""
        used = listed([f"{name}s from {heading!r}" for name, heading in self.used.items()])
        order = "" if "slot" in self.used else "; slots follow the order of the rows"
        order += f", within each stratum of {self.strata!r}" * bool(self.strata)
        ignored = listed(_few([repr(heading) for heading in self.ignored], "{} more"))
        return f"Roster: {used}{order}. Ignored columns: {ignored or 'none'}."


def roster_of(protocol: Protocol, file: Path) -> Roster:
    """The roster that a protocol names, or an empty one. `file` is the protocol's own."""
    lab = protocol.lab
    return (
        read_roster(file.parent / lab.roster, lab.computers, protocol.design)
        if lab.roster
        else Roster()
    )


def roster_warnings(protocol: Protocol, roster: Roster) -> Iterator[Problem]:
    yield from (Problem(_KEY, doubt) for doubt in roster.doubts)
    size, people = cycle(protocol), len(roster.listings)
    if roster.strata:
        strata = protocol.design.strata
        counts = Counter(strata[(slot - 1) % len(strata)] for slot in roster.listings)
        for stratum in strata:
            if short := -counts[stratum] % (block := size // len(strata)):
                cause = (
                    f"has {counts[stratum]} in {stratum!r}, {short} short of a multiple of {block}"
                )
                yield Problem(_KEY, f"{cause}: that stratum will not be balanced")
    elif size <= MAX_SLOTS and (short := -people % size):
        cause = (
            f"lists {counted(people, 'person', 'people')}, {short} short of a multiple of {size}"
        )
        yield Problem(_KEY, f"{cause}: the design will not be balanced")
    elif gaps := set(range(1, people + 1)).difference(roster.listings):
        yield Problem(_KEY, f"has nobody in slot {min(gaps)}: number the slots from 1")


def read_roster(path: Path, computers: int, design: Design | None = None) -> Roster:
    try:
        sheet = sheet_of(read_text(path, "roster", how_to_save=HOW_TO_SAVE))
    except FileError as error:
        raise RosterError([str(error)]) from None
    if sheet is None:
        cause = f"has no column headed 'code' in its first {HEADING_WITHIN} rows"
        fix = "put that heading above the codes" if path.suffix.lower() == ".csv" else HOW_TO_SAVE
        raise RosterError([f"{path} {cause}: {fix}"])
    try:
        columns = columns_of(sheet)
        stratum = stratum_column(columns, design.stratify) if design and design.stratify else None
    except StudyError as error:
        raise RosterError([f"{path}, line {sheet.heading.line}: {error}"]) from None
    listings, faults = _listings(sheet, columns, computers)
    if design and stratum is not None:
        columns.ignored.remove(stratum)
        slots, unknown = stratum_slots(sheet, stratum, design.strata)
        listings = {line: replace(one, slot=slots.get(line, 0)) for line, one in listings.items()}
        faults = unknown | faults
    if faults:
        said = [f"{path}, line {line}: {faults[line]}" for line in sorted(faults)]
        raise RosterError(_few(said, "{} more rows have faults"))
    if not listings:
        raise RosterError([f"{path} has no codes under its heading"])
    codes = {line: listing.code for line, listing in listings.items()}
    doubts = [*column_doubts(columns, sheet), *code_doubts(codes, sheet, columns.used["code"])]
    return Roster(
        listings={listing.slot: listing for listing in listings.values()},
        used={name: columns.headings[index] for name, index in columns.used.items()},
        ignored=[columns.headings[index] for index in columns.ignored],
        doubts=_few(doubts, "there are {} more warnings"),
        strata="" if stratum is None else columns.headings[stratum],
    )


def _few(texts: list[str], more: str) -> list[str]:
    rest = len(texts) - _MOST_LISTED
    return texts[:_MOST_LISTED] + [more.format(f"{rest:,}")] * (rest > 0)


def _listings(
    sheet: RosterTable, columns: Columns, computers: int
) -> tuple[dict[int, Listing], dict[int, str]]:
    """The sound rows and the faults of the others, both by line."""
    if sheet.rows[MAX_SLOTS:]:
        return {}, {sheet.rows[MAX_SLOTS].line: f"a roster may have at most {MAX_SLOTS:,} people"}
    listings, faults = dict[int, Listing](), dict[int, str]()
    lines, holders = dict[str, int](), dict[int, str]()
    for before, row in enumerate(sheet.rows):
        try:
            code = _code(row, before, sheet, columns.used["code"])
            slot = _whole(row, columns, "slot", MAX_SLOTS) or before + 1
            if (first := lines.setdefault(code.casefold(), row.line)) != row.line:
                raise StudyError(f"the code {code!r} is on line {first} too")
            if holders.setdefault(slot, code) != code:
                raise StudyError(f"slot {slot} already has the code {holders[slot]!r}")
            listings[row.line] = Listing(code, slot, _whole(row, columns, "computer", computers))
        except StudyError as error:
            faults[row.line] = str(error)
    return listings, faults | _names(listings, columns)


def _code(row: SheetRow, before: int, sheet: RosterTable, index: int) -> str:
    """`before` is the number of rows between the heading and this one."""
    cell, width = row.cell(index), len(sheet.heading.cells)
    if row.broken:
        raise StudyError("a quotation mark is misplaced or never closed")
    if role(cell) == "code" and (says_code(cell) or cell == sheet.heading.cell(index)):
        raise StudyError("the heading is repeated; delete this row")
    if sheet.separator == "," and cells.is_scientific(split := f"{cell},{row.cell(index + 1)}"):
        cell = split  # at its decimal comma
    if cause := cells.why_no_code(cell):
        raise StudyError(cause)
    # A total's label may stand in another column, and its count among the codes.
    label = next(filter(cells.is_total_label, map(str.strip, row.cells)), "")
    counts = cells.whole_number(cell) == before or (cell.isdecimal() and "total" in label.lower())
    if label and (counts or not cell):
        raise StudyError(cells.why_no_code(label))
    if "".join(row.cells[width:]).strip() or (width == 1 and re.search("[;\t|]", cell)):
        raise StudyError("the row has more cells than the heading")
    return clean_code(cell)


def _whole(row: SheetRow, columns: Columns, name: ColumnRole, most: int) -> int | None:
    if name not in columns.used:
        return None
    cell = row.cell(columns.used[name])
    if cells.is_spreadsheet_error(cell):
        raise StudyError(f"the {name} {cells.why_no_code(cell)}")
    if not 1 <= (number := cells.whole_number(cell) or 0) <= most:
        raise StudyError(f"the {name} must be a whole number from 1 to {most:,}, not {cell[:20]!r}")
    return number


def _names(listings: dict[int, Listing], columns: Columns) -> dict[int, str]:
    """One fault, at the first line that seems to hold a name under a heading that allows it."""
    heading = columns.headings[columns.used["code"]]
    if says_code(heading):
        return {}
    rivals = [columns.headings[i] for i in columns.ignored if role(columns.headings[i]) == "code"]
    strict = rivals or words(heading) == ["participant"]
    for line, listing in listings.items():
        if (cells.may_be_name if strict else cells.is_full_name)(listing.code):
            other = f": this one or {rivals[0]!r}" if rivals else ""
            return {
                line: f"{listing.code!r} under {heading!r} may be a name, and names must not be "
                f"stored. Which column holds the codes{other}? Give it the heading 'code'"
            }
    return {}
