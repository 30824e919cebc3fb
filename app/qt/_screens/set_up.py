"""Setting up a position by clicking on a board."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from tandem.app.qt._boards import BoardView
from tandem.app.qt._common.widgets import Aside, Segments, button, column, label, row
from tandem.games import IllegalMoveError, State
from tandem.games._core import Cell, Piece, arrange, detail_of, diagram, has_pips
from tandem.games._language import tr, tr_error


class SetUpPanel(Aside):
    finished = Signal(object)  # the State, or None if it was given up

    def __init__(self, board: BoardView, start: State) -> None:
        super().__init__()
        self._board, self._start, self._shown = board, start, diagram(start)
        sides = {
            owner: name.capitalize() for owner, name in enumerate(start.game.about.local_sides)
        }
        self.piece = Segments(tr("A click puts"), sides, 0)
        self.pips = Segments(tr("Pips"), {pips: str(pips) for pips in range(1, 7)}, 1)
        self.mover = Segments(tr("To move"), sides, 0)
        self.detail = QLineEdit()
        self.detail.setAccessibleName(tr("The next move is"))
        self.complaint = label(role="complaint", wrap=True)
        self.reset = button(tr("Opening position"), lambda: self.begin(start))
        self.cancel = button(tr("Cancel"), lambda: self.finished.emit(None), keys="Esc")
        self.done = button(tr("Analyse it"), self._finish, role="primary")
        help_ = tr("Click a cell to put a piece there. Click it again to take it away.")
        layout = column(label(tr("Set up a position"), "title"), label(help_, wrap=True), spacing=8)
        dice, details = has_pips(start.game), bool(detail_of(start))
        for field in (self.piece, *[self.pips] * dice, self.mover, *[self.detail] * details):
            layout.addWidget(label(field.accessibleName(), "hint"))
            layout.addWidget(field)
        layout.addWidget(self.complaint)
        layout.addStretch()
        layout.addLayout(row(self.reset, None, self.cancel, self.done))
        self.setLayout(layout)
        self.setFocusProxy(self.done)
        board.cell_clicked.connect(self._put)

    def begin(self, state: State) -> None:
        self._shown = replace(diagram(state), moves={}, lines=(), over=False)
        self.mover.buttons[self._shown.mover].setChecked(True)
        self.detail.setText(detail_of(state))
        self.complaint.clear()
        self._board.set_interactive(False)
        self._board.show_position(self._shown)
        self.set_open(True)

    def _put(self, cell: Cell) -> None:
        if self.isHidden():
            return
        piece, pieces = (
            Piece(self.piece.value, self.pips.value * has_pips(self._start.game)),
            dict(self._shown.pieces),
        )
        if pieces.pop(cell, None) != piece:
            pieces[cell] = piece
        self._shown = replace(self._shown, pieces=pieces)
        self._board.show_position(self._shown)
        self.complaint.clear()

    def _finish(self) -> None:
        detail = " ".join(self.detail.text().lower().split())
        errors = []
        for mover in (self.mover.value, 1 - self.mover.value):  # the pieces may settle that
            try:
                self.finished.emit(arrange(self._start.game, self._shown.pieces, mover, detail))
                return
            except IllegalMoveError as error:
                errors.append(tr_error(error))
        self.complaint.setText(f"{errors[0][0].upper()}{errors[0][1:]}.")
