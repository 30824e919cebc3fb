"""Work that may wait for a disk, done in order on another thread so that no window has to."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tandem.games import TandemError

T = TypeVar("T")


@dataclass(frozen=True)
class _Task:
    work: Callable[[], Any]
    then: Callable[[Any], object]


class TaskQueue(QObject):
    """A failed errand stays at the head of the queue, and holds up the rest: `retry` or `drop`."""

    failed = Signal(object)  # the exception
    _returned = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queue: deque[_Task] = deque()
        self._worker = ThreadPoolExecutor(1, "errands")
        self._closed = self.stuck = False
        self._returned.connect(self._settle, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def run(self, work: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        """`work` must not touch a widget. `then` gets its result, on the window's thread."""
        self._queue.append(_Task(work, then))
        if len(self._queue) == 1:
            self._start()

    def run_for(self, widget: QWidget, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`widget` takes no input meanwhile, so that a second click cannot repeat the errand."""

        def release() -> None:
            self.failed.disconnect(release)
            widget.setEnabled(True)

        def finish(result: T) -> None:
            release()
            then(result)

        widget.setEnabled(False)
        self.failed.connect(release)
        self.run(work, finish)

    def retry(self) -> None:
        if self.stuck:
            self._start()

    def drop(self) -> None:
        """Give up the failed errand, and those that waited for it."""
        if self.stuck:
            self.stuck = False
            self._queue.clear()

    def close(self) -> None:
        """Wait for the errands that remain, without their answers."""
        if not (self._closed or self.stuck):
            for task in list(self._queue)[1:]:
                self._worker.submit(task.work)
        self._closed = True
        self._worker.shutdown()

    def _start(self) -> None:
        self.stuck = False
        if not self._closed:
            self._worker.submit(self._attempt, self._queue[0].work)

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            result = work()
        except Exception as error:
            if not isinstance(error, TandemError):
                logging.getLogger(__name__).exception("an errand failed")
            self._returned.emit(None, error)
        else:
            self._returned.emit([result], None)  # boxed, or Qt would convert a list or a tuple

    def _settle(self, result: list[Any], error: Exception | None) -> None:
        if self._closed:
            return
        if error is not None:
            self.stuck = True
            self.failed.emit(error)
            return
        task = self._queue.popleft()
        if self._queue:
            self._start()
        task.then(result[0])
