"""Storing a batch job's results one by one, so that it can be resumed."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any

from sqlite_utils import Database

from tandem.games._core.state import Game
from tandem.studies._store.database import PROGRAM_VERSION, Store, now
from tandem.studies._store.sheets import keep_sheets


def job_listing(db: Database) -> list[tuple[str, str, str, str, int]]:
    """Those with a result, the latest first: id, kind, identity, start, and how many results."""
    query = """
    SELECT id, kind, recipe, started_at, count(*) FROM jobs JOIN job_results ON job_id = id
    GROUP BY id ORDER BY started_at DESC LIMIT 1000
    """
    return db.execute(query).fetchall()


def job_results(db: Database, job_id: str) -> dict[int, Any]:
    rows = db.table("job_results").rows_where("job_id = ?", [job_id], "task")
    return {row["task"]: json.loads(row["result"]) for row in rows}


class JobLog:
    """Asking for the same kind and identity again finds the same results.

    A job's identity is its parameters and its fingerprint. The column `recipe` holds it.
    """

    def __init__(
        self, store: Store, kind: str, identity: Mapping[str, Any], games: Iterable[Game]
    ) -> None:
        text = json.dumps(identity, sort_keys=True)
        self.id = hashlib.sha256(f"{kind}\n{text}".encode()).hexdigest()[:32]
        self._store = store
        job = {"id": self.id, "kind": kind, "recipe": text}
        with store.writing() as db:
            origin = {"program_version": PROGRAM_VERSION, "started_at": now()}
            keep_sheets(db, games)
            db.table("jobs").insert(job | origin, ignore=True)

    def results(self) -> dict[int, Any]:
        with self._store.reading() as db:
            return job_results(db, self.id)

    def save(self, results: Mapping[int, Any]) -> None:
        with self._store.writing() as db:
            db.table("job_results").insert_all(
                (
                    {"job_id": self.id, "task": task, "result": result, "finished_at": now()}
                    for task, result in results.items()
                ),
                ignore=True,
            )
