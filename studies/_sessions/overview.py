"""The state of a study on one computer, as its database and its protocol file give it."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from sqlite_utils import Database

from tandem.games._language import Language
from tandem.studies._common.errors import FileError, Problem, StoreError, StudyError
from tandem.studies._common.folders import has_study_db, study_db
from tandem.studies._common.languages import find_language
from tandem.studies._common.words import counted
from tandem.studies._protocol.allocation import Allocation
from tandem.studies._protocol.model import FrozenProtocol, Protocol
from tandem.studies._protocol.participant import clashes
from tandem.studies._protocol.reading import parse
from tandem.studies._protocol.review import language_warnings, warnings
from tandem.studies._protocol.roster.reading import Roster, roster_of, roster_warnings
from tandem.studies._store.database import Store
from tandem.studies._store.grades import count_ungraded
from tandem.studies._store.local import recall
from tandem.studies._store.participants import (
    read_people,
)
from tandem.studies._store.sheets import stored_sheets

parsed = lru_cache(maxsize=2)(parse)  # the text is read at every step, and seldom changes


@dataclass(frozen=True)
class Overview:
    """All that the experimenter's view shows."""

    allocation: Allocation
    protocol: Protocol | None  # None for a database that has only been merged into
    protocol_path: Path | None
    computer: int | None  # None until it is chosen
    obstacle: str  # why no new live participant can begin, if none can
    notes: list[str]
    conflicts: list[str]
    ungraded: int
    roster_columns: str  # which were used and which ignored, if there is a roster
    has_begun_here: bool  # whether a live participant has, on this computer

    @property
    def frozen(self) -> bool:
        table = self.allocation
        return any(
            one.kind == "live" and one.protocol.id == table.protocol.id for one in table.people
        )

    @property
    def changed(self) -> bool:
        """Whether this version has begun in another form."""
        table = self.allocation
        begun = {one.protocol.version for one in table.people if one.kind == "live"}
        return table.protocol.version in begun and not self.frozen

    def language(self, protocol: FrozenProtocol) -> Language:
        """With any corrections that lie beside the protocol's file."""
        return find_language(protocol.language, self.protocol_path and self.protocol_path.parent)


def overview(store: Store) -> Overview:
    with store.reading() as db:
        now = overview_in(db, store.path)
    for one in now.allocation.people:
        _ = one.step  # worked out here and kept, since a long script would hold up the window
    return now


def freeze_warnings(protocol: Protocol) -> list[Problem]:
    """From the study's database in the data folder, if this computer has one that can be read."""
    if not has_study_db(protocol.name):
        return []
    try:
        with Store(study_db(protocol.name), "read") as store, store.reading() as db:
            Allocation(protocol, 1, {}, read_people(db)).check_unchanged()
    except StoreError:
        return []
    except StudyError as error:
        return [Problem("version", str(error))]
    return []


def overview_in(db: Database, db_path: Path) -> Overview:
    people, file = read_people(db), recall(db, "protocol_path")
    protocol, path = None, Path(file) if file else None
    roster = Roster()
    obstacle, notes = "", []
    if path is None:
        if not people:
            raise StudyError(f"{db_path} holds no study")
        obstacle = "open the protocol file to run this study on this computer"
        latest = max(people, key=lambda one: (one.kind == "live", one.protocol.version)).protocol
    else:
        latest = protocol = parsed(recall(db, "protocol_text") or "", str(path), stored_sheets(db))
        try:
            roster = roster_of(protocol, path)
            notes = [*map(str, language_warnings(protocol, path.parent))]
        except FileError as error:
            obstacle = str(error)
        notes += map(str, (*roster_warnings(protocol, roster), *warnings(protocol)))
    computers = protocol.lab.computers if protocol else 1
    allocation = Allocation(latest, computers, roster.listings, people)
    try:
        allocation.check_unchanged()
        allocation.check_roster()
    except StudyError as error:
        obstacle = str(error)
    if protocol and (dealt := int(recall(db, "computers") or computers)) != computers:
        notes.append(
            f"lab.computers: slots were dealt among {dealt}, so another computer may have used "
            "one that is free here: merge all their databases into each before going on"
        )
    if moved := allocation.reassigned():
        notes.append(
            f"version: it changes the assignment of {counted(len(moved), 'used slot')}, such as "
            f"{moved[0]}: a replacement there will not play what their predecessor did"
        )
    computer = 1 if computers == 1 else int(recall(db, "computer") or 0)
    return Overview(
        allocation=allocation,
        protocol=protocol,
        protocol_path=path,
        computer=computer if 1 <= computer <= computers else None,
        obstacle=obstacle,
        notes=notes,
        conflicts=clashes(people),
        ungraded=count_ungraded(db),
        roster_columns=roster.summary,
        has_begun_here=recall(db, "computers") is not None,
    )
