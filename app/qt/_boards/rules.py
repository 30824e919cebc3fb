"""A game's rules, in words and diagrams."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from tandem.app.qt._boards.view import BoardView
from tandem.app.qt._common.widgets import column, holder, label, row
from tandem.games._core import Entry, illustrations
from tandem.games._language import tr
from tandem.games._reasons import Reason

_DIAGRAM = 190


def diagrams_of(about: Entry) -> QWidget:
    parts = []
    for picture in illustrations(about):
        board, caption = BoardView(), label(picture.caption, "hint", wrap=True)
        board.show_position(picture.diagram)
        board.show_reasons([Reason("", picture.caption, picture.marked, tone="good")])
        board.set_interactive(False)
        board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        board.setAccessibleDescription(picture.caption)
        board.setFixedSize(_DIAGRAM, _DIAGRAM)
        caption.setFixedWidth(_DIAGRAM)
        parts.append(column(board, caption, None))
    return holder(row(*parts, spacing=12))


class RulesView(QWidget):
    def __init__(self, about: Entry | None = None) -> None:
        super().__init__()
        self.text, self._diagrams = QTextBrowser(), QWidget()
        self.text.setAccessibleName(tr("Rules"))
        self.text.document().setIndentWidth(22)
        self.text.document().setDocumentMargin(0)
        self._layout = row(self.text, self._diagrams, spacing=18)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        self.setMinimumHeight(_DIAGRAM // 2)  # on a small screen, the diagrams give way
        if about:
            self.show_rules(about)

    def show_rules(self, about: Entry) -> None:
        self.text.setMarkdown(about.local_rules)
        spacing = QTextBlockFormat()
        spacing.setLineHeight(120, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor = QTextCursor(self.text.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
        old, self._diagrams = self._diagrams, diagrams_of(about)
        self._layout.replaceWidget(old, self._diagrams)
        old.hide()
        old.deleteLater()
