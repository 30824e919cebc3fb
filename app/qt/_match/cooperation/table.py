"""The table of the adviser's figures, a row for each legal move."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSignalBlocker,
    QSortFilterProxyModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tandem.app.qt._common.theme import SERIES, colour
from tandem.app.qt._match.cooperation.history import counts_simulations
from tandem.engine._mcts import UNSTEERED, Analysis, MoveStats, Steering
from tandem.games._core import Game
from tandem.games._language import numeral, tr
from tandem.games._reasons import written

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_SORT, _FILL = _Role.UserRole, _Role.UserRole + 1  # a row's move is what its first cell sorts by
_PINNED = 1000  # more than any Q
_TOP = QModelIndex()


class Column(IntEnum):
    MOVE, Q, MARGIN, SHARE, WINS, DRAWS, LOSSES, NOTE = range(8)


_DIGITS = 7, 8, 5, 7, 6, 6, 7, 6  # that each column has room for
_OPTIONAL = (Column.SHARE,), (Column.MARGIN,), (Column.WINS, Column.DRAWS, Column.LOSSES)


def compact(count: float) -> str:
    """A count in at most five characters or so."""
    if count >= 999_500:
        return tr("{0:.3g}M", "millions").format(count / 1e6)
    if count >= 1000:
        return tr("{0:.3g}k", "thousands").format(count / 1e3)
    return f"{count:.0f}"


class _AdviceModel(QAbstractTableModel):
    def __init__(self, parent: QTableView, game: Game) -> None:
        super().__init__(parent)
        self._game = game
        self.rows: list[dict[tuple[int, int], Any]] = []  # each cell's data, by column and role
        self.sorted_by = (int(Column.Q), Qt.SortOrder.DescendingOrder)
        self.simple = False
        self._font = QFont(parent.font())
        self.headings = (
            (tr("Move"), ""),
            ("Q", tr("Your expected score: 100% is a win, 50% a draw and 0% a loss")),
            ("±", tr("About how far Q may still move, in points")),
            (tr("Share"), tr("The share of all simulations that began with this move")),
            (tr("Wins"), tr("Simulations that you won, or are expected to win")),
            (tr("Draws"), tr("Simulations that were drawn, or are expected to be")),
            (tr("Losses"), tr("Simulations that you lost, or are expected to lose")),
            (tr("Note"), tr("Your steering, and what the adviser has proven")),
        )

    def fill(self, analysis: Analysis | None, steering: Steering, pens: Mapping[str, int]) -> None:
        rows = [self._row(analysis, s, steering, pens) for s in analysis.moves] if analysis else []
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows:
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(Column) - 1))

    def _row(
        self, analysis: Analysis, stats: MoveStats, steering: Steering, pens: Mapping[str, int]
    ) -> dict[tuple[int, int], Any]:
        move, q, share = stats.move, stats.q, analysis.share(stats)
        disabled, advised = move in steering.disabled, move == analysis.best
        note = self._note(stats, steering, move in analysis.too_close)
        value = "-" if q is None else tr("{0:.1f}%").format(q) if stats.showable else "?"
        value = tr("{0:.0f}%").format(q) if self.simple and stats.showable else value
        rank = (q or 0) + 1e-9 * advised if stats.showable else advised - 2.0
        margin = stats.margin if stats.showable else None
        cells: dict[Column, tuple[str, Any]] = {
            Column.MOVE: (written(self._game, move), move),
            Column.Q: (value, rank + _PINNED * (move in steering.prioritised)),
            Column.MARGIN: ("" if margin is None else numeral(margin, ".1f"), margin or 0.0),
            Column.SHARE: (tr("{0:.1f}%").format(100 * share), share),
            Column.WINS: (compact(stats.wins), stats.wins),
            Column.DRAWS: (compact(stats.draws), stats.draws),
            Column.LOSSES: (compact(stats.losses), stats.losses),
            Column.NOTE: (f"   {note.partition(', ')[0]}" if note else "", note),
        }
        font = QFont(self._font)
        font.setBold(advised and not disabled)
        font.setStrikeOut(disabled)
        ink = colour("faint" if disabled else "text")
        row: dict[tuple[int, int], Any] = {}
        for column, (text, key) in cells.items():
            row[column, _Role.DisplayRole], row[column, _SORT] = text, key
            row[column, _Role.ForegroundRole] = ink
            row[column, _Role.TextAlignmentRole] = _alignment(column)
            if column >= Column.WINS:
                row[column, _Role.ToolTipRole] = (
                    note if column == Column.NOTE else numeral(key, ",")
                )
        row[Column.MOVE, _Role.FontRole], row[Column.Q, _FILL] = font, rank
        row[Column.MARGIN, _Role.ForegroundRole] = colour("faint" if disabled else "muted")
        if value == "?":
            row[Column.Q, _Role.ToolTipRole] = tr("Too few simulations for a figure")
        row[Column.MOVE, _Role.DecorationRole] = QColor(
            SERIES[pens[move]] if move in pens else "#00000000"
        )
        row[Column.NOTE, _Role.ForegroundRole] = colour(
            "amber" if move in steering.prioritised else "muted"
        )
        return row

    def _note(self, stats: MoveStats, steering: Steering, close: bool) -> str:
        """The cell shows the first, and its tooltip all. The row's look shows the steering too."""
        notes = []
        if stats.proven == "win":
            text = tr("wins in ≤{0}") if stats.within else tr("proven win")
            notes.append(text.format(stats.within))
        elif stats.proven == "loss":
            text = tr("loses in ≤{0}") if stats.within else tr("proven loss")
            notes.append(text.format(stats.within))
        elif stats.proven == "draw":
            notes.append(tr("proven draw"))
        if stats.move in steering.disabled:
            notes.append(tr("disabled"))
        if stats.move in steering.prioritised:
            notes.append(tr("prioritised"))
        if close and stats.move not in steering.disabled:
            notes.append(tr("close call"))
        elif not stats.showable:
            notes.append(tr("few tries"))
        return ", ".join(notes)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        return self.rows[index.row()].get((index.column(), role)) if index.isValid() else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        text, tip = self.headings[section]
        text = tr("Score") if self.simple and section == Column.Q else text
        if section == self.sorted_by[0]:
            text += "↑" if self.sorted_by[1] == Qt.SortOrder.AscendingOrder else "↓"
        alignment = _alignment(section)
        known: dict[int, Any] = {_Role.DisplayRole: text, _Role.ToolTipRole: tip}
        return alignment if role == _Role.TextAlignmentRole else known.get(role)


