"""Gathering several databases into one.

A person's history only grows, so of two copies one must be the beginning of the other. If neither
is, the person went on in two places, and no rule can say which counts.
"""

import contextlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from tandem.studies._errors import StoreError
from tandem.studies._participant import Participant, clashes
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import delete_erased, finish_erasing
from tandem.studies._store.grades import count_ungraded
from tandem.studies._store.participants import adopted_terms, read_people, study_names
from tandem.studies._store.schema import DERIVED_TABLES, HISTORY_TABLES, MATCH_TABLES
from tandem.studies._words import counted

_Row = tuple[Any, ...]
Record = dict[str, list[_Row]]  # a participant's rows, or a free match's, by table

# The only rows that change once written: the column that grows, and the others that change with it.
_CHANGING = {
    "matches": ("ended_at", "result", "resigned"),
    "visits": ("ended_at",),
    "answers": ("revision", "answer", "answered_at"),
}
_OF_PERSON = "IN (SELECT match_id FROM study_matches WHERE participant_id = ?)"
_FREE = "SELECT id FROM matches WHERE id NOT IN (SELECT match_id FROM study_matches)"
_ERASED = "SELECT participant_id FROM withdrawals WHERE erased"
_DROPPED = "SELECT participant_id FROM withdrawals WHERE reason = 'dropped-out'"


@dataclass
class Merged:
    written: bool = False
    forcible: bool = True  # whether `despite_conflicts` would write it
    participants: int = 0  # in the output, like the next two
    matches: int = 0
    ungraded: int = 0
    rows: int = 0  # that were added or brought up to date
    erased: int = 0  # people whose data this merge removed from the output
    conflicts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        found = [f"conflict: {conflict}" for conflict in self.conflicts]
        found += [f"note: {note}" for note in self.notes]
        if not self.written:
            return [*found, "Nothing was merged."]
        if self.erased:
            found.append(
                f"note: erased {counted(self.erased, 'participant')}, as another copy asked"
            )
        if self.ungraded:
            moves = counted(self.ungraded, "move")
            found.append(f"note: {moves} will be graded when the window opens this")
        rows, people = counted(self.rows, "new row"), counted(self.participants, "participant")
        matches = counted(self.matches, "match", "matches")
        return [*found, f"Merged {rows}. The database holds {people} and {matches}."]


class _Refused(Exception):
    pass


def merge(inputs: Sequence[Path], output: Store, despite_conflicts: bool = False) -> Merged:
    """All or nothing: a conflict that the output does not have already stops the merge.

    `despite_conflicts` keeps both sides of each. Of a history that has forked, it keeps the branch
    that is in the output or in the earliest input. Different studies are never mixed.
    """
    report = Merged()
    with contextlib.ExitStack() as stack:
        sources = [stack.enter_context(Store(path, "read")) for path in inputs]
        for source in sources:
            if source.path.samefile(output.path):
                raise StoreError(f"cannot merge {source.path} into itself: name another output")
            source.verify()
        with contextlib.suppress(_Refused), output.writing() as db:
            _merge_all(sources, db, report, despite_conflicts)
            report.written = True
    if not report.written:
        return Merged(forcible=report.forcible, conflicts=report.conflicts)
    finish_erasing(output)
    return report


def merge_into(inputs: Sequence[Path], path: Path, despite_conflicts: bool = False) -> Merged:
    """If nothing is written, no empty output is left behind."""
    for source in inputs:
        Store(source, "read").close()
    new, written = not os.path.lexists(path), False
    try:
        with Store(path) as output:
            report = merge(inputs, output, despite_conflicts)
            written = report.written
            return report
    finally:
        if new and not written:
            with contextlib.suppress(OSError):
                path.unlink()


def _merge_all(sources: Sequence[Store], db: Database, report: Merged, despite: bool) -> None:
    before = read_people(db)
    known, present = clashes(before), {one.id for one in before}
    adopted = {terms.name} if (terms := adopted_terms(db)) else set()
    # First who there is and who is erased, so that no history of the erased is ever copied.
    for source in sources:
        with source.reading() as theirs:
            names, their_names = study_names(db) or adopted, study_names(theirs)
            if len(names | their_names) > 1:
                report.conflicts.append(
                    f"{source.path} ran a different protocol: it holds the study "
                    f"{min(their_names)!r}, not {min(names or their_names)!r}"
                )
                report.forcible = False
                raise _Refused
            tables = ("sheets", "protocols", "participants", "withdrawals", "jobs", "job_results")
            whole = {table: _select(theirs, table) for table in tables}
        report.rows += _add(db, whole)
    report.erased = len(present.intersection(delete_erased(db)))
    for source in sources:
        with source.reading() as theirs:
            units = _units(theirs, {row[0] for row in db.execute(_ERASED)})
        for label, key, is_person in units:
            with source.reading() as theirs:
                record = _record(theirs, key, is_person)
            ours = _record(db, key, is_person)
            if _begins(db, ours, record):
                report.rows += _add(db, record)
            elif _begins(db, record, ours):
                report.rows += _add(db, {table: record[table] for table in DERIVED_TABLES})
            else:
                report.conflicts.append(
                    f"{label} went on differently in {source.path}, with {len(record['moves'])} "
                    f"moves there and {len(ours['moves'])} so far. Merging anyway leaves out that "
                    "file's branch; to keep it, merge into a new database and name that file first"
                )
    forked = bool(report.conflicts)
    people = read_people(db)
    report.conflicts += clashes(people)
    if not despite and (forked or set(report.conflicts) - set(known)):
        raise _Refused
    report.notes = _notes(db, people)
    report.participants, report.matches = len(people), db.table("matches").count
    report.ungraded = count_ungraded(db)


