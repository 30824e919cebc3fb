"""The one way to work off the window's thread: tasks run in order, and answer on that thread."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tandem.games import TandemError

T = TypeVar("T")
IsCancelled = Callable[[], bool]


@dataclass(frozen=True)
class _QueuedTask:
    work: Callable[[IsCancelled], Any]
    then: Callable[[Any], object]
    owner: QObject | None = None  # only a task with an owner can be cancelled
    topic: str = ""
    cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def wanted(self) -> bool:
        return self.owner is None or (isValid(self.owner) and not self.cancelled.is_set())


class TaskQueue(QObject):
    """A task's `work` must not touch a widget. `then` gets its result, on the window's thread."""

    failed = Signal(object)  # the exception
    _returned = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queue: deque[_QueuedTask] = deque()
        self._worker = ThreadPoolExecutor(1, "tasks")
        self._closed = self.stuck = False
        self._returned.connect(self._settle, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def run(self, work: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        """For work that must be done. If it fails, it holds up the rest until `retry` or `drop`."""
        self._add(_QueuedTask(lambda _cancelled: work(), then))

    def run_for(self, widget: QWidget, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`widget` takes no input meanwhile, so that a second click cannot repeat the task."""

        def release() -> None:
            self.failed.disconnect(release)
            widget.setEnabled(True)

        def finish(result: T) -> None:
            release()
            then(result)

        widget.setEnabled(False)
        self.failed.connect(release)
        self.run(work, finish)

    def request(
        self,
        owner: QObject,
        topic: str,
        work: Callable[[IsCancelled], T],
        then: Callable[[T], object],
    ) -> None:
        """For work that may be cancelled, as it is by the owner's next request on this topic.

        Nothing is delivered once it is cancelled or its owner has gone. A failure holds up nothing.
        """
        self.cancel(owner, topic)
        self._add(_QueuedTask(work, then, owner, topic))

    def cancel(self, owner: QObject, topic: str) -> None:
        for task in self._queue:
            if task.owner is owner and task.topic == topic:
                task.cancelled.set()

    def cancel_requests(self, sparing: QObject | None = None) -> None:
        for task in self._queue:
            if task.owner is not None and task.owner is not sparing:
                task.cancelled.set()

    def retry(self) -> None:
        if self.stuck:
            self._start()

    def drop(self) -> None:
        """Give up the failed task, and those that waited for it."""
        if self.stuck:
            self.stuck = False
            self._queue.clear()

    def close(self) -> None:
        """Cancel the requests, and wait for the other tasks without their answers."""
        self.cancel_requests()
        if not (self._closed or self.stuck):
            for task in list(self._queue)[1:]:
                if task.wanted:
                    self._worker.submit(task.work, task.cancelled.is_set)
        self._closed = True
        self._worker.shutdown()

    def _add(self, task: _QueuedTask) -> None:
        self._queue.append(task)
        if len(self._queue) == 1:
            self._start()

    def _start(self) -> None:
        self.stuck = False
        while self._queue and not self._queue[0].wanted:
            self._queue.popleft()
        if self._queue and not self._closed:
            task = self._queue[0]  # the worker must not hold it, or it might destroy the owner
            self._worker.submit(self._attempt, task.work, task.cancelled.is_set)

    def _attempt(self, work: Callable[[IsCancelled], object], cancelled: IsCancelled) -> None:
        try:
            result = work(cancelled)
        except Exception as error:
            if not isinstance(error, TandemError):
                logging.getLogger(__name__).exception("a task failed")
            self._returned.emit(None, error)
        else:
            self._returned.emit([result], None)  # boxed, or Qt would convert a list or a tuple

    def _settle(self, result: list[Any], error: Exception | None) -> None:
        if self._closed:
            return
        task = self._queue[0]
        if error is not None and task.owner is None:
            self.stuck = True
        else:
            self._queue.popleft()
            self._start()
        if not task.wanted:
            return
        if error is None:
            task.then(result[0])
        else:
            self.failed.emit(error)
