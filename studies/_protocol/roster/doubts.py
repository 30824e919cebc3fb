"""Codes on a roster that can be used, but may not be what their author meant."""

import re
from collections.abc import Iterator

from tandem.studies._protocol.roster import cells
from tandem.studies._protocol.roster.headings import says_code
from tandem.studies._protocol.roster.sheet import RosterTable


def code_doubts(codes: dict[int, str], sheet: RosterTable, index: int) -> Iterator[str]:
    """`codes` are by line, from the column at `index`."""
    yield from _lookalikes(codes)
    is_name = cells.is_full_name if says_code(sheet.heading.cell(index)) else cells.may_be_name
    odd = [line for line, code in codes.items() if not _numbered(code)]
    if len(codes) > 2 and len(odd) <= max(1, len(codes) // 10):
        for line in odd:
            fix = "delete the row if it is no participant, and never use a name"
            yield f"line {line}: {codes[line]!r} is unlike the other codes: {fix}"
    elif names := [line for line, code in codes.items() if is_name(code)]:
        fix = "codes are stored and exported, so replace any names"
        yield f"line {names[0]}: {codes[names[0]]!r} may be a name: {fix}"
    if dates := [line for line, code in codes.items() if cells.is_date(code)]:
        fix = "if a spreadsheet made it one, format the column as text and type the codes again"
        yield f"line {dates[0]}: {codes[dates[0]]!r} looks like a date: {fix}"
    for row in sheet.above:  # as when the heading was sorted along with the rows
        if row.filled == sheet.heading.filled and _numbered(code := row.cell(index)[:40]):
            fix = "if it is a participant, move the heading to the top"
            yield f"line {row.line}: {code!r} is above the heading, and is ignored: {fix}"


def _numbered(code: str) -> bool:
    return bool(re.search(r"\d", code)) and " " not in code


def _lookalikes(codes: dict[int, str]) -> Iterator[str]:
    lines: dict[tuple[str, ...], int] = {}
    for line, code in codes.items():
        if (first := lines.setdefault(cells.likeness(code), line)) != line:
            yield (
                f"{codes[first]!r} on line {first} and {code!r} on line {line} count as two "
                "people, but a spreadsheet or a typist would confuse them: change one"
            )