def _notes(db: Database, people: Sequence[Participant]) -> list[str]:
    notes = []
    versions = sorted({one.terms.version for one in people if one.kind == "live"})
    if versions[1:]:
        notes.append(f"versions {', '.join(map(str, versions))} of the protocol were run")
    if people and (free := db.execute(_FREE).fetchall()):
        notes.append(f"free play is no part of the study: {counted(len(free), 'match', 'matches')}")
    dropped = {key for (key,) in db.execute(_DROPPED)}
    notes += [
        f"{one.label} was replaced as a drop-out, but has played every match"
        for one in people
        if one.id in dropped and one.matches[0] == one.matches[1]
    ]
    replaced = {one.replaces for one in people}
    holders = {one.slot: one for one in people if one.kind == "live" and not one.withdrawn}
    return notes + [
        f"{holders[one.slot].label} holds slot {one.slot} without a link to {one.label}, who left"
        for one in people
        if one.kind == "live" and one.withdrawn and one.slot in holders and one.id not in replaced
    ]


def participant_rows(db: Database, participant_id: str) -> Record:
    """All that another database needs to hold someone who replaces nobody."""
    own = {
        "sheets": _select(db, "sheets"),
        "protocols": _select(db, "protocols"),
        "participants": _select(db, "participants", "id = ?", participant_id),
    }
    return own | _record(db, participant_id, is_person=True)


def add_participant_rows(db: Database, rows: Record) -> None:
    _add(db, rows)


def _units(db: Database, erased: set[str]) -> list[tuple[str, str, bool]]:
    people = db.execute("SELECT id, code FROM participants").fetchall()
    found = [(f"participant {code}", key, True) for key, code in people if key not in erased]
    return found + [(f"match {key}", key, False) for (key,) in db.execute(_FREE).fetchall()]


def _select(db: Database, table: str, where: str = "1", *values: str) -> list[_Row]:
    return db.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall()


def _record(db: Database, key: str, is_person: bool) -> Record:
    among = _OF_PERSON if is_person else "= ?"
    record = {"matches": _select(db, "matches", f"id {among}", key)}
    record |= {table: _select(db, table, f"match_id {among}", key) for table in MATCH_TABLES}
    if is_person:
        record |= {table: _select(db, table, "participant_id = ?", key) for table in HISTORY_TABLES}
    return record


def _begins(db: Database, early: Record, late: Record) -> bool:
    """Whether `late` is what `early` has grown into. Grades are derived, and do not count."""
    for table in early.keys() - set(DERIVED_TABLES):
        missing = set(early[table]).difference(late[table])
        if missing and not _superseded(db, table, missing, late[table]):
            return False
    return True


def _superseded(db: Database, table: str, rows: Iterable[_Row], later: Iterable[_Row]) -> bool:
    if table not in _CHANGING:
        return False
    columns = list(db.table(table).columns_dict)
    grows = columns.index(_CHANGING[table][0])

    def fixed(row: _Row) -> _Row:
        return tuple(
            v for v, name in zip(row, columns, strict=True) if name not in _CHANGING[table]
        )

    def age(row: _Row) -> int:
        return row[grows] if isinstance(row[grows], int) else row[grows] is not None

    ages = {fixed(row): age(row) for row in later}
    return all(ages.get(fixed(row), 0) > age(row) for row in rows)


def _add(db: Database, record: Record) -> int:
    before = db.conn.total_changes
    for table, rows in record.items():
        if not rows:
            continue
        action = "NOTHING"
        if changing := _CHANGING.get(table):
            changes = ", ".join(f"{name} = excluded.{name}" for name in changing)
            action = f"UPDATE SET {changes} WHERE {changing[0]} IS NOT excluded.{changing[0]}"
        key, marks = ", ".join(db.table(table).pks), ", ".join("?" * len(rows[0]))
        query = f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT ({key}) DO {action}"
        db.conn.executemany(query, rows)
    return int(db.conn.total_changes - before)
