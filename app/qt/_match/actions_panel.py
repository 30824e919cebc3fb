"""The Actions window: the legal moves, and the moves so far."""

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFrame,
    QHeaderView,
    QListView,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from tandem.app.qt._common.theme import colour
from tandem.app.qt._common.widgets import button, confirm, label, on_enter
from tandem.games._gdl import naturally
from tandem.studies._match import MatchSetup
from tandem.studies._play import Snapshot, transcript


class ActionsPanel(QFrame):
    selected = Signal(list)
    chosen = Signal(str)
    resigned = Signal()
    take_back_requested = Signal()
    held = Signal(bool)

    def __init__(self, setup: MatchSetup, free: bool) -> None:
        super().__init__()
        self._setup, self._moves = setup, list[str]()
        self.setProperty("role", "panel")
        self._offered: tuple[int, list[str]] = (0, [])  # the move's number, and the choices
        self._accepting = False
        self._verb = self.tr("Play")

        self.legal = QListWidget()
        self.legal.setProperty("role", "chips")
        self.legal.setAccessibleName(self.tr("Legal moves"))
        self.legal.setFlow(QListView.Flow.LeftToRight)
        self.legal.setWrapping(True)
        self.legal.setResizeMode(QListView.ResizeMode.Adjust)
        self.legal.setSpacing(2)
        self.legal.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.legal.itemSelectionChanged.connect(lambda: self.selected.emit(self._selection()))
        self.legal.doubleClicked.connect(self._play)
        on_enter(self.legal, self._play)
        self.play = button(self.tr("Play"), self._play, role="primary")

        self.history = QTreeWidget()
        self.history.setAccessibleName(self.tr("Moves so far"))
        self.history.setColumnCount(3)
        self.history.setHeaderHidden(True)
        self.history.header().setStretchLastSection(False)
        self.history.setRootIsDecorated(False)
        self.history.setUniformRowHeights(True)
        self.history.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.history.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.resign = button(self.tr("Resign"), self._ask_to_resign)
        self.take_back = button(self.tr("Take back"), self.take_back_requested.emit, keys="Ctrl+Z")
        self.copy = button(self.tr("Copy the moves"), self._copy, keys="Ctrl+Shift+C")
        self.pause = button(
            self.tr("Pause"), lambda: self.held.emit(self.pause.isChecked()), keys="Ctrl+P"
        )
        self.pause.setCheckable(True)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(8)
        if setup.human_sides:
            limited = setup.support.control == "narrowed" or (setup.trial and setup.trial.choices)
            heading = self.tr("Moves on offer") if limited else self.tr("Legal moves")
            layout.addWidget(label(heading, "heading"))
            layout.addWidget(self.legal, 1)
            layout.addWidget(self.play)
            layout.addSpacing(8)
        layout.addWidget(label(self.tr("Moves so far"), "heading"))
        layout.addWidget(self.history, 1)
        if "take-back" in setup.support.aids and setup.human_sides:
            layout.addWidget(self.take_back)
        if free:
            layout.addWidget(self.copy)
        if not setup.human_sides:
            layout.addWidget(self.pause)
        elif setup.support.resign and not setup.trial:
            layout.addWidget(self.resign)
        self.setFocusProxy(self.legal if setup.human_sides else self.pause)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 27)

    def show_snapshot(self, snapshot: Snapshot, accepting: bool) -> None:
        position = snapshot.position
        if position is None:
            return
        self._accepting = accepting
        self._verb = self.tr("Choose") if snapshot.wants_first_choice else self.tr("Play")
        self._offer(position.number, list(snapshot.playable))
        for number in range(self.history.topLevelItemCount(), len(position.plies)):
            ply = position.plies[number]
            yours = ply.side == snapshot.setup.person
            who = self.tr("You") if yours else self.tr("Opponent")
            if len(self._setup.human_sides) != 1 or self._setup.trial:
                who = self._setup.game.about.sides[ply.side == "second"].capitalize()
            item = QTreeWidgetItem(self.history, [str(number + 1), who, ply.move])
            item.setTextAlignment(0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(0, colour("muted"))
            item.setForeground(1, colour("accent" if yours else "muted"))
            item.setSizeHint(1, QSize(self.fontMetrics().horizontalAdvance(who) + 16, 22))
            self.history.scrollToBottom()
        self.resign.setEnabled(not (snapshot.ending or snapshot.unsaved or snapshot.failure))
        self._moves = position.moves
        possible = position.taken_back(self._setup.human_sides) is not None
        self.take_back.setEnabled(possible and not (snapshot.unsaved or snapshot.failure))
        self.pause.setEnabled(not snapshot.ending)
        self._update_play()

    def _copy(self) -> None:
        QApplication.clipboard().setText(transcript(self._setup.game, self._moves))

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
        width = max(map(metrics.horizontalAdvance, moves), default=0) + 18
        with QSignalBlocker(self.legal):
            self.legal.clear()
            for move in moves:
                item = QListWidgetItem(move, self.legal)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setSizeHint(QSize(max(width, 34), metrics.height() + 12))
            self.legal.setCurrentRow(0, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _selection(self) -> list[str]:
        return [item.text() for item in self.legal.selectedItems()]

    def _update_play(self) -> None:
        moves = self._selection()
        self.play.setEnabled(self._accepting and len(moves) == 1)
        self.play.setText(f"{self._verb} {moves[0]}" if len(moves) == 1 else self._verb)

    def _play(self) -> None:
        if self.play.isEnabled():
            self.chosen.emit(self._selection()[0])

    def _ask_to_resign(self) -> None:
        question = self.tr("Resign this match? It will count as a loss.")
        confirm(self, question, self.tr("Resign"), self.resigned.emit)
