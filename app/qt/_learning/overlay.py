"""What a search can show on a board: its advice, the line it expects, and why not another move.

An aid that is switched off has no widget here, and nothing is computed for it.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QMenu, QVBoxLayout, QWidget

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import button, label, row, switch
from tandem.app.qt._learning.why_not import WhyNotDialog, verdict
from tandem.engine._advice import Explanation, explain
from tandem.engine._mcts import UNSTEERED, Analysis, Settings, Steering
from tandem.engine._refereeing import PracticalStats
from tandem.studies._match import Aid, Position

_DWELL_MS = 550
_FIGURES = 3  # moves whose Q is written on the board
_SURE = 2000  # visits, at which a move is no longer faint

# For a move, the other entries of its menu: each one's text and what it does.
MenuEntries = Callable[[str], Mapping[str, Callable[[], object]]]


@dataclass(frozen=True)
class ShownPosition:
    """A position, and what a search has found in it."""

    position: Position
    analysis: Analysis | None  # None while it is a secret; then only `played` can be explained
    settings: Settings  # for explaining a move
    seed: int
    match_id: str | None
    steering: Steering = UNSTEERED
    lines: Mapping[str, tuple[str, ...]] | None = None  # None: each is searched for when wanted
    played: str | None = None
    plug_in: bool = False  # the analysis is from another package, so `settings` are not its own


def hints_for(analysis: Analysis, steering: Steering) -> list[Hint]:
    """The advice first, then by Q."""
    best = analysis.of(analysis.best)
    sure = min(_SURE, max(stats.visits for stats in analysis.moves) / 4)
    ranked = sorted(
        analysis.moves,
        key=lambda s: (s.move in steering.disabled, s is not best, not s.showable, -(s.q or 0)),
    )
    hints, figures = [], 0
    for stats in ranked:
        disabled, practical = stats.move in steering.disabled, isinstance(stats, PracticalStats)
        certain = disabled or stats.margin is None
        named = stats.showable and not disabled and figures < _FIGURES
        figures += named
        # A review keeps to the practical scale on the board, and says the exact results in words.
        proven = None if practical else stats.proven
        loss = 0 if stats.move in analysis.too_close else max((best.q or 0) - (stats.q or 0), 0)
        # An estimate and a proven win are on different scales.
        against_proof = best.proven == "win" and not (proven or practical)
        hints.append(
            Hint(
                move=stats.move,
                loss=None if stats.q is None else loss,
                undecided=stats.q is not None and (against_proof or not stats.showable),
                certainty=1.0 if certain else math.sqrt(min(stats.visits / max(sure, 1), 1)),
                figure=f"{stats.q:.0f}" if named and not proven else "",
                proven=proven,
                best=stats is best and not disabled,
                disabled=disabled,
                prioritised=stats.move in steering.prioritised,
            )
        )
    return hints


class AdviceOverlay(QWidget):
    def __init__(
        self,
        board: BoardView,
        tasks: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
        switches: bool = True,
    ) -> None:
        """Without `switches`, what the aids show cannot be turned off."""
        super().__init__()
        self._board, self._tasks, self._logger, self._aids = board, tasks, logger, aids
        self._subject: ShownPosition | None = None
        self._marks: list[Hint] = []
        self._pointed = self._chosen = ""
        self._noted: Position | None = None  # in which the advice was last put on the board
        self.entries: MenuEntries = lambda _move: {}
        self._dwell = QTimer(self, singleShot=True, interval=_DWELL_MS)
        self._dwell.timeout.connect(self._preview)
        board.move_pointed.connect(self.point)
        board.menu_requested.connect(self._open_menu)

        self.caption = label(role="hint", wrap=True)
        self.caption.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.advice: QCheckBox | None = None
        self.lines: QCheckBox | None = None
        self.why_not = None
        controls = row(spacing=14)
        if "board" in aids and switches:
            tip = self.tr("Show the advice on the board")
            self.advice = switch(self.tr("Advice"), self._draw, keys="Ctrl+B", tip=tip)
            controls.addWidget(self.advice)
        if "lines" in aids and switches:
            tip = self.tr("Play the expected line when you point at a move")
            self.lines = switch(self.tr("Lines"), lambda: self.point(""), keys="Ctrl+L", tip=tip)
            controls.addWidget(self.lines)
        controls.addStretch()
        if "why-not" in aids:
            tip = self.tr("See the best reply to the selected move, and where it leads")
            self.why_not = button("", lambda: self.explain(self._chosen), keys="Ctrl+Y", tip=tip)
            controls.addWidget(self.why_not)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.caption)
        layout.addLayout(controls)
        if not {"board", "lines", "why-not"}.intersection(aids):
            self.hide()
        self._enable()

    def consider(self, subject: ShownPosition | None, marks: Collection[Hint] = ()) -> None:
        """With None, nothing of any search is left on the board. `marks` are drawn regardless."""
        before, self._subject, self._marks = self._subject, subject, list(marks)
        if not (before and subject and before.position is subject.position):
            self._pointed = ""
            self._stop_preview()
        elif subject.lines and not before.lines:
            self._rest()
        self._draw()
        self._enable()

    def select(self, moves: Collection[str], point: bool = True) -> None:
        self._chosen = next(iter(moves)) if len(moves) == 1 else ""
        if point:
            self.point(self._chosen)
        self._enable()

    def _is_on(self, aid: Aid, switched: QCheckBox | None) -> bool:
        return switched.isChecked() if switched else aid in self._aids

    def _legal(self, move: str) -> bool:
        subject = self._subject
        if subject and not subject.analysis:
            return move == subject.played
        return bool(subject and move in subject.position.state.legal_moves())

    def _enable(self) -> None:
        if self.why_not:
            known = self._legal(self._chosen)
            self.why_not.setEnabled(known)
            self.why_not.setText(self.tr("Why not {0}?").format(self._chosen if known else "…"))

    def _note(self, aid: Aid, action: str, move: str | None = None) -> None:
        if subject := self._subject:
            self._logger.note(subject.match_id, subject.position.number, aid, action, move)

    def _draw(self) -> None:
        subject, hints = self._subject, []
        if subject and subject.analysis and self._is_on("board", self.advice):
            hints = hints_for(subject.analysis, subject.steering)
            if self._noted is not subject.position:
                self._noted = subject.position
                self._note("board", "shown")
        self._board.show_hints([*hints, *self._marks])

    def point(self, move: str) -> None:
        """The line plays once the pointer or the cursor has rested on a move. "" is for none."""
        if move != self._pointed or not move:
            self._pointed = move
            self._stop_preview()
            self._rest()

    def _rest(self) -> None:
        if self._pointed and self._is_on("lines", self.lines):
            self._dwell.start()

    def _stop_preview(self) -> None:
        self._dwell.stop()
        self._tasks.cancel(self, "line")
        self._board.show_line(())
        self.caption.clear()

    def _explaining(self, move: str) -> Callable[[IsCancelled], Explanation]:
        subject = self._subject
        assert subject
        return lambda stop: explain(
            subject.position.state, move, subject.settings, subject.seed, stop
        )

    def _preview(self) -> None:
        subject, move = self._subject, self._pointed
        if not (subject and subject.analysis and self._legal(move)):
            return
        # The tree need not hold the line of a move that the exact search has proven.
        decided = subject.analysis.of(move).proven in ("win", "loss")
        if subject.lines is None or (decided and not subject.plug_in):
            self._tasks.request(
                self,
                "line",
                self._explaining(move),
                lambda explanation: self._play(explanation.line, explanation),
            )
        elif subject.plug_in and subject.lines.get(move) == (move,):
            self.caption.setText(self.tr("The adviser gives no line after {0}.").format(move))
        elif move in subject.lines:
            self._play(subject.lines[move])

    def _play(self, line: tuple[str, ...], explanation: Explanation | None = None) -> None:
        assert self._subject
        position, frames = self._subject.position, []
        for move in line:
            position = position.play(move)
            frames.append(frame_of(position))
        self._board.show_line(frames)
        text = self.tr("Expected: {0}").format("  ".join(line))
        self.caption.setText(
            f"{verdict(explanation)} {text}" if explanation and explanation.proven else text
        )
        self._note("lines", "shown", line[0])

    def explain(self, move: str) -> None:
        if not (self.why_not and self._subject and self._legal(move)):
            return
        self.point("")
        subject = self._subject
        shown = subject.analysis.of(move) if subject.analysis else None
        dialog = WhyNotDialog(self, subject.position, move, shown, subject.plug_in)
        dialog.finished.connect(lambda: self._tasks.cancel(dialog, "why-not"))
        self._tasks.request(dialog, "why-not", self._explaining(move), dialog.show_explanation)
        self._note("why-not", "opened", move)
        dialog.open()

    def _open_menu(self, move: str, at: QPoint) -> None:
        if not self._legal(move):
            return
        entries = dict(self.entries(move)) if self.advice else {}
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in entries.items():
            action = menu.addAction(text)
            action.triggered.connect(lambda *_: self._note("board", "steered", move))
            action.triggered.connect(lambda *_, act=act: act())
        if self.why_not:
            action = menu.addAction(self.tr("Why not {0}?").format(move))
            action.triggered.connect(lambda: self.explain(move))
        if menu.isEmpty():
            menu.deleteLater()
        else:
            self.point("")
            menu.popup(at)
