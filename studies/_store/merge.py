"""Gathering several databases into one.

A person's history only grows, so of two copies one must be the beginning of the other. If neither
is, the person went on in two places, and only one branch can count.
"""

import contextlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlite_utils import Database

from tandem.studies._common.errors import StoreError, StudyError
from tandem.studies._common.words import counted
from tandem.studies._protocol.participant import Participant, clashes, find
from tandem.studies._store import forks
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import ELSEWHERE, delete_erased, finish_erasing
from tandem.studies._store.grades import count_ungraded
from tandem.studies._store.participants import adopted_protocol, read_people, study_names
from tandem.studies._store.records import (
    Record,
    add_record,
    begins,
    delete_record,
    read_record,
    select,
)
from tandem.studies._store.schema import DERIVED_TABLES

# The database whose branch counts, by a participant's code or a match's id. Under None, for all.
Preferences = Mapping[str | None, Path]

_FREE = "SELECT id FROM matches WHERE id NOT IN (SELECT match_id FROM study_matches)"
_ERASED = "SELECT participant_id FROM withdrawals WHERE erased"
_DROPPED = "SELECT participant_id FROM withdrawals WHERE reason = 'dropped-out'"
_SIMULATED = "SELECT id, code FROM participants WHERE kind = 'simulated' AND code IS NOT NULL"


@dataclass(frozen=True)
class Fork:
    subject: str  # the id of a participant or of a free match
    code: str  # or that id, for a match
    files: tuple[str, str]  # the one whose branch is kept by merging anyway, and the other
    moves: tuple[int, int]  # that were made only there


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

    def lines(self) -> list[str]:
        lines = [f"conflict: {conflict}" for conflict in self.conflicts]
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
        sources = [stack.enter_context(Store(path, "read")) for path in inputs]
        for source in sources:
            if source.path.samefile(output.path):
                raise StoreError(f"cannot merge {source.path} into itself: name another output")
        run = _Merge(sources, output, despite_conflicts, prefer or {})
        report = run.report
        with output.writing() as db:
            run.erase(db)
        try:
            with output.writing() as db:
                run.gather(db)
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
    def __init__(
        self, sources: Sequence[Store], output: Store, despite: bool, prefer: Preferences
    ) -> None:
        self._sources, self._output, self._despite = sources, output.path, despite
        self.report = Merged()
        self._origins: dict[str, Path] = {}  # of each history that this merge has put in the output
        self._wanted: dict[str, Record] = {}  # each history as its preferred file has it
        self._prefer = _by_subject(prefer, [output, *sources])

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

    def gather(self, db: Database) -> None:
        report, known = self.report, clashes(read_people(db))
        subjects = [self._enrol(db, source) for source in self._sources]
        delete_erased(db)
        erased = {key for (key,) in db.execute(_ERASED)}
        for source in self._sources:
            with source.reading() as theirs:
                aside = [row for row in select(theirs, "set_aside") if row[1] not in erased]
            report.rows += add_record(db, {"set_aside": aside})
        # A preferred branch comes first, so that it is compared with each of the others.
        histories = [
            (source, key, label)
            for source, labels in zip(self._sources, subjects, strict=True)
            for key, label in labels.items()
            if key not in erased
        ]
        histories.sort(key=lambda history: self._preferred(history[1]) != history[0].path)
        for source, key, label in histories:
            self._gather_history(db, source, key, label)
        people = read_people(db)
        report.conflicts += clashes(people)
        if not self._despite and set(report.conflicts) - set(known):
            raise _Refused
        report.notes += _notes(db, people)
        report.participants, report.matches = len(people), db.table("matches").count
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
            free = {key: key for (key,) in theirs.execute(_FREE)}
        whole["participants"] = [row for row in whole["participants"] if row[0] not in twins]
        whole["withdrawals"] = [row for row in whole["withdrawals"] if row[1] not in twins]
        if twins:
            people = counted(len(twins), "simulated participant")
            self.report.notes.append(f"left out a second copy of {people}, in {source.path}")
        self.report.rows += add_record(db, whole)
        return {row[0]: row[1] for row in whole["participants"]} | free

    def _preferred(self, subject: str) -> Path | None:
        return self._prefer.get(subject) or self._prefer.get(None)

    def _gather_history(self, db: Database, source: Store, subject: str, label: str) -> None:
        with source.reading() as theirs:
            record = read_record(theirs, subject)
        ours = read_record(db, subject)
        if (preferred := self._preferred(subject)) in (source.path, self._output):
            self._wanted.setdefault(subject, ours if preferred == self._output else record)
        if begins(db, record, ours):
            self.report.rows += add_record(db, {table: record[table] for table in DERIVED_TABLES})
        elif begins(db, ours, record):
            self.report.rows += add_record(db, record)
            self._origins[subject] = source.path
        else:
            self._settle(db, subject, label, ours, record, source.path)

    def _settle(
        self, db: Database, subject: str, label: str, ours: Record, record: Record, source: Path
    ) -> None:
        report, origin = self.report, self._origins.get(subject, self._output)
        who = f"{'match' if label == subject else 'participant'} {label}"
        here, there = (
            forks.branch(db, subject, ours, record),
            forks.branch(db, subject, record, ours),
        )
        evident, wanted = forks.evident(here, there), None
        # A preference for everyone settles conflicts. A branch with no moves is none.
        if subject in self._wanted and (subject in self._prefer or (here.moves and there.moves)):
            sides = [
                b for b in (here, there) if forks.on_one_line(db, b.record, self._wanted[subject])
            ]
            wanted = sides[0] if len(sides) == 1 else None
        winner = wanted or evident or here
        loser, kept, left = (there, origin, source) if winner is here else (here, source, origin)
        added = forks.set_aside(db, subject, loser, chosen=winner is not evident)
        if winner is there:
            delete_record(db, subject)
            added += add_record(db, record)
            self._origins[subject] = source
        report.rows += added
        if not (wanted or evident):
            report.forks.append(
                Fork(subject, label, (str(origin), str(source)), (here.moves, there.moves))
            )
            report.conflicts.append(
                f"{who} went on differently in {source}, with {counted(there.moves, 'move')} of "
                f"their own there and {here.moves:,} in {origin}. Only one branch can count: "
                f"merging anyway keeps the one in {origin}, and sets the other aside"
            )
        elif added:
            moves = counted(loser.moves, "move") if loser.moves else "no move"
            report.notes.append(
                f"{who} went on in two places. The branch in {kept} counts, and the one in {left}, "
                f"with {moves} of its own, is set aside"
            )


def _by_subject(prefer: Preferences, stores: Sequence[Store]) -> dict[str | None, Path]:
    """With each code as an id, and each path as the merge spells it."""
    by_subject: dict[str | None, Path] = {}
    for code, path in prefer.items():
        store = next((one for one in stores if one.path.resolve() == path.resolve()), None)
        if store is None:
            raise StudyError(f"cannot prefer {path}: it is neither an input nor the output")
        with store.reading() as db:
            as_it_is = code is None or (code,) in db.execute(_FREE).fetchall()
            by_subject[code if as_it_is else find(read_people(db), code or "").id] = store.path
    return by_subject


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
