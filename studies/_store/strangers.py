"""Checking a database that nobody has vouched for, before it is merged or changed."""

import functools
from pathlib import Path

from sqlite_utils import Database

from tandem.games._errors import TandemError
from tandem.studies._common.errors import StoreError
from tandem.studies._store.database import Store
from tandem.studies._store.participants import read_people, study_names
from tandem.studies._store.records import columns


def check_stranger(path: Path, study: str) -> None:
    """Raises `StoreError` unless it is sound, has only Tandem's tables, and no other study."""
    with Store(path, "read") as store, store.reading() as db:
        if cause := _fault(db, study):
            raise StoreError(f"cannot use {path}: {cause}")


def _fault(db: Database, study: str) -> str:
    if db.triggers or _tables(db) != _own_tables():
        return "its tables have been changed"
    if others := study_names(db) - {study}:
        return f"it holds the study {str(min(others, key=str))[:60]!r}, not {study!r}"
    if db.execute("PRAGMA foreign_key_check").fetchone():
        return "some of its rows have been deleted or changed"
    try:
        for person in read_people(db):
            _ = person.status
    except (TandemError, ValueError, TypeError, LookupError):
        return "its participants or their protocol cannot be read"
    return ""


def _tables(db: Database) -> dict[str, list[str]]:
    return {name: columns(db, name) for name in db.table_names() if not name.startswith("sqlite_")}


@functools.cache
def _own_tables() -> dict[str, list[str]]:
    with Store(Path("empty"), "memory") as store, store.reading() as db:
        return _tables(db)
