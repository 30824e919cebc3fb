"""A study on one computer: its protocol file, its database, and beginning and resuming sessions.

Every method may wait for the disk, and only `gather` for the lab's shared folder.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlite_utils import Database

from tandem.studies._common.errors import FileError, ProtocolError, StudyError
from tandem.studies._common.folders import study_db
from tandem.studies._common.words import counted
from tandem.studies._play.service import MatchService
from tandem.studies._protocol.assignment import MAX_SLOTS
from tandem.studies._protocol.codes import clean_code, new_code
from tandem.studies._protocol.linking import linked
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import Participant, ParticipantKind, find
from tandem.studies._protocol.reading import load
from tandem.studies._protocol.review import code_faults
from tandem.studies._sessions.activity import Activity
from tandem.studies._sessions.desk.folder import SharedFolder
from tandem.studies._sessions.desk.gathering import gather
from tandem.studies._sessions.desk.outpost import LocalState, Outpost
from tandem.studies._sessions.desk.sharing import recall_sharing, remember_sharing
from tandem.studies._sessions.desk.watching import LabView
from tandem.studies._sessions.overview import Overview, overview, overview_in, parsed
from tandem.studies._sessions.restart import open_session
from tandem.studies._sessions.session import Session
from tandem.studies._store.erasure import finish_erasing, withdraw
from tandem.studies._store.histories import Preferences
from tandem.studies._store.local import recall, remember
from tandem.studies._store.merge import Merged, merge
from tandem.studies._store.participants import (
    add_participant,
    add_withdrawal,
    insist_on_study,
)
from tandem.studies._store.sheets import keep_sheets
from tandem.studies._store.visits import VisitLog, last_sitting_ended


@dataclass(frozen=True)
class Entrance:
    """How a newcomer enters a study."""

    kind: ParticipantKind
    slot: int | None = None  # by default this computer's next
    code: str | None = None  # by default the roster's, or a new one
    replacing: str | None = None  # the id of the slot's holder, who is withdrawn as a drop-out


class Study:
    def __init__(self, file: Path | None, db: Path | None) -> None:
        """Give the protocol file, a database that holds the study, or both."""
        if file:
            db = db or study_db(load(file).name)
        assert db
        self.service = MatchService(db, "create" if file else "write")
        self.store, self.path = self.service.store, db
        self._outpost: Outpost | None = None
        self._activity: Activity | None = None
        self._turn = threading.Lock()  # of admitting and gathering, which must not overlap
        try:
            finish_erasing(self.store)
            if file:
                self._adopt(file.absolute())
            self._latest = self.overview()
            self._join_lab()
        except BaseException:
            self.service.close()
            raise

    def _adopt(self, file: Path) -> None:
        """The database keeps a copy, so that a session can resume when the file is out of reach."""
        text, sheets = linked(file)
        protocol = parsed(text, str(file), tuple(sheets))
        with self.store.writing() as db:
            insist_on_study(db, protocol.name, self.store.path)
            remember(db, "protocol_path", str(file))
            remember(db, "protocol_text", text)
            keep_sheets(db, protocol.games)

    def follows(self, path: Path) -> bool:
        """Whether this is the study's database, or its protocol file and still of its name."""
        now = overview(self.store)
        if path.absolute() != now.protocol_path:
            return path == self.store.path
        return load(path).name == now.allocation.protocol.name

    def _reread(self) -> None:
        with self.store.reading() as db:
            file = recall(db, "protocol_path")
        if file and Path(file).exists():
            self._adopt(Path(file))

    def overview(self) -> Overview:
        """As of the protocol file now, or of its last sound state if it is faulty."""
        try:
            self._reread()
        except (FileError, ProtocolError, StudyError) as error:
            now = replace(overview(self.store), obstacle=str(error))
        else:
            now = overview(self.store)
        self._latest = now
        if self._outpost and self._outpost.study != now.allocation.protocol.name:
            self._leave_lab()
            self._join_lab()
        return now

    def choose_computer(self, number: int) -> None:
        computers = self.overview().allocation.computers
        if not 1 <= number <= computers:
            raise StudyError(
                f"there is no computer {number}: "
                f"the protocol's lab has {counted(computers, 'computer')}"
            )
        with self.store.writing() as db:
            remember(db, "computer", str(number))
        self._latest = replace(self._latest, computer=number)

    def admit(self, who: Entrance | str) -> Session:
        """Enrol a newcomer, or resume the participant with this code."""
        with self._turn:
            session = self._resume(who) if isinstance(who, str) else self._begin(who)
            self._activity = session.activity
        if session.participant.kind == "live":
            self._latest = replace(self._latest, has_begun_here=True)
        self._hurry()
        return session

    def _begin(self, entrance: Entrance) -> Session:
        self._reread()
        kind, number, replacing = entrance.kind, entrance.slot, entrance.replacing
        code = clean_code(entrance.code) if entrance.code else None
        if number is not None and not 1 <= number <= MAX_SLOTS:
            raise StudyError(f"a slot is a number from 1 to {MAX_SLOTS:,}, not {number}")
        with self.store.writing() as db:
            now = overview_in(db, self.store.path)
            table, replaces = now.allocation, None
            if now.protocol is None or (now.obstacle and kind == "live"):
                raise StudyError(now.obstacle)
            insist_on_allowed_code(table.protocol)
            language = now.language(table.protocol)
            if kind == "live":
                number, code = _live_place(now, number, code)
                remember(db, "computers", str(table.computers))
                replaces = table.predecessor(number, replacing)
                if replaces and replaces == replacing:
                    add_withdrawal(db, replaces, "dropped-out", erased=False)
            else:
                number = number or 1 + sum(one.kind == kind for one in table.people)
                code = f"{kind.upper()}-{code or new_code()}"
            table.check_code(code, number)
            person = add_participant(db, table.protocol, kind, number, code, replaces)
            log = VisitLog(self.store, db, person, now.computer)
        return Session(self.service, person, log, now.protocol.lab.pin, language)

    def _resume(self, code: str) -> Session:
        """The participant goes on under the version with which they began."""
        with self.store.writing() as db:
            now = overview_in(db, self.store.path)
            if now.protocol is None:
                raise StudyError(now.obstacle)
            person = find(now.allocation.people, code)
            if not person.resumable:
                raise StudyError(f"{person.label} cannot go on: they are {person.status}")
            insist_on_allowed_code(person.protocol)
            language = now.language(person.protocol)
            _insist_on_gap(db, person)
            log = VisitLog(self.store, db, person, now.computer)
        return Session(self.service, person, log, now.protocol.lab.pin, language)

    def withdraw(self, person: Participant, erase: bool) -> None:
        withdraw(self.store, person.id, "withdrew", erase)
        self._hurry()

    def merge(
        self,
        inputs: Sequence[Path],
        despite_conflicts: bool = False,
        prefer: Preferences | None = None,
    ) -> Merged:
        merged = merge(inputs, self.store, despite_conflicts, prefer)
        self.service.grade_more()
        return merged

    def back_up(self, target: Path) -> None:
        self.store.back_up(target)

    def close(self) -> str | None:
        """Return why a match's last step was left unsaved, if it was."""
        outpost, self._outpost = self._outpost, None
        if outpost:
            outpost.close()
        return self.service.close()

    def share(self, folder: Path | None) -> None:
        """Choose the lab's shared folder, or none. This computer's files leave the last one."""
        before = recall_sharing(self.store)
        remember_sharing(self.store, folder)
        if recall_sharing(self.store) != before:
            self._leave_lab()
            self._join_lab()

    def lab(self) -> LabView | None:
        """Every computer, as last heard, or None without a shared folder. It returns at once."""
        outpost = self._outpost
        return outpost.view() if outpost else None

    def sharing(self) -> tuple[list[str], int]:
        """This computer's troubles with the folder, and how many people it has erased here."""
        outpost = self._outpost
        return (outpost.troubles, outpost.erased) if outpost else ([], 0)

    def gather(
        self,
        despite_conflicts: bool = False,
        prefer: Preferences | None = None,
        cancelled: Callable[[], bool] = bool,
    ) -> Merged:
        """Merge the copies in the shared folder. It is given up if a session begins."""
        if not (outpost := self._outpost):
            raise StudyError("this study has no shared folder on this computer")
        folder = SharedFolder(outpost.sharing.root, outpost.study)
        merged = gather(
            folder,
            self.store,
            outpost.sharing.sender,
            despite_conflicts,
            prefer,
            lambda: cancelled() or self._seated() is not None,
            self._turn,
        )
        self.service.grade_more()
        return merged

    def _join_lab(self) -> None:
        if sharing := recall_sharing(self.store):
            name = self._latest.allocation.protocol.name
            self._outpost = Outpost(sharing, name, self.store, self._local_state)

    def _leave_lab(self) -> None:
        outpost, self._outpost = self._outpost, None
        if outpost:
            outpost.close(leave=True)

    def _hurry(self) -> None:
        if outpost := self._outpost:
            outpost.hurry()

    def _seated(self) -> Activity | None:
        activity = self._activity
        return None if activity is None or activity.left else activity

    def _local_state(self) -> LocalState:
        now, activity, grading = self._latest, self._seated(), self.service.grading_trouble
        table, noted = now.allocation, None if activity else open_session()
        return LocalState(
            # In a lab of one, the experimenter's own computer is also offered the number 1.
            computer=now.computer if table.computers > 1 or now.has_begun_here else None,
            computers=table.computers,
            protocol=table.protocol.id,
            activity=activity,
            cut_short=noted is not None and noted.db == self.path.resolve(),
            trouble=grading and f"grading is held up: {grading}",
        )


