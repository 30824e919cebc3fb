"""A history that went on in two places: which branch counts, and keeping the other.

The branch that does not count goes into the table `set_aside`, which travels with every merge. Each
choice about a person has a higher number than those before it, so the latest holds everywhere.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from tandem.studies._store.records import Record, RowValues, add_record, begins, columns
from tandem.studies._store.schema import DERIVED_TABLES


@dataclass(frozen=True)
class ForkBranch:
    record: Record
    moves: int  # that the person made on this branch alone; a resignation counts as one
    steps: dict[str, bool]  # for each finished one, whether it was declined
    times: list[str]  # at which its own visits and runs began
    rejected_by: int  # the number of the latest choice that went against it, or 0


def on_one_line(db: Database, one: Record, other: Record) -> bool:
    return begins(db, one, other) or begins(db, other, one)


def branch(db: Database, subject: str, record: Record, other: Record) -> ForkBranch:
    def named(table: str, rows: Iterable[RowValues]) -> list[dict[str, Any]]:
        names = columns(db, table)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def own(table: str) -> list[dict[str, Any]]:
        return named(table, set(record[table]).difference(other[table]))

    moves = sum(row["player"] in ("person", "guest") for row in own("moves"))
    moves += len(own("first_choices")) + len(own("timeouts"))
    moves += sum(row["resigned"] for row in own("matches"))
    choices = (n for n, aside in _set_aside(db, subject) if on_one_line(db, record, aside))
    return ForkBranch(
        record=record,
        moves=moves,
        steps={row["step"]: bool(row["declined"]) for row in named("steps", record["steps"])},
        times=sorted(row["started_at"] for row in own("visits") + own("runs")),
        rejected_by=max(choices, default=0),
    )


def evident(one: ForkBranch, other: ForkBranch) -> ForkBranch | None:
    """The branch that counts, if nobody need be asked. Their order makes no difference."""
    if one.rejected_by != other.rejected_by:
        return min(one, other, key=lambda branch: branch.rejected_by)
    if one.moves and other.moves:
        return None
    earlier_first = sorted((one, other), key=lambda branch: (branch.times, _rows(branch.record)))
    return max(earlier_first, key=lambda b: (b.moves, len(b.steps), len(b.record["answers"])))


def set_aside(db: Database, subject: str, loser: ForkBranch, chosen: bool) -> int:
    """Returns 0 if it was there already. One that was not `chosen` conflicts if it gains moves."""
    known = list(_set_aside(db, subject))
    choice = 1 + max((number for number, _ in known), default=0) if chosen else loser.rejected_by
    if any(number == choice and begins(db, loser.record, aside) for number, aside in known):
        return 0
    content = json.dumps(
        {
            table: [dict(zip(names, row, strict=True)) for row in sorted(rows, key=repr)]
            for table, rows in loser.record.items()
            if table not in DERIVED_TABLES
            for names in [columns(db, table)]
        },
        ensure_ascii=False,
    )
    key = hashlib.sha256(f"{choice}\n{content}".encode()).hexdigest()[:32]
    return add_record(db, {"set_aside": [(key, subject, choice, content)]})


def last_set_aside(db: Database, subject: str, counting: Record) -> Record | None:
    others = [one for one in _set_aside(db, subject) if not on_one_line(db, one[1], counting)]
    return max(others, key=lambda one: (one[0], len(_rows(one[1]))))[1] if others else None


def _rows(record: Record) -> list[str]:
    return sorted(
        repr(row) for t, rows in record.items() if t not in DERIVED_TABLES for row in rows
    )


def _set_aside(db: Database, subject: str) -> Iterator[tuple[int, Record]]:
    query = "SELECT choice, content FROM set_aside WHERE subject_id = ?"
    for choice, content in db.execute(query, [subject]).fetchall():
        record = {
            table: [tuple(map(row.get, names)) for row in rows]
            for table, rows in json.loads(content).items()
            for names in [columns(db, table)]
        }
        yield choice, record | {table: [] for table in DERIVED_TABLES}
