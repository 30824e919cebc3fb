"""The facts of a position that no grid shows."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat
from PySide6.QtWidgets import QTextBrowser, QWidget

from tandem.app.qt._common.theme import colour
from tandem.games._language import tr

_LINES_UNDER_A_GRID = 2
_LONG = 3  # facts of one relation


class FactsView(QTextBrowser):
    """What has changed since the position before is in the colour of the last move."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(tr("Facts of the position"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._shown: Sequence[str] = ()
        self.hide()

    @property
    def strip_height(self) -> int:
        return _LINES_UNDER_A_GRID * (self.fontMetrics().lineSpacing() + 4) + 12

    def show_facts(self, lines: Sequence[str], spacing: int) -> None:
        if lines == self._shown:
            return
        earlier = {(name, part) for name, parts in map(_split, self._shown) for part in parts}
        scroll = self.verticalScrollBar().value()
        self.clear()
        cursor, block = self.textCursor(), QTextBlockFormat()
        block.setBottomMargin(spacing)
        heading, plain, new = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        heading.setFontWeight(QFont.Weight.DemiBold)
        heading.setForeground(colour("muted"))
        new.setForeground(colour("amber"))
        for number, (name, parts) in enumerate(sorted(map(_split, lines), key=_length)):
            if number:
                cursor.insertBlock()
            cursor.setBlockFormat(block)
            cursor.insertText(f"{name.replace('_', ' ')}   ", heading)
            for place, part in enumerate(parts):
                cursor.insertText("  ·  " * bool(place), heading)
                changed = self._shown and (name, part) not in earlier
                cursor.insertText(
                    part.replace(" ", "\N{NO-BREAK SPACE}"), new if changed else plain
                )
        self.verticalScrollBar().setValue(scroll)
        self._shown = lines


def _split(line: str) -> tuple[str, list[str]]:
    name, _, rest = line.partition(": ")
    return name, rest.split(", ")


def _length(relation: tuple[str, list[str]]) -> bool:
    """Long lists go last, where they push nothing out of view."""
    return len(relation[1]) > _LONG
