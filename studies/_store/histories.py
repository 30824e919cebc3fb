"""Bringing each person's history into a merge's output, from every file that has it.

A history only grows, so of two copies one must be the beginning of the other. If neither is, the
person went on in two places, and only one branch can count.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import counted
from tandem.studies._protocol.participant import find
from tandem.studies._store import forks
from tandem.studies._store.database import Store
from tandem.studies._store.participants import read_people
from tandem.studies._store.records import Record, add_record, begins, delete_record, read_record
from tandem.studies._store.schema import DERIVED_TABLES

# The database whose branch counts, by a participant's code or a match's id. Under None, for all.
Preferences = Mapping[str | None, Path]
SET_ASIDE = Path("set-aside")  # in place of a database: the branch that was last set aside

FREE_MATCHES = "SELECT id FROM matches WHERE id NOT IN (SELECT match_id FROM study_matches)"


@dataclass(frozen=True)
class Fork:
    subject: str  # the id of a participant or of a free match
    code: str  # or that id, for a match
    branches: dict[str, str]  # how far each got, by its file. Merging anyway keeps the first

    def __str__(self) -> str:
        each = "; ".join(f"in {file}, {progress}" for file, progress in self.branches.items())
        return (
            f"{_who(self.subject, self.code)} went on differently at different computers: {each}. "
            f"Only one of these branches can count. Merging anyway keeps the one in "
            f"{next(iter(self.branches))}, and sets the rest aside"
        )


class Histories:
    def __init__(self, db: Database, output: Path, prefer: Preferences) -> None:
        """`prefer` is as `by_subject` gives it."""
        self._db, self._output, self._prefer = db, output, prefer
        self._origins: dict[str, Path] = {}  # of each history that has been put in the output
        self._wanted: dict[str, Record] = {}  # each history as its preferred file has it
        self._forked: set[str] = set()
        self.rows = 0
        self.notes: list[str] = []
        self.forks: dict[str, Fork] = {}

    def gather(self, histories: Sequence[tuple[Store, str, str]]) -> None:
        """Each is a file, and the id and the code of someone in it."""
        # A preferred branch comes first, so that it is compared with each of the others.
        ordered = sorted(histories, key=lambda one: self._preferred(one[1]) != one[0].path)
        for source, subject, code in ordered:
            with source.reading() as theirs:
                record = read_record(theirs, subject)
            self._take(subject, code, record, source.path)
        codes = {subject: code for _, subject, code in histories}
        for subject in codes.keys() & self._prefer.keys():
            self._honour(subject, codes[subject], self._prefer[subject])

    def _honour(self, subject: str, code: str, file: Path) -> None:
        aside = forks.last_set_aside(self._db, subject, read_record(self._db, subject))
        if file == SET_ASIDE:
            if aside is None:
                raise StudyError(f"no branch of {_who(subject, code)} has been set aside")
            self._wanted[subject] = aside
            self._take(subject, code, aside, file)
        elif subject not in self._forked:
            undo = f". To bring back the one that was set aside, prefer {code}={SET_ASIDE}"
            self.notes.append(
                f"preferring {file} for {code} changed nothing: these files hold no other branch"
                + undo * bool(aside)
            )

    def _preferred(self, subject: str) -> Path | None:
        return self._prefer.get(subject) or self._prefer.get(None)

    def _take(self, subject: str, code: str, record: Record, source: Path) -> None:
        db, preferred = self._db, self._preferred(subject)
        ours = read_record(db, subject)
        if preferred in (source, self._output):
            self._wanted.setdefault(subject, ours if preferred == self._output else record)
        if begins(db, record, ours):
            self.rows += add_record(db, {table: record[table] for table in DERIVED_TABLES})
        elif begins(db, ours, record):
            self.rows += add_record(db, record)
            self._origins[subject] = source
        else:
            self._forked.add(subject)
            here = forks.branch(db, subject, ours, record)
            self._settle(subject, code, here, forks.branch(db, subject, record, ours), source)

    def _settle(
        self, subject: str, code: str, here: forks.ForkBranch, there: forks.ForkBranch, source: Path
    ) -> None:
        db, origin = self._db, self._origins.get(subject, self._output)
        evident, wanted = forks.evident(here, there), None
        # A preference for everyone settles conflicts. A branch with no moves is none.
        if subject in self._wanted and (subject in self._prefer or (here.moves and there.moves)):
            line = self._wanted[subject]
            sides = [one for one in (here, there) if forks.on_one_line(db, one.record, line)]
            wanted = sides[0] if len(sides) == 1 else None
        winner = wanted or evident or here
        loser, kept, left = (there, origin, source) if winner is here else (here, source, origin)
        added = forks.set_aside(db, subject, loser, chosen=winner is not evident)
        if winner is there:
            delete_record(db, subject)
            added += add_record(db, there.record)
            self._origins[subject] = source
        self.rows += added
        if not (wanted or evident):
            fork = self.forks.setdefault(subject, Fork(subject, code, {}))
            fork.branches.setdefault(str(origin), self._progress(subject, here))
            fork.branches[str(source)] = self._progress(subject, there)
        elif added:
            self.notes.append(
                f"{_who(subject, code)} went on in two places. The branch in {kept} counts, and "
                f"the one in {left} is set aside ({self._progress(subject, loser)})"
            )

    def _progress(self, subject: str, branch: forks.ForkBranch) -> str:
        parts = [f"{counted(branch.moves, 'move') if branch.moves else 'no move'} made only there"]
        for person in read_people(self._db, subject):
            there = replace(person, finished=branch.steps, left_because=None)
            parts.insert(0, "{} with {} of {} matches played".format(there.status, *there.matches))
        if branch.times:
            resumed = datetime.fromisoformat(branch.times[-1]).astimezone()
            parts.append(f"last resumed {resumed:%Y-%m-%d %H:%M}")
        return ", ".join(parts)


def by_subject(prefer: Preferences, stores: Sequence[Store]) -> Preferences:
    """With each code as an id, and each path as the merge spells it. The output is first."""
    preferences: dict[str | None, Path] = {}
    for code, path in prefer.items():
        store = next((one for one in stores if one.path.resolve() == path.resolve()), None)
        if store is None and not (code and path == SET_ASIDE):
            raise StudyError(f"cannot prefer {path}: it is neither an input nor the output")
        with (store or stores[0]).reading() as db:
            as_it_is = code is None or (code,) in db.execute(FREE_MATCHES).fetchall()
            subject = code if as_it_is else find(read_people(db), code or "").id
        preferences[subject] = store.path if store else path
    return preferences


def _who(subject: str, code: str) -> str:
    return f"{'match' if code == subject else 'participant'} {code}"
