"""The Actions window: the legal moves, and the moves so far."""

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QListView,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
)

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, confirm, label, letter_width, on_enter, row
from tandem.app.qt._learning.move_list import MoveList, Row
from tandem.app.qt._learning.records import record_buttons
from tandem.games._gdl import naturally
from tandem.games._language import tr
from tandem.games._reasons import written
from tandem.studies._match import MatchSetup, Ply, Position
from tandem.studies._play import Snapshot


class ActionsPanel(QFrame):
    selected = Signal(list)
    chosen = Signal(str)
    resigned = Signal()
    take_back_requested = Signal()
    held = Signal(bool)
    analysis_requested = Signal(object, int)  # the Position, and how many of its moves to show

    def __init__(self, setup: MatchSetup, tasks: TaskQueue, free: bool, counts: bool) -> None:
        """`counts` is False for a study's training."""
        super().__init__()
        self._setup, self._free, self._counts = setup, free, counts
        self._position: Position | None = None
        self.setProperty("role", "panel")
        self._offered: tuple[int, list[str]] = (0, [])  # the move's number, and the choices
        self._accepting = False
        self._verb = tr("Play")

        self.legal = QListWidget()
        self.legal.setProperty("role", "chips")
        self.legal.setAccessibleName(tr("Legal moves"))
        self.legal.setFlow(QListView.Flow.LeftToRight)
        self.legal.setWrapping(True)
        self.legal.setResizeMode(QListView.ResizeMode.Adjust)
        self.legal.setSpacing(2)
        self.legal.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.legal.itemSelectionChanged.connect(lambda: self.selected.emit(self._selection()))
        self.legal.doubleClicked.connect(self._play)
        on_enter(self.legal, self._play)
        self.play = button(tr("Play"), self._play, role="primary")

        self.history = MoveList()
        self.history.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.history.clicked.connect(lambda index: self._analyse(index.row() + 1))
        on_enter(self.history, lambda: self._analyse(self.history.currentIndex().row() + 1))
        self.analyse = button(tr("Try variations"), self._analyse, keys="Ctrl+Shift+V")
        self.resign = button(tr("Resign"), self._ask_to_resign)
        self.take_back = button(tr("Take back"), self.take_back_requested.emit, keys="Ctrl+Z")
        self.copy, self.save = record_buttons(self, tasks, lambda: self._position)
        self.pause = button(
            tr("Pause"), lambda: self.held.emit(self.pause.isChecked()), keys="Ctrl+P"
        )
        self.pause.setCheckable(True)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(8)
        if setup.human_sides:
            limited = setup.support.control == "narrowed" or (setup.trial and setup.trial.choices)
            heading = tr("Moves on offer") if limited else tr("Legal moves")
            layout.addWidget(label(heading, "heading"))
            layout.addWidget(self.legal, 1)
            layout.addWidget(self.play)
            layout.addSpacing(8)
        layout.addWidget(label(tr("Moves so far"), "heading"))
        layout.addWidget(self.history, 1)
        if "take-back" in setup.support.aids and setup.human_sides:
            layout.addWidget(self.take_back)
        if free:
            layout.addWidget(self.analyse)
            layout.addLayout(row(self.copy, self.save))
        if not setup.human_sides:
            layout.addWidget(self.pause)
        elif setup.support.resign and not setup.trial:
            layout.addWidget(self.resign)
        self.setFocusProxy(self.legal if setup.human_sides else self.pause)
        usual = letter_width(self) * 27
        self.setMinimumWidth(max(usual, layout.minimumSize().width()) if free else usual)

    def show_snapshot(self, snapshot: Snapshot, accepting: bool) -> None:
        position = snapshot.position
        if position is None:
            return
        self._accepting = accepting
        self._verb = tr("Choose") if snapshot.wants_first_choice else tr("Play")
        self._offer(position.number, list(snapshot.playable))
        if position is not self._position:
            self._position = position
            self.history.show_rows(
                [self._row(snapshot, *one) for one in enumerate(position.plies, 1)]
            )
            self.history.scrollToBottom()
        # The analysis board has an adviser, so an unassisted match must be over first.
        unassisted = len(self._setup.human_sides) == 1 and not self._setup.adviser
        self.analyse.setEnabled(self._free and (snapshot.over or not unassisted))
        tip = tr("Click a move to try variations from there")
        self.history.setToolTip(tip if self.analyse.isEnabled() else "")
        self.resign.setEnabled(not (snapshot.ending or snapshot.unsaved or snapshot.failure))
        possible = position.taken_back(self._setup.human_sides) is not None
        self.take_back.setEnabled(possible and not (snapshot.unsaved or snapshot.failure))
        self.pause.setEnabled(not snapshot.ending)
        self._update_play()

    def _row(self, snapshot: Snapshot, number: int, ply: Ply) -> Row:
        yours = ply.side == self._setup.person
        who = tr("You") if yours else tr("Opponent")
        if len(self._setup.human_sides) != 1 or self._setup.trial:
            who = self._setup.game.about.local_sides[ply.side == "second"].capitalize()
        verdict = snapshot.verdicts.get(number)
        return Row(
            who,
            written(self._setup.game, ply.move),
            tr("{0:.0f}%").format(verdict.q) if verdict and verdict.q is not None else "",
            own=yours,
        )

    def _analyse(self, moves: int | None = None) -> None:
        if self._position and self.analyse.isEnabled():
            shown = len(self._position.plies) if moves is None else moves
            self.analysis_requested.emit(self._position, shown)

    def select(self, moves: list[str]) -> None:
        if set(moves) != set(self._selection()):
            with QSignalBlocker(self.legal):
                for index, move in enumerate(self._offered[1]):
                    self.legal.item(index).setSelected(move in moves)
                    if moves == [move]:
                        self.legal.setCurrentRow(index, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._update_play()

    def _offer(self, number: int, moves: list[str]) -> None:
        moves = sorted(moves, key=naturally)
        if (number, moves) == self._offered:
            return
        self._offered = number, moves
        metrics = self.fontMetrics()
        names = [written(self._setup.game, move) for move in moves]
        width = max(map(metrics.horizontalAdvance, names), default=0) + 18
        with QSignalBlocker(self.legal):
            self.legal.clear()
            for name in names:
                item = QListWidgetItem(name, self.legal)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setSizeHint(QSize(max(width, 34), metrics.height() + 12))
            self.legal.setCurrentRow(0, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _selection(self) -> list[str]:
        return [self._offered[1][self.legal.row(item)] for item in self.legal.selectedItems()]

    def _update_play(self) -> None:
        moves = self._selection()
        self.play.setEnabled(self._accepting and len(moves) == 1)
        names = [written(self._setup.game, move) for move in moves if len(moves) == 1]
        self.play.setText(" ".join([self._verb, *names]))

    def _play(self) -> None:
        if self.play.isEnabled():
            self.chosen.emit(self._selection()[0])

    def _ask_to_resign(self) -> None:
        question = tr("Resign this match? It will count as a loss.")
        if not self._counts:
            question = tr("Resign this match? It is for practice, and does not count.")
        elif len(self._setup.human_sides) > 1 and self._position:
            side = self._setup.game.about.local_sides[self._position.state.to_move == "second"]
            question = tr("Resign this match for {0}?").format(side)
        confirm(self, question, tr("Resign"), self.resigned.emit)
