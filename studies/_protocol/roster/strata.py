"""A stratified roster. The strata take turns at the slots, so a slot's number says which it is."""

from collections import Counter
from collections.abc import Sequence

from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import suggest
from tandem.studies._protocol.assignment import MAX_SLOTS
from tandem.studies._protocol.roster.columns import Columns
from tandem.studies._protocol.roster.sheet import RosterTable


def _plain(text: str) -> str:
    return " ".join(text.split()).casefold()


def stratum_column(columns: Columns, heading: str) -> int:
    if "slot" in columns.used:
        raise StudyError("the strata decide the slots: remove the column of slots")
    others = {index: columns.headings[index] for index in columns.ignored}
    matching = [index for index, other in others.items() if _plain(other) == _plain(heading)]
    if len(matching) != 1:
        raise StudyError(f"design.stratify needs exactly one column headed {heading!r}")
    return matching[0]


def stratum_slots(
    sheet: RosterTable, column: int, strata: Sequence[str]
) -> tuple[dict[int, int], dict[int, str]]:
    """The slots of the sound rows and the faults of the others, both by line."""
    slots, faults, earlier = {}, {}, Counter[int]()
    known = [_plain(stratum) for stratum in strata]
    for row in sheet.rows:
        if _plain(cell := row.cell(column)) not in known:
            faults[row.line] = f"{cell[:40]!r} is not among design.strata: {suggest(cell, strata)}"
            continue
        index = known.index(_plain(cell))
        slots[row.line] = earlier[index] * len(strata) + index + 1
        earlier[index] += 1
        if slots[row.line] > MAX_SLOTS:
            faults[row.line] = f"a stratum has room for {MAX_SLOTS // len(strata):,} people"
    return slots, faults
