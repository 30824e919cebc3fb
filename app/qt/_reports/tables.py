"""A report's tables. A model draws only the rows in sight, however many there are."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tandem.app.qt._common.theme import colour
from tandem.app.qt._common.widgets import on_enter
from tandem.studies._reporting import Table, TableCell

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_ROWS = 16  # before the table scrolls
_WIDEST = 430  # pixels of a column, before its text wraps
_INKS = {"good": "glow", "bad": "alarm", "fair": "amber", "muted": "muted", "plain": "text"}
_TILES = {"good": "accent", "fair": "amber", "bad": "line", "muted": "raised"}


class _ReportTableModel(QAbstractTableModel):
    def __init__(self, table: Table, parent: QTableView) -> None:
        super().__init__(parent)
        self._table, self.cells = table, table.cells

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.headings)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        figures = Qt.AlignmentFlag.AlignHCenter if self._table.grid else Qt.AlignmentFlag.AlignRight
        across = Qt.AlignmentFlag.AlignLeft if column < self._table.labels else figures
        return across | Qt.AlignmentFlag.AlignVCenter

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cell = self.cells[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return cell.text
        if role == Qt.ItemDataRole.ForegroundRole:
            return colour(_INKS[cell.tone])
        return (
            self._alignment(index.column()) if role == Qt.ItemDataRole.TextAlignmentRole else None
        )

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self._table.headings[section]
        return self._alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None


class _Tiles(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        model = index.model()
        assert isinstance(model, _ReportTableModel)
        cell = model.cells[index.row()][index.column()]
        if not cell.match_id:
            super().paint(painter, option, index)
            return
        lit = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        wash = QColor(colour(_TILES[cell.tone]))
        wash.setAlpha(160 if lit else 100)
        painter.setBrush(wash)
        painter.setPen(QPen(colour("text"), 1.5) if cell.marked else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(option.rect.adjusted(3, 3, -3, -3), 4, 4)
        painter.setPen(colour("text"))
        painter.drawText(option.rect, Qt.AlignmentFlag.AlignCenter, cell.text)
        painter.restore()


class TableView(QTableView):
    match_chosen = Signal(str, str)  # its id, and whose it is

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._model = _ReportTableModel(table, self)
        self.setModel(self._model)
        self.setAccessibleName(table.title)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        header, rows = self.horizontalHeader(), range(len(table.rows))
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        metrics, cells = self.fontMetrics(), self._model.cells
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 14)
        for column, heading in enumerate(table.headings):
            texts = sorted({heading, *(row[column].text for row in cells)}, key=len)[-20:]
            width = max(*map(metrics.horizontalAdvance, texts), 36) + 24
            self.setColumnWidth(column, min(width, _WIDEST))
        if any(self.columnWidth(column) == _WIDEST for column in range(len(table.headings))):
            for row in rows:
                self.setRowHeight(row, max(self.rowHeight(row), self.sizeHintForRow(row) + 8))
        height = sum(map(self.rowHeight, rows[:_MOST_ROWS]))
        self.setFixedHeight(header.sizeHint().height() + height + 14)
        self.setMaximumWidth(header.length() + 14)
        if table.grid:
            self.setItemDelegate(_Tiles(self))
            self.setMouseTracking(True)
        self.clicked.connect(self._choose)
        on_enter(self, lambda: self._choose(self.currentIndex()))

    def _choose(self, index: QModelIndex) -> None:
        row: list[TableCell] = self._model.cells[index.row()] if index.isValid() else []
        if row and (match_id := row[index.column()].match_id):
            self.match_chosen.emit(match_id, row[0].text)
