"""Gathering several databases into one."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlite_utils import Database

from tandem.studies._common.errors import StoreError
from tandem.studies._common.words import counted
from tandem.studies._protocol.participant import Participant, clashes
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import ELSEWHERE, delete_erased, finish_erasing
from tandem.studies._store.grades import count_ungraded
from tandem.studies._store.histories import FREE_MATCHES, Fork, Histories, Preferences, by_subject
from tandem.studies._store.participants import adopted_protocol, read_people, study_names
from tandem.studies._store.records import (
    Record,
    add_record,
    select,
)

_ERASED = "SELECT participant_id FROM withdrawals WHERE erased"
_DROPPED = "SELECT participant_id FROM withdrawals WHERE reason = 'dropped-out'"
_SIMULATED = "SELECT id, code FROM participants WHERE kind = 'simulated' AND code IS NOT NULL"


@dataclass
class Merged:
    written: bool = False
    forcible: bool = True  # whether `despite_conflicts` would write it
    participants: int = 0  # in the output, like the next two
    matches: int = 0
    ungraded: int = 0
    rows: int = 0  # that were added or brought up to date
    erased: int = 0  # people whose data this merge removed from the output, even if not `written`
    conflicts: list[str] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)  # those of the conflicts that need a choice
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # of the copies in a shared folder, and why

    def lines(self) -> list[str]:
        lines = [f"conflict: {conflict}" for conflict in self.conflicts]
        lines += [f"left out: {line}" for line in self.left_out]
        lines += [f"note: {note}" for note in self.notes]
        if self.erased:
            erased = counted(self.erased, "participant")
            lines.insert(0, f"note: erased {erased}, as another copy asked. {ELSEWHERE}")
        if not self.written:
            return [*lines, "Nothing else was merged." if self.erased else "Nothing was merged."]
        if self.ungraded:
            moves = counted(self.ungraded, "move")
            lines.append(f"note: {moves} will be graded when the window opens this")
        rows, people = counted(self.rows, "new row"), counted(self.participants, "participant")
        matches = counted(self.matches, "match", "matches")
        return [*lines, f"Merged {rows}. The database holds {people} and {matches}."]


class _Refused(Exception):
    pass


def merge(
    inputs: Sequence[Path],
    output: Store,
    despite_conflicts: bool = False,
    prefer: Preferences | None = None,
) -> Merged:
    """Erasures always go through. Of the rest, a new conflict lets nothing through.

    `despite_conflicts` keeps both sides of each. Of a history that has forked, it keeps the branch
    that is in the output or in the earliest input. Different studies are never mixed.
    """
    with contextlib.ExitStack() as stack:
        sources, unreadable = [], []
        for path in inputs:
            try:
                sources.append(stack.enter_context(Store(path, "read")))
            except StoreError as error:
                unreadable.append(str(error))
        for source in sources:
            if source.path.samefile(output.path):
                raise StoreError(f"cannot merge {source.path} into itself: name another output")
        run = _Merge(sources, output.path)
        report = run.report
        with output.writing() as db:
            run.erase(db)
        try:
            if unreadable:
                raise StoreError(
                    "\n".join([*unreadable, *report.lines()] if report.erased else unreadable)
                )
            preferences = by_subject(prefer or {}, [output, *sources])
            with output.writing() as db:
                run.gather(db, preferences, despite_conflicts)
            report.written = True
        except _Refused:
            report.rows, report.notes = 0, []
        finally:
            finish_erasing(output)
    return report


def merge_into(
    inputs: Sequence[Path],
    path: Path,
    despite_conflicts: bool = False,
    prefer: Preferences | None = None,
) -> Merged:
    """If nothing is written, no empty output is left behind."""
    new, written = not os.path.lexists(path), False
    try:
        with Store(path) as output:
            report = merge(inputs, output, despite_conflicts, prefer)
            written = report.written
            return report
    finally:
        if new and not written:
            with contextlib.suppress(OSError):
                path.unlink()


class _Merge:
    def __init__(self, sources: Sequence[Store], output: Path) -> None:
        self._sources, self._output, self.report = sources, output, Merged()

    def erase(self, db: Database) -> None:
        """Copy the mark of each erased person, so that no history of theirs is ever copied."""
        for source in self._sources:
            with source.reading() as theirs:
                same_study = len(_studies(db) | study_names(theirs)) < 2
                for one in read_people(theirs):
                    if one.status != "erased":
                        continue
                    linked = one.replaces is None or select(
                        db, "participants", "id = ?", one.replaces
                    )
                    if (same_study and linked) or select(db, "participants", "id = ?", one.id):
                        self.report.rows += add_record(db, _mark(theirs, one.id))
        self.report.erased = len(delete_erased(db))

    def gather(self, db: Database, prefer: Preferences, despite: bool) -> None:
        report, known = self.report, clashes(read_people(db))
        subjects = [self._enrol(db, source) for source in self._sources]
        delete_erased(db)
        erased = {key for (key,) in db.execute(_ERASED)}
        for source in self._sources:
            with source.reading() as theirs:
                aside = [row for row in select(theirs, "set_aside") if row[1] not in erased]
            report.rows += add_record(db, {"set_aside": aside})
        histories = Histories(db, self._output, prefer)
        histories.gather(
            [
                (source, key, code)
                for source, codes in zip(self._sources, subjects, strict=True)
                for key, code in codes.items()
                if key not in erased
            ]
        )
        report.rows += histories.rows
        report.notes += histories.notes
        report.forks = list(histories.forks.values())
        report.conflicts += map(str, report.forks)
        people = read_people(db)
        report.conflicts += clashes(people)
        if not despite and set(report.conflicts) - set(known):
            raise _Refused
        report.notes += _notes(db, people)
        report.participants, report.matches = (
            len(people),
            db.table("matches").count - db.table("trials").count,
        )
        report.ungraded = count_ungraded(db)

    def _enrol(self, db: Database, source: Store) -> dict[str, str]:
        """Copy all but the histories. Returns whose are to follow: by id, a code or that id."""
        with source.reading() as theirs:
            names, their_names = _studies(db), study_names(theirs)
            if len(names | their_names) > 1:
                self.report.conflicts.append(
                    f"{source.path} ran a different protocol: it holds the study "
                    f"{min(their_names)!r}, not {min(names or their_names)!r}"
                )
                self.report.forcible = False
                raise _Refused
            tables = ("sheets", "protocols", "participants", "withdrawals", "jobs", "job_results")
            whole = {table: select(theirs, table) for table in tables}
            twins = _simulated_twins(db, theirs)
            free = {key: key for (key,) in theirs.execute(FREE_MATCHES)}
        whole["participants"] = [row for row in whole["participants"] if row[0] not in twins]
        whole["withdrawals"] = [row for row in whole["withdrawals"] if row[1] not in twins]
        if twins:
            people = counted(len(twins), "simulated participant")
            self.report.notes.append(f"left out a second copy of {people}, in {source.path}")
        self.report.rows += add_record(db, whole)
        return {row[0]: row[1] for row in whole["participants"]} | free


def _studies(db: Database) -> set[str]:
    return study_names(db) or ({protocol.name} if (protocol := adopted_protocol(db)) else set())


def _mark(db: Database, participant_id: str) -> Record:
    """What stays of someone who is erased."""
    theirs = "id IN (SELECT protocol_id FROM participants WHERE id = ?)"
    return {
        "sheets": select(db, "sheets"),
        "protocols": select(db, "protocols", theirs, participant_id),
        "participants": select(db, "participants", "id = ?", participant_id),
        "withdrawals": select(db, "withdrawals", "participant_id = ?", participant_id),
    }


def _simulated_twins(db: Database, theirs: Database) -> set[str]:
    """A simulated participant's code decides all that it does, whatever id it was given."""
    ours, twins = dict(db.execute(_SIMULATED).fetchall()), set()
    codes = set(ours.values())
    for key, code in theirs.execute(_SIMULATED):
        if code in codes and key not in ours:
            twins.add(key)
        codes.add(code)
    return twins


def _notes(db: Database, people: Sequence[Participant]) -> list[str]:
    notes = []
    versions = sorted({one.protocol.version for one in people if one.kind == "live"})
    if versions[1:]:
        notes.append(f"versions {', '.join(map(str, versions))} of the protocol were run")
    if people and (free := db.execute(FREE_MATCHES).fetchall()):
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
