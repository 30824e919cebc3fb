"""The lesson on the adviser and steering: a match, which is not stored, under a task."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import Banner, button, column, dispose_of, fixed_lines
from tandem.app.qt._match.screen import MatchScreen
from tandem.games._core import Game
from tandem.games._language import tr
from tandem.studies._match import Support
from tandem.studies._play import MatchService, Snapshot, adviser_setup, adviser_steps


class AdviserLesson(QWidget):
    finished = Signal()
    tried = Signal(str)  # the number and the name of a task that is done
    _snapshot_arrived = Signal(int, object)  # with the number of the match that it is from

    def __init__(self, game: Game, support: Support, tasks: TaskQueue, last_words: str) -> None:
        """`last_words` are those of the button that ends it. Call `stop` before it goes."""
        super().__init__()
        self._setup, self._tasks, self._last_words = adviser_setup(game, support), tasks, last_words
        self._service = MatchService(Path("lesson"), "memory")
        self._steps, self.number, self._matches = adviser_steps(support), 0, 0
        self._snapshot_arrived.connect(self._show_snapshot, Qt.ConnectionType.QueuedConnection)
        self.onward = button("", self._advance, role="primary", keys="Ctrl+Down")
        self.banner = Banner("notice", self.onward)
        self.banner.message.setProperty("role", "subtitle")
        fixed_lines(self.banner.message, 2).setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._layout = column(self.banner)
        self.setLayout(self._layout)
        self.match = self._begin()
        self._instruct()

    def _begin(self) -> MatchScreen:
        number = self._matches = self._matches + 1
        match = self._service.begin(
            self._setup, lambda now: self._snapshot_arrived.emit(number, now)
        )
        screen = MatchScreen(self._setup, match, self._tasks, AidLogger(self, None), None, "")
        screen.header.hide()
        self._layout.addWidget(screen, 1)
        self.setFocusProxy(screen)
        return screen

    def stop(self) -> None:
        self._matches += 1
        self._service.close()

    def _show_snapshot(self, number: int, now: Snapshot) -> None:
        if number != self._matches:
            return
        before = self.match.snapshot
        self.match.show_snapshot(now)
        if self._is_done(before, now):
            self._advance()
        if now.over and self.number < len(self._steps):
            self.match.hide()
            dispose_of(self.match)
            self.match = self._begin()
        self._instruct()

    def _is_done(self, before: Snapshot, now: Snapshot) -> bool:
        if self.number == len(self._steps) or not before.advice:
            return False
        was, advice = before.advice, now.advice
        match self._steps[self.number].task:
            case "disable":
                return bool(advice and advice.steering.disabled - was.steering.disabled)
            case "prioritise":
                return bool(advice and advice.steering.prioritised - was.steering.prioritised)
            case "simulate":
                return bool(advice and was.running and not advice.running and advice.interval > 1)
            case "play":
                return now.stage > before.stage
        return False

    def _advance(self) -> None:
        if self.number == len(self._steps):
            self.finished.emit()
            return
        self.tried.emit(f"{self.number + 1} {self._steps[self.number].task} right")
        self.number += 1
        self._instruct()

    def _instruct(self) -> None:
        advice, step = self.match.snapshot.advice, (*self._steps, None)[self.number]
        self.onward.setText(tr("Next task") if step else self._last_words)
        self.onward.setVisible(step is None or step.task == "read")
        self.onward.setEnabled(step is None or bool(advice and advice.analysis))
        if step is None:
            self.banner.say(
                tr(
                    "That is all. Your steering ends with your move, and the adviser "
                    "starts afresh on each turn."
                )
            )
            return
        stuck = step.task not in ("read", "play") and advice and advice.finished
        text = (
            tr("It has used its three intervals. Play any move, for a new turn.")
            if stuck
            else step.text
        )
        self.banner.say(tr("Task {0} of {1}.  {2}").format(self.number + 1, len(self._steps), text))