def insist_on_allowed_code(protocol: FrozenProtocol) -> None:
    for fault in code_faults(protocol):
        raise StudyError(fault.cause)


def _insist_on_gap(db: Database, person: Participant) -> None:
    hours = person.protocol.design.gap_hours
    if hours and person.kind == "live" and person.status == "between sittings":
        due = last_sitting_ended(db, person.id) + timedelta(hours=hours)
        if datetime.now(UTC) < due:
            raise StudyError(
                f"{person.label} cannot begin their next sitting before "
                f"{due.astimezone():%Y-%m-%d %H:%M}: the protocol asks for a gap of {hours:g} hours"
            )


def _live_place(now: Overview, number: int | None, code: str | None) -> tuple[int, str]:
    table = now.allocation
    if now.computer is None:
        raise StudyError(f"say which of the lab's {table.computers} computers this is")
    if code and code.upper().startswith(("PILOT-", "SIMULATED-")):
        raise StudyError(f"the code {code!r} would pass for one that is not live: choose another")
    if number is None and code and table.roster:
        number = table.slot_of(code)
        if number is None:
            raise StudyError(f"the code {code!r} is not on the roster: check it, or give a slot")
    number = number or table.next_slot(now.computer)
    return number, code or table.vacancy(number).code or new_code()
