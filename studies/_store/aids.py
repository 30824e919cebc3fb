"""Storing each use of a learning aid."""

import threading
import uuid
from typing import Any

from tandem.studies._match.support import Aid
from tandem.studies._store.database import Store, now
from tandem.studies._store.matches import still_wanted


class AidLog:
    """A use is noted at once and written by `flush`, so that no aid waits for the disk."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[dict[str, Any]] = []
        self._flushing = threading.Lock()

    def note(self, match_id: str, ply: int, aid: Aid, action: str, move: str | None) -> None:
        row = {"match_id": match_id, "ply": ply, "aid": aid, "action": action, "move": move}
        self._waiting.append({"id": uuid.uuid4().hex, **row, "used_at": now()})

    def flush(self) -> None:
        """If this raises `StoreError`, the uses wait for the next call."""
        with self._flushing:
            if rows := list(self._waiting):
                with self._store.writing() as db:
                    wanted = [row for row in rows if still_wanted(db, row["match_id"])]
                    db.table("aid_uses").insert_all(wanted)
                del self._waiting[: len(rows)]
