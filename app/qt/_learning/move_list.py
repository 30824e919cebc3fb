"""A game's moves, a row for each, to click on."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tandem.app.qt._common.theme import colour
from tandem.games._language import tr


class Row(NamedTuple):
    who: str
    move: str
    note: str = ""
    ink: str = "muted"  # of the note
    own: bool = False


class MoveList(QTreeWidget):
    chosen = Signal(int)  # a row, from 0

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Row] = ()
        self.setAccessibleName(tr("Moves so far"))
        self.setColumnCount(4)
        self.setHeaderHidden(True)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(8)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.itemSelectionChanged.connect(self._choose)

    def show_rows(self, rows: Sequence[Row]) -> None:
        before, self._rows = self._rows, rows
        with QSignalBlocker(self):
            for _ in before[len(rows) :]:
                self.takeTopLevelItem(len(rows))
            for index, one in enumerate(rows):
                if index >= len(before) or before[index] != one:
                    self._fill(self.topLevelItem(index) or QTreeWidgetItem(self), index, one)

    def _fill(self, item: QTreeWidgetItem, index: int, one: Row) -> None:
        inks = "muted", "accent" if one.own else "muted", "text", one.ink
        for place, text in enumerate([str(index + 1), one.who, one.move, one.note]):
            item.setText(place, text)
            item.setForeground(place, colour(inks[place]))
            item.setSizeHint(place, QSize(self.fontMetrics().horizontalAdvance(text) + 12, 22))
        item.setTextAlignment(0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def mark(self, index: int | None) -> None:
        with QSignalBlocker(self):
            self.clearSelection()
            if index is not None and (item := self.topLevelItem(index)):
                self.setCurrentItem(item)

    def _choose(self) -> None:
        for item in self.selectedItems():
            self.chosen.emit(self.indexOfTopLevelItem(item))
