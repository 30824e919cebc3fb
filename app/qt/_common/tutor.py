"""The searching, reading and storing behind the learning aids, off the window's thread."""

import contextlib
import threading
from collections.abc import Callable
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QObject, QTimer, Signal

from tandem.app.qt._common.tasks import TaskQueue
from tandem.games import TandemError
from tandem.studies._match import Aid
from tandem.studies._play import AidLog

T = TypeVar("T")
Stop = Callable[[], bool]

_RETRY_MS = 2000


class Tutor(QObject):
    failed = Signal(object)  # the exception

    def __init__(self, parent: QObject, log: AidLog | None) -> None:
        """Without a `log`, no use of an aid is stored."""
        super().__init__(parent)
        self._log = log
        self._thinking, self._writing = TaskQueue(self), TaskQueue(self)
        self._lanes: dict[str, threading.Event] = {}
        self._thinking.failed.connect(self._give_up)
        self._writing.failed.connect(
            lambda: QTimer.singleShot(_RETRY_MS, self, self._writing.retry)
        )

    @property
    def busy(self) -> bool:
        return self._thinking.busy or self._writing.busy

    def think(
        self, owner: QObject, lane: str, work: Callable[[Stop], T], then: Callable[[T], object]
    ) -> None:
        """This cancels the last request in its lane. No answer reaches an owner that has gone."""
        self.cancel(lane)
        stop = self._lanes[lane] = threading.Event()

        def attempt() -> list[T] | Exception:
            try:
                return [] if stop.is_set() else [work(stop.is_set)]
            except TandemError as error:
                return error

        def answer(outcome: list[T] | Exception) -> None:
            if stop.is_set() or not shiboken6.isValid(owner):
                return
            if isinstance(outcome, Exception):
                self.failed.emit(outcome)
            else:
                then(outcome[0])

        self._thinking.run(attempt, answer)

    def cancel(self, *lanes: str) -> None:
        """With no lane, all of them."""
        for lane in lanes or list(self._lanes):
            with contextlib.suppress(KeyError):
                self._lanes.pop(lane).set()

    def _give_up(self, error: Exception) -> None:
        self._thinking.drop()
        self.failed.emit(error)

    def note(
        self, match_id: str | None, ply: int, aid: Aid, action: str, move: str | None = None
    ) -> None:
        if self._log and match_id:
            self._log.note(match_id, ply, aid, action, move)
            self._writing.run(self._log.flush)

    def close(self) -> None:
        self.cancel()
        self._thinking.close()
        self._writing.close()
