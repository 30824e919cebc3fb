"""What a study adds to a turn: its clock, ratings, who moves, and a trial's feedback."""

import functools
import math
import time

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QVBoxLayout, QWidget

from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import PROTOCOL, tr, tr_text, trn
from tandem.games._reasons import written
from tandem.studies._match import Prompt, Support
from tandem.studies._play import Snapshot

_POINTS_IN_A_ROW = 11


class RatingBox(QFrame):
    rated = Signal(int)

    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # on a point, a stray Enter would answer
        question = tr_text(prompt.text, PROTOCOL)
        self.setAccessibleName(question)
        self.points: dict[int, QPushButton] = {}
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, value in enumerate(prompt.points):
            point = button(str(value), functools.partial(self._rate, value), role="small")
            point.setAccessibleName(f"{question} {value}")
            point.setMinimumHeight(40)
            grid.addWidget(self.points.setdefault(value, point), *divmod(index, _POINTS_IN_A_ROW))
        low, high = (
            label(tr_text(text, PROTOCOL), "hint", True)
            for text in (prompt.low_label, prompt.high_label)
        )
        high.setAlignment(Qt.AlignmentFlag.AlignRight)
        layout = QVBoxLayout(self)
        layout.addWidget(label(question, "subtitle", wrap=True))
        layout.addLayout(grid)
        layout.addLayout(row(low, high))

    def _rate(self, value: int) -> None:
        self.setFocus()
        for point in self.points.values():
            point.setEnabled(False)
        self.rated.emit(value)


class TurnPanel(QWidget):
    delegated = Signal()
    rated = Signal(int)

    def __init__(self, support: Support) -> None:
        super().__init__()
        self._support, self._deadline = support, math.inf
        self._asked: tuple[Prompt, int] | None = None
        self.rating: RatingBox | None = None
        self.verdict, self.note = label(role="title", wrap=True), label(wrap=True)
        self.clock, self.uses = label(role="title"), label(role="hint")
        self.delegate = button(tr("Let the adviser move"), self.delegated.emit, keys="Ctrl+Shift+M")
        self._ticking = QTimer(self, interval=100)
        self._ticking.timeout.connect(self._tick)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 12, 12, 0)
        for widget in (self.clock, self.verdict, self.note, self.uses):
            self._layout.addWidget(widget)
            widget.hide()
        if support.control == "choice":  # without a parent, its shortcut does nothing
            self._layout.addLayout(row(self.delegate, None))
        self.clock.setVisible(support.time_limit is not None)

    def show_snapshot(self, snapshot: Snapshot, accepting: bool) -> None:
        if self.delegate.hasFocus() and not accepting:
            self.setFocus()
        self.delegate.setEnabled(accepting)
        left = snapshot.uses_left
        texts = {
            self.verdict: self._verdict(snapshot),
            self.note: " ".join(self._notes(snapshot)),
            self.uses: "" if left is None else tr("Uses of the adviser left: {0}").format(left),
        }
        for widget, text in texts.items():
            widget.setText(text)
            widget.setVisible(bool(text))
        paused = snapshot.unsaved or snapshot.failure
        self._deadline = math.inf if paused else snapshot.deadline or math.inf
        self._tick()
        self._ask(None if snapshot.prompt is None else (snapshot.prompt, snapshot.prompt_ply))

    def _tick(self) -> None:
        if self._deadline == math.inf:
            self._ticking.stop()
            self.clock.setText(" ")
            return
        seconds = max(math.ceil(self._deadline - time.perf_counter()), 0)
        self.clock.setText(tr("Time left: {0}:{1:02}").format(*divmod(seconds, 60)))
        self._ticking.start()

    def _ask(self, asked: tuple[Prompt, int] | None) -> None:
        if asked == self._asked:
            return
        if self.rating:
            self.setFocus()
            self.rating.hide()
            self.rating.deleteLater()
        self._asked, self.rating = asked, RatingBox(asked[0]) if asked else None
        if self.rating:
            self.rating.rated.connect(self.rated)
            self._layout.addWidget(self.rating)
            self.rating.show()
            self.rating.setFocus()

    def _verdict(self, snapshot: Snapshot) -> str:
        end = snapshot.trial_end
        if end is None or end.right is None or snapshot.answer is None:
            return ""
        return tr("Right", "correct") if end.right else tr("Not right")

    def _notes(self, snapshot: Snapshot) -> list[str]:
        notes, end = [], snapshot.trial_end
        if snapshot.notice == "clock":
            ran_out, random = tr("Time ran out."), tr("A random move was played for you.")
            ended_it = snapshot.over and (end or self._support.on_timeout == "lose")
            notes += [ran_out] if ended_it else [ran_out, random]
        elif snapshot.notice == "adviser":
            notes.append(tr("The adviser made your last move."))
        elif snapshot.notice == "advisers-turn":
            notes.append(tr("The coin gives this move to the adviser."))
        if snapshot.delayed:
            notes.append(tr("The advice is on its way."))
        if snapshot.withheld and self._support.advice == "on-request" and self._support.critical:
            notes.append(tr("This move matters. You may ask the adviser."))
        if snapshot.wants_first_choice and self._support.display != "table":
            notes.append(tr("Choose the move that you would play on your own."))
        if end and end.answers:
            text = trn("The right move: {0}.", "The right moves: {0}.", len(end.answers))
            notes.append(
                text.format(
                    ", ".join(written(snapshot.setup.game, move) for move in sorted(end.answers))
                )
            )
        return notes
