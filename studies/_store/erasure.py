"""Withdrawing a participant, and erasing them so that nothing brings them back.

What stays is a random id with its slot, and the withdrawal. Those travel with every merge, and
erase the same person wherever they meet an older copy.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from tandem.studies._protocol.participant import Participant, WithdrawalReason, find
from tandem.studies._store.database import Store
from tandem.studies._store.local import recall, remember
from tandem.studies._store.participants import add_withdrawal, read_people
from tandem.studies._store.records import delete_record

ELSEWHERE = (
    "Exports and reports that were made earlier still hold their data: delete those, or make them "
    "again."
)

_TO_ERASE = """
SELECT id FROM participants
WHERE code IS NOT NULL AND id IN (SELECT participant_id FROM withdrawals WHERE erased)
"""
_ERASURES = """
SELECT id, participant_id, reason, withdrawn_at FROM withdrawals WHERE erased
ORDER BY withdrawn_at DESC, id
"""


class Erasure(NamedTuple):
    """A row of `withdrawals`. It says nothing about the person."""

    id: str
    participant_id: str
    reason: WithdrawalReason
    withdrawn_at: str


def erasures(db: Database) -> dict[str, Erasure]:
    """The first of each person, by their id."""
    return {row[1]: Erasure(*row) for row in db.execute(_ERASURES)}


def unerased(db: Database) -> set[str]:
    return {key for (key,) in db.execute("SELECT id FROM participants WHERE code IS NOT NULL")}


def follow_erasures(store: Store, wanted: Iterable[Erasure]) -> int:
    """Erase those of them who are in this database, and count them. Then `finish_erasing`."""
    with store.reading() as db:
        present = unerased(db)
    due = [one for one in wanted if one.participant_id in present]
    if not due:
        return 0
    with store.writing() as db:
        db.conn.executemany("INSERT OR IGNORE INTO withdrawals VALUES (?, ?, ?, 1, ?)", due)
        return len(delete_erased(db))


def withdraw(store: Store, participant_id: str, reason: WithdrawalReason, erase: bool) -> None:
    with store.writing() as db:
        add_withdrawal(db, participant_id, reason, erase)
        delete_erased(db)
    finish_erasing(store)


def withdraw_by_code(path: Path, code: str, erase: bool) -> Participant:
    with Store(path, "write") as store:
        finish_erasing(store)
        with store.reading() as db:
            person = find(read_people(db), code)
        withdraw(store, person.id, "withdrew", erase)
    return person


def delete_erased(db: Database) -> list[str]:
    """Delete the rows of those who are marked as erased. Call `finish_erasing` after the commit."""
    people = db.execute(_TO_ERASE).fetchall()
    for person in people:
        delete_record(db, person[0])
        db.execute("DELETE FROM set_aside WHERE subject_id = ?", person)
        db.execute("UPDATE participants SET code = NULL, enrolled_at = NULL WHERE id = ?", person)
        remember(db, "rewrite_due", "yes")
    return [key for (key,) in people]


def finish_erasing(store: Store) -> None:
    """Deleted rows are zeroed, but SQLite may have left copies as it moved them between pages.

    The note that a rewrite is due outlasts a crash.
    """
    with store.reading() as db:
        due = recall(db, "rewrite_due")
    if due:
        store.rewrite()
        with store.writing() as db:
            remember(db, "rewrite_due", None)
