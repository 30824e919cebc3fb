"""What the screens that look back on play have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tandem.app.qt._boards import BoardView
from tandem.app.qt._boards.keys import keys_button
from tandem.app.qt._common.widgets import button, card, label, row
from tandem.games._language import tr


class Screen(QWidget):
    closed = Signal()

    def __init__(self, title: str, hint: str) -> None:
        super().__init__()
        self.hint = label(hint, "hint")
        self.hint.setMinimumWidth(1)
        self.done = button(tr("Back"), self.closed.emit, keys="Alt+Left")
        self.tools = row()
        titles = row(label(title, "title"), self.hint, spacing=14)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 8, 10, 10)
        self.body.addLayout(row(titles, None, self.tools, keys_button(self), self.done))

    def beside_board(
        self, board: BoardView, under: QWidget, moves: QWidget | None = None
    ) -> QVBoxLayout:
        """Lay out the board and any list of moves, and return the column beside them."""
        left, layout = card()
        layout.setContentsMargins(14, 12, 14, 10)
        layout.addWidget(board, 1)
        layout.addWidget(under)
        columns = QHBoxLayout()
        columns.setSpacing(10)
        columns.addWidget(left, 6)
        if moves:
            middle, layout = card()
            layout.setContentsMargins(8, 12, 6, 12)
            layout.addWidget(moves)
            middle.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 31)
            columns.addWidget(middle)
        right, side = card()
        side.setContentsMargins(16, 12, 16, 12)
        columns.addWidget(right, 5)
        self.body.addLayout(columns, 1)
        return side
