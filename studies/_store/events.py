"""The times of a visit's onsets, choices, ratings and pages, on a monotonic clock."""

import contextlib
import itertools
import json
import time
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from tandem.studies._store.database import Store, now

EventName = Literal[
    "page", "submit", "answer", "turn", "position", "advice", "narrowed", "first-choice", "request",
    "steering", "move", "timeout", "prompt", "rating", "feedback",
]  # fmt: skip

_STILL_THEIRS = """
SELECT 1 FROM visits WHERE participant_id = :participant_id AND visit = :visit
"""


class ScreenPlace(NamedTuple):
    """In the screen's own pixels."""

    left: int
    top: int
    width: int
    height: int


class EventLog:
    """An event is noted at once, on any thread, and stored by the visit's next transaction."""

    def __init__(self, store: Store, participant_id: str, visit: int) -> None:
        self._store, self._key = store, {"participant_id": participant_id, "visit": visit}
        self._numbers, self._waiting = itertools.count(1), dict[int, dict[str, Any]]()

    def note(
        self,
        step: str,
        event: EventName,
        detail: str | None = None,
        *,
        at: float | None = None,
        match_id: str | None = None,
        ply: int | None = None,
        place: ScreenPlace | None = None,
    ) -> None:
        """`at` is by `time.perf_counter`, and by default now."""
        number = next(self._numbers)
        self._waiting[number] = self._key | {
            "number": number,
            "step": step,
            "event": event,
            "match_id": match_id,
            "ply": ply,
            "detail": detail,
            "place": place and json.dumps(place),
            "clock_seconds": time.perf_counter() if at is None else at,
            "happened_at": now(),
        }

    @contextlib.contextmanager
    def writing(self) -> Iterator[Database]:
        """A transaction that ends by storing the events, unless the visit has been erased."""
        with self._store.writing() as db:
            yield db
            rows = self._waiting.copy()
            if rows and db.execute(_STILL_THEIRS, self._key).fetchone():
                names = ", ".join(f":{name}" for name in next(iter(rows.values())))
                db.conn.executemany(f"INSERT OR IGNORE INTO events VALUES ({names})", rows.values())
        for number in rows:
            self._waiting.pop(number, None)

    def flush(self) -> None:
        if self._waiting:
            with self.writing():
                pass
