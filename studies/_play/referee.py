"""The referee: a thread that grades every stored move of a person that has no grade yet.

It works from the database alone, so it sees no steering, and what a crash left ungraded is graded
the next time that the database is opened.
"""

import logging
import threading
from collections.abc import Callable

from tandem.engine._players.spec import search_settings
from tandem.studies._common.errors import StoreError
from tandem.studies._match.grades import warm_up_for
from tandem.studies._play.backlog import work_off
from tandem.studies._store.database import Store
from tandem.studies._store.grades import Backlog, add_finding, read_backlog, waiting_matches

_RETRY_SECONDS = 2.0


class Referee:
    def __init__(self, store: Store, on_trouble: Callable[[str], None]) -> None:
        """`on_trouble` gets a message when grading is held up, and an empty one when it goes on."""
        self._store, self._on_trouble = store, on_trouble
        self._wake, self._finish, self._stop = (threading.Event() for _ in range(3))
        self._ungradable: set[str] = set()
        self._fault = ""
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)
        self._thread.start()

    def notify(self) -> None:
        """A move or a result has been stored."""
        self._wake.set()

    def close(self, patience: float) -> None:
        """Finish the waiting moves, if that takes no more than `patience` seconds."""
        self._finish.set()
        self._wake.set()
        self._thread.join(patience)
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        held_up = False
        while True:
            self._wake.clear()
            last_round = self._finish.is_set()
            try:
                self._grade_all()
            except StoreError as error:
                held_up = True
                self._on_trouble(str(error))
            else:
                if held_up:
                    held_up = False
                    self._on_trouble(self._fault)
            if last_round or self._stop.is_set():
                return
            self._wake.wait(_RETRY_SECONDS if held_up else None)

    def _grade_all(self) -> None:
        while not self._stop.is_set() and (backlog := self._next()):
            match = backlog.match
            try:
                self._grade(backlog)
            except StoreError:
                raise
            except Exception as error:
                # One bad match must not leave all the later ones ungraded.
                logging.getLogger(__name__).exception("cannot grade match %s", match.id)
                self._ungradable.add(match.id)
                self._fault = f"match {match.id} cannot be graded: {error}"
                self._on_trouble(self._fault)

    def _next(self) -> Backlog | None:
        with self._store.reading() as db:
            waiting = (key for key in waiting_matches(db) if key not in self._ungradable)
            return next(filter(None, (read_backlog(db, key, None) for key in waiting)), None)

    def _grade(self, backlog: Backlog) -> None:
        match, stopped = backlog.match, self._stop.is_set
        warm_up_for(match.setup.game, search_settings(match.setup.referee.engine), stopped)
        if stopped():
            return
        if not match.replayable:
            self._ungradable.add(match.id)  # the grade is left missing rather than made wrong
            return
        for finding in work_off(backlog, stopped):
            with self._store.writing() as db:
                add_finding(db, match.id, None, finding)
