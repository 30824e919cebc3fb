"""Storing who takes part under which protocol. Each function joins its caller's transaction."""

import functools
import uuid
from collections import defaultdict
from pathlib import Path

from sqlite_utils import Database

from tandem.studies._common.errors import StudyError
from tandem.studies._protocol.assignment import slot
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import Participant, ParticipantKind, WithdrawalReason
from tandem.studies._protocol.reading import table_of, thaw, well_formed
from tandem.studies._store.database import now
from tandem.studies._store.local import recall
from tandem.studies._store.sheets import keep_sheets, stored_sheets

_PEOPLE = """
SELECT p.*, content,
       p.id IN (SELECT participant_id FROM withdrawals) AS withdrawn,
       (SELECT reason FROM withdrawals WHERE participant_id = p.id ORDER BY withdrawn_at, id)
           AS reason,
       (SELECT computer FROM visits WHERE participant_id = p.id ORDER BY visit DESC) AS computer
FROM participants p JOIN protocols ON protocols.id = protocol_id
WHERE :id IS NULL OR p.id = :id
ORDER BY kind, slot, withdrawn DESC, enrolled_at
"""
_thawed = functools.lru_cache(maxsize=32)(thaw)


def read_people(db: Database, only: str | None = None) -> list[Participant]:
    finished: dict[str, dict[str, bool]] = defaultdict(dict)
    sheets = stored_sheets(db)
    where = "participant_id = :id" if only else None
    for row in db.table("steps").rows_where(where, {"id": only}):
        finished[row["participant_id"]][row["step"]] = bool(row["declined"])
    return [
        Participant(
            id=row["id"],
            code=row["code"],
            kind=row["kind"],
            protocol=_thawed(row["content"], sheets),
            slot=row["slot"],
            replaces=row["replaces"],
            left_because=row["reason"],
            finished=finished[row["id"]],
            computer=row["computer"],
        )
        for row in db.query(_PEOPLE, {"id": only})
    ]


def study_names(db: Database) -> set[str]:
    query = "SELECT json_extract(recipe, '$.study') FROM jobs WHERE kind = 'baseline'"
    return {name for (name,) in db.execute(f"{query} UNION SELECT name FROM protocols")}


def insist_on_study(db: Database, name: str, path: Path) -> None:
    if others := study_names(db) - {name}:
        raise StudyError(
            f"{path} holds the study {min(others)!r}, not {name!r}: "
            "each study needs a database of its own"
        )


def adopted_protocol(db: Database) -> FrozenProtocol | None:
    """Those of the protocol file that was last opened with this database."""
    text = recall(db, "protocol_text")
    return (
        well_formed(table_of(text, "the protocol"), "the protocol", stored_sheets(db))
        if text
        else None
    )


def add_participant(
    db: Database,
    protocol: FrozenProtocol,
    kind: ParticipantKind,
    number: int,
    code: str,
    replaces: str | None,
) -> Participant:
    stored = {"name": protocol.name, "version": protocol.version, "content": protocol.content}
    keep_sheets(db, protocol.games)
    db.table("protocols").insert({"id": protocol.id, **stored}, ignore=True)
    row = {
        "id": uuid.uuid4().hex,
        "code": code,
        "kind": kind,
        "protocol_id": protocol.id,
        "slot": number,
        "group_name": slot(protocol, number, kind == "live").group,
        "replaces": replaces,
        "enrolled_at": now(),
    }
    db.table("participants").insert(row)
    return read_people(db, str(row["id"]))[0]


def add_withdrawal(
    db: Database, participant_id: str, reason: WithdrawalReason, erased: bool
) -> None:
    """A repeat adds nothing, and an erasure after a withdrawal is a row of its own."""
    table = db.table("withdrawals")
    if not table.count_where("participant_id = ? AND erased >= ?", [participant_id, erased]):
        row = {"participant_id": participant_id, "reason": reason, "erased": erased}
        table.insert({"id": uuid.uuid4().hex, **row, "withdrawn_at": now()})


def enrolment_times(db: Database) -> dict[str, str]:
    return dict(db.execute("SELECT id, enrolled_at FROM participants").fetchall())
