"""Two-sided discs on green baize."""

from math import cos, pi, sin
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.paint import (
    circle,
    counter,
    ease,
    faded,
    fill,
    polyline,
    radial,
    rounded,
    scaled,
    slab,
    stroke,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import BLACK, WHITE, Style
from tandem.games._core import Cell, Piece

_BAIZE = ("#2f8560", "#1f6247")
_RULING = "#164733"


class ReversiStyle(Style):
    frame_colours = ("#43322a", "#2d211c")
    label_colour = "#c8b39c"
    target_colour = faded("#d9fff0", 0.55)
    emblem: ClassVar[dict[Cell, Piece]] = {
        Cell(0, 0): Piece(1),
        Cell(1, 0): Piece(0),
        Cell(0, 1): Piece(0),
        Cell(1, 1): Piece(1),
    }

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        counter(painter, 0.395, *(BLACK, WHITE)[piece.owner])

    def draw_cells(self, painter: QPainter) -> None:
        width, height = self.layout.width, self.layout.height
        cloth = rounded(QRectF(0, 0, width, height), 0.06)
        stroke(painter, cloth, "#19120f", 0.09)
        light = QPointF(0.45 * width, 0.38 * height)
        fill(painter, cloth, radial(light, 0.8 * width, (0, _BAIZE[0]), (1, _BAIZE[1])))
        for x in range(1, self.layout.columns):
            stroke(painter, polyline(QPointF(x, 0), QPointF(x, height)), _RULING, 0.022)
        for y in range(1, self.layout.rows):
            stroke(painter, polyline(QPointF(0, y), QPointF(width, y)), _RULING, 0.022)
        for across in (2, width - 2):
            for down in (2, height - 2):
                fill(painter, circle(QPointF(across, down), 0.06), _RULING)

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        slab(painter, area, 0.2 * area.width(), *_BAIZE)

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        flipped = scene.replaced if progress < 1 else {}
        for cell, piece in scene.diagram.pieces.items():
            if cell in flipped:
                t = ease((progress - _delay(cell, scene.last_cells)) / 0.7)
                lift = 1 + 0.14 * sin(pi * t)
                warp = QTransform.fromScale(lift * max(abs(cos(pi * t)), 0.06), lift)
                self.put(canvas, piece if t > 0.5 else flipped[cell], self.at(cell), 1, warp)
            elif scene.before and cell not in scene.before.pieces:
                t = ease(3 * progress)
                self.put(canvas, piece, self.at(cell), t, scaled(1.2 - 0.2 * t))
            else:
                self.put(canvas, piece, self.at(cell))

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        super().draw_last_turn(canvas, scene)
        for cell in scene.replaced:
            marks.ring(canvas, self.at(cell), 0.06, faded(marks.AMBER, 0.8))


def _delay(cell: Cell, placed: tuple[Cell, ...]) -> float:
    """The flips ripple outwards from the new disc."""
    steps = (max(abs(cell.column - new.column), abs(cell.row - new.row)) for new in placed)
    return min(0.3, 0.075 * (min(steps, default=1) - 1))
