"""The editor's field for a file of positions: choosing or making one, and seeing its boards."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QSpinBox, QVBoxLayout, QWidget
from shiboken6 import isValid

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.form_dialog import FormDialog, choose_files
from tandem.app.qt._common.widgets import button, label, row
from tandem.games import TandemError
from tandem.studies._match import Position
from tandem.studies._play import DIFFICULTIES, PHASES, PuzzleRequest
from tandem.studies._sessions import Draft, DraftTable

_BOARD = 300


class PositionsField(QWidget):
    def __init__(
        self,
        table: DraftTable,
        draft: Draft,
        in_background: Callable[[Callable[[], Any], Callable[[Any], None]], None],
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        self._table, self._draft, self._changed = table, draft, changed
        self._in_background, self._positions = in_background, list[Position]()
        self.choose = button(self.tr("Choose a file…"), self._choose)
        self.make = button(self.tr("Make positions…"), self._ask_what_to_make)
        self.status, self.about = label(wrap=True), label(role="hint", wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.ids, self.board = QListWidget(), BoardView()
        self.ids.setAccessibleName(self.tr("Positions"))
        self.ids.setFixedSize(170, _BOARD)
        self.ids.currentRowChanged.connect(self._show_board)
        self.board.setFixedSize(_BOARD, _BOARD)
        self.board.set_interactive(False)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for line in (
            row(self.choose, self.make, self.status),
            row(self.ids, self.board, self.about, spacing=12),
        ):
            line.setStretch(2, 1)
            layout.addLayout(line)
        self._show_file()
        if table["rows"]:
            self._load(dict)

    def _choose(self) -> None:
        def chosen(paths: list[Path]) -> None:
            self._load(lambda: self._draft.positions_in(paths[0]))

        pattern, folder = self.tr("Positions (*.csv)"), str(self._draft.path.parent)
        choose_files(self, self.tr("Open"), pattern, "one", chosen, folder)

    def _ask_what_to_make(self) -> None:
        dialog = FormDialog(self, self.tr("Make positions"), self.tr("Make them"))
        count, sets = QSpinBox(minimum=1, maximum=100, value=20), QSpinBox(minimum=1, maximum=10)
        phase, difficulty = QComboBox(), QComboBox()
        for menu, words in ((phase, PHASES), (difficulty, DIFFICULTIES)):
            for word in (None, *words):
                menu.addItem(word or self.tr("any"), word)
        dialog.add(self.tr("Positions in each set"), count)
        dialog.add(self.tr("Matched sets"), sets)
        dialog.add(self.tr("Phase"), phase)
        dialog.add(self.tr("Difficulty"), difficulty)
        dialog.accepted.connect(
            lambda: self._make(
                PuzzleRequest(
                    count.value() * sets.value(),
                    sets.value(),
                    phase.currentData(),
                    difficulty.currentData(),
                )
            )
        )
        dialog.open()

    def _make(self, request: PuzzleRequest) -> None:
        draft = self._draft
        self.status.setText(self.tr("Making positions, which takes a few seconds for each…"))
        self._load(lambda: draft.positions_in(draft.make_positions(request)))

    def _load(self, keys: Callable[[], DraftTable]) -> None:
        draft, rows = self._draft, self._table["rows"]

        def read() -> tuple[DraftTable, list[Position]] | TandemError:
            try:
                new = keys()
                states = map(draft.state_of, new["rows"] if new else rows)
                return new, [Position.after(state.game, state.moves) for state in states]
            except TandemError as error:
                return error

        def show(result: tuple[DraftTable, list[Position]] | TandemError) -> None:
            if not isValid(self):  # another page was opened meanwhile
                return
            if isinstance(result, TandemError):
                self.status.setText(str(result))
                return
            new, self._positions = result
            self._table.update(new)
            self._show_file()
            if new:
                self._changed()

        self._in_background(read, show)

    def _show_file(self) -> None:
        rows, name = self._table["rows"], self._table["positions"]
        self.status.setText(self.tr("{0}: {1} positions").format(name, len(rows)) if rows else name)
        self.ids.clear()
        self.ids.addItems([f"{one['id']}  {one['set']}" for one in rows][: len(self._positions)])
        self.ids.setCurrentRow(0)
        for widget in (self.ids, self.board, self.about):
            widget.setVisible(bool(self._positions))

    def _show_board(self, index: int) -> None:
        if index < 0:
            return
        position, one = self._positions[index], self._table["rows"][index]
        self.board.show_position(*frame_of(position), animate=False)
        ticks = [Hint(move, 0, proven="win") for move in one["right"]]
        self.board.show_hints([*ticks, *(Hint(move, played=True) for move in one["choices"])])
        side = position.state.game.about.sides[position.state.to_move == "second"]
        right = self.tr("Right, with a tick: {0}").format(", ".join(one["right"]))
        answers = right if one["right"] else self.tr("The referee will work out the right moves.")
        self.about.setText(self.tr("{0} to move.\n{1}").format(side.capitalize(), answers))
