"""The list of shortcuts. It is read off the screen, so it names nothing that is switched off."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QGridLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._boards import BoardView
from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import tr

_ROWS = 14


def keys_button(screen: QWidget) -> QPushButton:
    text = tr("Keys")
    return button(text, lambda: KeysDialog(screen).open(), keys="F2")


class KeysDialog(QDialog):
    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Keys"))
        self.keys = {
            tr("Tab"): tr("Go to the next control"),
            tr("Arrows"): tr("Move within it"),
            tr("Enter"): tr("Choose or play"),
        }
        boards = screen.findChildren(BoardView)
        if any(one.isVisible() and one.focusPolicy() != Qt.FocusPolicy.NoFocus for one in boards):
            self.keys[tr("Ctrl+click")] = tr("Select a move without playing it")
            self.keys[tr("Escape")] = tr("Undo a half-made choice, or leave a line")
            self.keys[tr("Shift+F10")] = tr("The menu of the move under the cursor")
        for shortcut in screen.findChildren(QShortcut):
            owner = shortcut.parent()
            text = owner.text() if isinstance(owner, QAbstractButton) else shortcut.whatsThis()
            if text and isinstance(owner, QWidget) and owner.isVisible():
                self.keys[shortcut.key().toString(QKeySequence.SequenceFormat.NativeText)] = text
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        for index, (keys, text) in enumerate(self.keys.items()):
            column, line = divmod(index, _ROWS)
            grid.addWidget(label(keys, "heading"), line, 2 * column)
            grid.addWidget(label(text), line, 2 * column + 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(22, 18, 22, 14)
        layout.setSpacing(12)
        layout.addWidget(label(tr("Keys"), "title"))
        layout.addLayout(grid)
        layout.addLayout(row(None, button(tr("Close"), self.close)))
