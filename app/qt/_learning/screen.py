"""What the screens that look back on play have in common."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tandem.app.qt._boards.keys import keys_button
from tandem.app.qt._common.widgets import button, card, label, row
from tandem.app.qt._learning.position import PositionView


class Screen(QWidget):
    closed = Signal()

    def __init__(self, title: str, hint: str) -> None:
        super().__init__()
        self.hint = label(hint, "hint")
        self.done = button(self.tr("Back"), self.closed.emit, keys="Alt+Left")
        self.tools = row()
        titles = row(label(title, "title"), self.hint, spacing=14)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 8, 10, 10)
        self.body.addLayout(row(titles, None, self.tools, keys_button(self), self.done))

    def beside_board(self, view: PositionView) -> QVBoxLayout:
        """Lay out the board, and return the column beside it."""
        left, layout = card()
        layout.setContentsMargins(14, 12, 14, 10)
        layout.addWidget(view.board, 1)
        layout.addWidget(view.overlay)
        right, side = card()
        columns = QHBoxLayout()
        columns.setSpacing(10)
        columns.addWidget(left, 6)
        columns.addWidget(right, 5)
        self.body.addLayout(columns, 1)
        return side
