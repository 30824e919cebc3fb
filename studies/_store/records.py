"""All the rows of one participant, or of one free match, to copy and to compare."""

from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from tandem.studies._store.gradings import drop_provisional
from tandem.studies._store.schema import DERIVED_TABLES, HISTORY_TABLES, MATCH_TABLES

RowValues = tuple[Any, ...]
Record = dict[str, list[RowValues]]  # by table

# The only rows that change once written: the column that grows, and the others that change with it.
_CHANGING = {
    "matches": ("ended_at", "result", "resigned"),
    "visits": ("ended_at",),
    "answers": ("revision", "answer", "answered_at"),
}
_MATCHES_OF = """
SELECT match_id FROM study_matches WHERE participant_id = ?1
UNION SELECT id FROM matches WHERE id = ?1
"""


def select(db: Database, table: str, where: str = "1", *values: str) -> list[RowValues]:
    return db.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall()


def columns(db: Database, table: str) -> list[str]:
    return list(db.table(table).columns_dict)


def read_record(db: Database, subject: str) -> Record:
    """`subject` is the id of a participant or of a free match."""
    record = {"matches": select(db, "matches", f"id IN ({_MATCHES_OF})", subject)}
    record |= {t: select(db, t, f"match_id IN ({_MATCHES_OF})", subject) for t in MATCH_TABLES}
    return record | {t: select(db, t, "participant_id = ?", subject) for t in HISTORY_TABLES}


def participant_rows(db: Database, participant_id: str) -> Record:
    """All that another database needs to hold someone who replaces nobody."""
    own = {
        "sheets": select(db, "sheets"),
        "protocols": select(db, "protocols"),
        "participants": select(db, "participants", "id = ?", participant_id),
    }
    return own | read_record(db, participant_id)


def delete_record(db: Database, subject: str) -> None:
    matches = db.execute(_MATCHES_OF, [subject]).fetchall()
    for table in reversed(HISTORY_TABLES):
        db.execute(f"DELETE FROM {table} WHERE participant_id = ?", [subject])
    for table in reversed(MATCH_TABLES):
        db.conn.executemany(f"DELETE FROM {table} WHERE match_id = ?", matches)
    db.conn.executemany("DELETE FROM matches WHERE id = ?", matches)


def add_record(db: Database, record: Record) -> int:
    """Returns how many rows were added or brought up to date."""
    for match_id, grading in {row[:2] for row in record.get("hindsight", ())}:
        drop_provisional(db, {"match_id": match_id, "grading": grading})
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


def begins(db: Database, early: Record, late: Record) -> bool:
    """Whether `late` is what `early` has grown into. Grades are derived, and do not count."""
    for table in early.keys() - set(DERIVED_TABLES):
        missing = set(early[table]).difference(late.get(table, ()))
        if missing and not _superseded(db, table, missing, late.get(table, ())):
            return False
    return True


def _superseded(
    db: Database, table: str, rows: Iterable[RowValues], later: Iterable[RowValues]
) -> bool:
    if table not in _CHANGING:
        return False
    names = columns(db, table)
    grows = names.index(_CHANGING[table][0])

    def fixed(row: RowValues) -> RowValues:
        return tuple(v for v, name in zip(row, names, strict=True) if name not in _CHANGING[table])

    def age(row: RowValues) -> int:
        return row[grows] if isinstance(row[grows], int) else row[grows] is not None

    ages = {fixed(row): age(row) for row in later}
    return all(ages.get(fixed(row), 0) > age(row) for row in rows)
