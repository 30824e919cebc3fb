"""The progress of one long job, and the button that stops it."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import tr
from tandem.studies._analysis import Running

if TYPE_CHECKING:
    from tandem.studies._jobs import Runner

T = TypeVar("T")


class _Stopped(Exception):
    pass


class JobBar(QWidget):
    """It is hidden while nothing runs. Meanwhile the `starters` are disabled."""

    stopped = Signal()
    _progressed = Signal(str, int, int)

    def __init__(self, tasks: TaskQueue, starters: Sequence[QWidget]) -> None:
        super().__init__()
        self._tasks, self._starters, self._stop = tasks, starters, threading.Event()
        self.doing, self.progress = label(), QProgressBar()
        self.stop = button(tr("Stop"), self.interrupt)
        layout = row(self.doing, self.progress, self.stop, spacing=14)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        tasks.failed.connect(lambda _: self._show_running(False))
        self.hide()

    def start(
        self, doing: str, db: Path | None, work: Callable[[Running], T], then: Callable[[T], object]
    ) -> None:
        """Results are stored in `db` as they come, so a job that was stopped goes on from there."""
        stop, emit = threading.Event(), self._progressed.emit
        self._stop = stop

        def running(unit: str) -> contextlib.AbstractContextManager["Runner"]:
            from tandem.studies._jobs import Runner, all_processors

            def progress(done: int, total: int) -> None:
                if stop.is_set():
                    raise _Stopped
                emit(unit, done, total)

            progress(0, 0)
            workers = max(all_processors() - 1, 1)  # one processor is left to the window
            return contextlib.nullcontext(Runner(db, workers, progress))

        def attempt() -> list[T]:
            with contextlib.suppress(_Stopped):
                return [work(running)]
            return []

        def finish(results: list[T]) -> None:
            self._show_running(False)
            if results:
                then(results[0])
            else:
                self.stopped.emit()

        self.doing.setText(doing)
        self._show_progress("", 0, 0)
        self._show_running(True)
        self._tasks.run(attempt, finish)

    def interrupt(self) -> None:
        self._stop.set()
        self.stop.setEnabled(False)

    def _show_running(self, running: bool) -> None:
        self.setVisible(running)
        self.stop.setEnabled(running)
        for starter in self._starters:
            starter.setEnabled(not running)

    def _show_progress(self, unit: str, done: int, total: int) -> None:
        self.progress.setFormat(f"%v / %m {unit}")
        self.progress.setRange(0, total)
        self.progress.setValue(done)
