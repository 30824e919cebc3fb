"""Crosses and noughts on slate."""

from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.paint import (
    ORIGIN,
    circle,
    faded,
    fill,
    polyline,
    rect,
    rounded,
    stroke,
    vertical,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import Style
from tandem.games._core import Cell, Piece

_COLOURS = (("#ffa08c", "#f0705f"), ("#9ad4ff", "#58a6ee"))


class TicTacToeStyle(Style):
    target_colour = faded(marks.ACCENT, 0.3)
    preview_opacity = 0.38
    mark_width = 0.11
    emblem: ClassVar[dict[Cell, Piece]] = {
        Cell(0, 0): Piece(0),
        Cell(1, 0): Piece(1),
        Cell(0, 1): Piece(1),
        Cell(1, 1): Piece(0),
    }

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        if piece.owner == 0:
            shape = polyline(QPointF(-0.22, -0.22), QPointF(0.22, 0.22))
            shape.addPath(polyline(QPointF(0.22, -0.22), QPointF(-0.22, 0.22)))
        else:
            shape = circle(ORIGIN, 0.25)
        stroke(painter, shape.translated(0, 0.02), faded("black", 0.3), self.mark_width)
        stroke(
            painter, shape, vertical(shape.boundingRect(), *_COLOURS[piece.owner]), self.mark_width
        )

    def draw_cells(self, painter: QPainter) -> None:
        for cell in self.layout.cells:
            area = rect(self.layout.cell(cell), 0.025)
            fill(painter, rounded(area.translated(0, 0.008), 0.1), faded("white", 0.07))
            fill(painter, rounded(area, 0.1), vertical(area, "#171b25", "#1c212d"))

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        super().draw_emblem_ground(painter, area)
        grid = polyline(QPointF(1, 0.15), QPointF(1, 1.85))
        grid.addPath(polyline(QPointF(0.15, 1), QPointF(1.85, 1)))
        stroke(painter, grid, "#566079", 0.05)

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        # A ring here would read as a nought.
        if not scene.diagram.lines:
            for cell in scene.last_cells:
                marks.box(canvas, self.layout.cell(cell), marks.AMBER, tint=0.05)