_SHORT_MOVE, _LONGEST_MOVE = 3, 32  # letters
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _alignment(column: int) -> Qt.AlignmentFlag:
    return _LEFT if column in (Column.MOVE, Column.NOTE) else _RIGHT


class _QBar(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell = QRectF(option.rect)
        track = QRectF(cell.left() + 4, cell.bottom() - 5, cell.width() - 7, 3)
        painter.fillRect(track, colour("line"))
        track.setWidth(track.width() * max(index.data(_FILL), 0) / 100)
        disabled = index.data(_Role.ForegroundRole) == colour("faint")
        painter.fillRect(track, colour("faint" if disabled else "accent"))


class AdviceTable(QTableView):
    selected = Signal(list)
    pointed = Signal(str)  # the move under the mouse, or ""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.setAccessibleName(tr("The adviser's figures"))
        self._model = _AdviceModel(self, game)
        self._sorted = QSortFilterProxyModel(self)
        self._sorted.setSourceModel(self._model)
        self._sorted.setSortRole(_SORT)
        self._sorted.setDynamicSortFilter(False)
        self.setModel(self._sorted)
        self.setItemDelegateForColumn(Column.Q, _QBar(self))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.horizontalHeader().setSectionsClickable(True)
        self.horizontalHeader().sectionClicked.connect(self._sort_by)
        metrics = self.fontMetrics()
        self.setIconSize(metrics.size(0, "0").boundedTo(metrics.size(0, "0").transposed()))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 7)
        self.verticalHeader().setMinimumSectionSize(metrics.height())
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        self._counts = True  # whether the adviser counts simulations
        self._widths = [
            max(metrics.horizontalAdvance("0") * digits + 2, metrics.horizontalAdvance(heading) + 8)
            for digits, (heading, _) in zip(_DIGITS, self._model.headings, strict=True)
        ]
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width)
        self.setMouseTracking(True)
        self.entered.connect(lambda index: self.pointed.emit(index.siblingAtColumn(0).data(_SORT)))
        self.selectionModel().selectionChanged.connect(lambda: self.selected.emit(self.selection()))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.pointed.emit("")
        self.sort_again()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._choose_columns()

    def set_simple(self, simple: bool) -> None:
        self._model.simple = simple
        heading = self.fontMetrics().horizontalAdvance(tr("Score") + "↓0") + 2
        self.setColumnWidth(Column.Q, max(self._widths[Column.Q], heading * simple))
        self._model.sorted_by = (Column.Q, Qt.SortOrder.DescendingOrder)
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(Column) - 1)
        self._choose_columns()

    def _choose_columns(self) -> None:
        """Where there is too little room, the counts give way to the note."""
        metrics, notes = (
            self.fontMetrics(),
            (tr("loses in ≤{0}").format(99), tr("proven draw")),
        )
        room = self.viewport().width() - max(metrics.horizontalAdvance(f"     {n}") for n in notes)
        room -= self.columnWidth(Column.MOVE) + self.columnWidth(Column.Q)
        for group in _OPTIONAL:
            room -= sum(self._widths[column] for column in group)
            for column in group:
                self.setColumnHidden(column, self._model.simple or not self._counts or room < 0)

    def show_figures(
        self,
        analysis: Analysis | None,
        steering: Steering = UNSTEERED,
        pens: Mapping[str, int] | None = None,
    ) -> None:
        self._model.fill(analysis, steering, pens or {})
        if analysis:
            self._counts = counts_simulations(analysis)
            # A rule sheet's moves are long, as are those from one cell to another.
            names = (row[Column.MOVE, _Role.DisplayRole] for row in self._model.rows)
            metrics, longest = self.fontMetrics(), max(names, key=len)
            needed = metrics.horizontalAdvance(f"{longest[:_LONGEST_MOVE]}00000")
            if len(longest) > _SHORT_MOVE and needed > self.columnWidth(Column.MOVE):
                self.setColumnWidth(Column.MOVE, round(1.08 * needed))  # the advice is in bold
            self._choose_columns()

    def sort_unless_pointed_at(self) -> None:
        """Rows that move under the pointer would take a click that was meant for another."""
        if not self.underMouse():
            self.sort_again()

    def sort_again(self) -> None:
        self._sorted.sort(*self._model.sorted_by)
        if not self.selectionModel().hasSelection():  # the keyboard starts from the top row
            top, scrolled = self._sorted.index(0, 0), self.verticalScrollBar().value()
            self.selectionModel().setCurrentIndex(top, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.verticalScrollBar().setValue(scrolled)

    def _sort_by(self, column: int) -> None:
        """Numbers begin with the largest, and a second click turns the order round."""
        first, second = Qt.SortOrder.DescendingOrder, Qt.SortOrder.AscendingOrder
        if column == Column.MOVE:
            first, second = second, first
        again = self._model.sorted_by == (column, first)
        self._model.sorted_by = (column, second if again else first)
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(Column) - 1)
        self.sort_again()

    def moves(self) -> list[str]:
        """In the order shown."""
        return [self._sorted.index(row, 0).data(_SORT) for row in range(self._sorted.rowCount())]

    def selection(self) -> list[str]:
        return [index.data(_SORT) for index in self.selectionModel().selectedRows()]

    def select(self, moves: list[str]) -> None:
        if set(moves) == set(self.selection()):
            return
        flags = QItemSelectionModel.SelectionFlag
        rows = [self._sorted.index(r, 0) for r, move in enumerate(self.moves()) if move in moves]
        selection = QItemSelection()
        for index in rows:
            selection.select(index, index)
        with QSignalBlocker(self):
            self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
            if rows:
                self.selectionModel().setCurrentIndex(rows[0], flags.NoUpdate)
