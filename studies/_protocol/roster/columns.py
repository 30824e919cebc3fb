"""Which columns of a roster are used, and which are ignored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from tandem.studies._common.errors import StudyError
from tandem.studies._protocol.roster.cells import is_spreadsheet_error, whole_number
from tandem.studies._protocol.roster.headings import (
    ESTABLISHED,
    ColumnRole,
    established,
    resembles,
    role,
    says_code,
    visible,
    words,
)
from tandem.studies._protocol.roster.sheet import RosterTable

_GROUPING = {"group", "groups", "condition", "conditions", "arm", "treatment", "gruppe"}


@dataclass(frozen=True)
class Columns:
    used: dict[ColumnRole, int]  # counting from 0
    ignored: list[int]
    headings: list[str]


def columns_of(sheet: RosterTable) -> Columns:
    """Raises a StudyError where only the author can say which column was meant."""
    cells = sheet.heading.cells
    headings = [visible(cell[:60]) or f"column {n}" for n, cell in enumerate(cells, 1)]
    roles, used = [role(cell) for cell in cells], dict[ColumnRole, int]()
    for wanted in get_args(ColumnRole):
        candidates = [index for index, one in enumerate(roles) if one == wanted]
        if wanted != "code":  # "Slots" may as well head the times of day
            numeric = _numeric_columns(sheet, set(candidates))
            candidates = [i for i in candidates if established(cells[i]) or i in numeric]
        if candidates:
            used[wanted] = _choose(wanted, candidates, cells)
    filled = {
        i for row in (sheet.heading, *sheet.rows) for i, c in enumerate(row.cells) if c.strip()
    }
    ignored = [i for i in range(len(cells)) if i in filled and i not in used.values()]
    return Columns(used, ignored, headings)


def _numeric_columns(sheet: RosterTable, among: set[int]) -> set[int]:
    return {
        index
        for row in sheet.rows
        for index, cell in enumerate(row.cells)
        if index in among and (whole_number(cell) is not None or is_spreadsheet_error(cell.strip()))
    }


def _choose(wanted: ColumnRole, candidates: list[int], cells: list[str]) -> int:
    def precedence(index: int) -> tuple[int, bool]:
        known = established(cells[index])
        return ESTABLISHED.index(known) if known else len(ESTABLISHED), not says_code(cells[index])

    best, *others = sorted(candidates, key=precedence)
    if not others:
        return best
    one, other = visible(cells[best]), visible(cells[others[0]])
    if one.casefold() == other.casefold():
        raise StudyError(f"there are two columns headed {one.lower()!r}: rename one")
    settled = precedence(best) != precedence(others[0])
    if wanted == "code" and not says_code(one) and established(cells[others[0]]):
        settled = False  # of "ID" and "Participant", either may hold the names
    if not settled:
        raise StudyError(
            f"either {one!r} or {other!r} may hold the {wanted}s: head the right one {wanted!r}, "
            "and rename the other"
        )
    return best


def column_doubts(columns: Columns, sheet: RosterTable) -> Iterator[str]:
    """Of each ignored column that may have been meant to count."""
    for index in columns.ignored:
        cell, heading = sheet.heading.cell(index), columns.headings[index]
        meant = role(cell) or resembles(cell)
        if meant is None:
            if _GROUPING.intersection(words(cell)):
                yield f"the column {heading!r} is ignored: a slot decides the group, so give slots"
            continue
        if meant not in columns.used:
            fix = f"if it gives the {meant}s, head it {meant!r} and fill it with whole numbers"
            yield f"the column {heading!r} is ignored: {fix}"
            continue
        chosen = columns.headings[columns.used[meant]]
        if (role(cell) and meant != "code") or (
            meant == "code" and (not says_code(chosen) or (role(cell) and says_code(cell)))
        ):
            fix = f"head the right one {meant!r}, and rename the other"
            yield f"the {meant}s are taken from {chosen!r}, and {heading!r} is ignored: {fix}"
