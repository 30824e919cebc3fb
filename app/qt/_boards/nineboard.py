"""Nine small boards, with those that are open to the mover lit."""

from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.layout import NineBoardLayout, Spot
from tandem.app.qt._boards.paint import (
    centre,
    ease,
    faded,
    fill,
    polyline,
    rect,
    rounded,
    slab,
    stroke,
    vertical,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.tictactoe import TicTacToeStyle
from tandem.games._core import Cell, Diagram, Piece

_BOARD = Spot(0, 0, 3, 3)


class NineBoardStyle(TicTacToeStyle):
    layout_type = NineBoardLayout
    target_colour = faded(marks.ACCENT, 0.45)
    mark_width = 0.125
    emblem_cells = 3
    emblem: ClassVar[dict[Cell, Piece]] = {
        Cell(0, 0): Piece(1),
        Cell(1, 1): Piece(0),
        Cell(0, 2): Piece(0),
        Cell(2, 2): Piece(1),
    }

    def draw_cells(self, painter: QPainter) -> None:
        for board in {self.layout.block_of(cell) for cell in self.layout.cells}:
            _small_board(painter, board, "#171b25", "#1b202c", "#333b4e")

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        slab(painter, area, 0.2 * area.width(), *self.frame_colours)
        for cell in self.layout.cells:
            tile = rounded(rect(Spot(cell.column + 0.5, cell.row + 0.5), 0.05), 0.2)
            fill(painter, tile, marks.ACCENT if cell == (2, 0) else "#171b25")

    def draw_board(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        super().draw_board(canvas, scene, progress)
        lit = self._open_boards(scene.diagram)
        were_lit = self._open_boards(scene.before) if scene.before else lit
        t = ease(progress)
        for board in lit | were_lit:
            if opacity := t * (board in lit) + (1 - t) * (board in were_lit):
                canvas.stamp("lit", _lit_board, centre(board), rect(_BOARD, -0.12), opacity=opacity)

    def _open_boards(self, diagram: Diagram) -> set[Spot]:
        return {self.layout.block_of(cells[0]) for cells in diagram.moves.values()}


def _small_board(painter: QPainter, board: Spot, top: str, bottom: str, lines: str) -> None:
    area = rect(board)
    fill(painter, rounded(area, 0.18), vertical(area, top, bottom))
    for offset in (-0.5, 0.5):
        grid = polyline(QPointF(offset, -1.34), QPointF(offset, 1.34))
        grid.addPath(polyline(QPointF(-1.34, offset), QPointF(1.34, offset)))
        stroke(painter, grid.translated(centre(board)), lines, 0.028)


def _lit_board(painter: QPainter) -> None:
    edge = rounded(rect(_BOARD), 0.18)
    for width in (0.2, 0.14, 0.09):
        stroke(painter, edge, faded(marks.ACCENT, 0.08), width)
    _small_board(painter, _BOARD, "#27454c", "#213941", "#44706f")
    stroke(painter, edge, marks.ACCENT, 0.035)
