"""Knights on a chequered field with a wine-red centre, and a tower for each start piece."""

from math import pi, sin
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.paint import (
    box_shadow,
    circle,
    ease,
    faded,
    fill,
    polyline,
    rect,
    rounded,
    scaled,
    slab,
    stroke,
    vertical,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import BLACK, WHITE, Style
from tandem.games._core import Cell, Diagram, Piece

_FIELD = ("#687892", "#56657f")
_CENTRE = ("#a3606a", "#8b4c58")
_FIGURES = ("#2d323e", "#ece9e0")  # on a white piece, and on a black one


class TicTacChessStyle(Style):
    target_colour = faded("#c8fff2", 0.95)
    emblem_cells = 1
    emblem: ClassVar[dict[Cell, Piece]] = {Cell(0, 0): Piece(0)}

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        super().draw_piece(painter, piece)
        fill(painter, _knight(), _FIGURES[piece.owner])

    def draw_cells(self, painter: QPainter) -> None:
        for cell in self.layout.cells:
            if self._depth(cell) == 0:
                fill(
                    painter, rounded(rect(self.layout.cell(cell), 0.04), 0.1), faded("black", 0.14)
                )
        field = QRectF(1, 1, self.layout.width - 2, self.layout.height - 2)
        box_shadow(painter, field, 0.03, 0.08)
        for cell in self.layout.cells:
            if depth := self._depth(cell):
                colour = (_FIELD if depth == 1 else _CENTRE)[sum(cell) % 2]
                painter.fillRect(rect(self.layout.cell(cell)), QColor(colour))
        stroke(painter, rounded(field, 0.02), "#8b9ab3", 0.025)
        marks.outlined(
            painter, rounded(field.adjusted(1, 1, -1, -1), 0.02), QColor("#f0d9c8"), 0.03
        )

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        slab(painter, area, 0.2 * area.width(), *_CENTRE)

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        moving = scene.last_cells if progress < 1 else ()
        for cell, piece in scene.diagram.pieces.items():
            if self._depth(cell) == 0:
                self._put_tower(canvas, piece, self.at(cell))
            elif cell not in moving[:1]:
                self.put(canvas, piece, self.at(cell))
        if moving and (mover := scene.diagram.pieces.get(moving[0])):
            t, (target, origin) = ease(progress), moving
            if captured := scene.replaced.get(target):
                self.put(canvas, captured, self.at(target), 1 - t * t)
            at = self.at(origin) * (1 - t) + self.at(target) * t
            self.put(canvas, mover, at, 1, scaled(1 + 0.18 * sin(pi * t)))

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        super().draw_last_turn(canvas, scene)
        if scene.last_cells and not scene.diagram.lines:
            self._arrow(canvas, scene.last_cells, marks.AMBER)

    def draw_targets(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, moves: list[str]
    ) -> None:
        occupied = {self.layout.cell(cell) for cell in diagram.pieces}
        for spot in choice.next_spots(moves):
            if not choice.taken:
                badge = Spot(spot.x + 0.36, spot.y - 0.36)
                marks.target(canvas, badge, marks.ACCENT.lighter(115))
            elif spot in occupied:
                marks.capture(canvas, spot, self.target_colour)
            else:
                marks.target(canvas, spot, self.target_colour)

    def draw_selected(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        super().draw_selected(canvas, diagram, move)
        self._arrow(canvas, diagram.moves[move], marks.ACCENT)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        target = diagram.moves[move][0]
        if target in diagram.pieces:
            marks.capture(canvas, self.layout.cell(target), marks.BRIGHT)
        else:
            super().draw_preview(canvas, diagram, move)
        self._arrow(canvas, diagram.moves[move], marks.BRIGHT)

    def _arrow(self, canvas: Canvas, cells: tuple[Cell, ...], colour: QColor) -> None:
        target, origin = cells
        adjacent = abs(target.column - origin.column) + abs(target.row - origin.row) == 1
        arrow = marks.arrow(self.at(origin), self.at(target), 0.33 if adjacent else 0.48)
        marks.outlined(canvas.painter, arrow, colour, 1.4 * canvas.stroke)

    def _depth(self, cell: Cell) -> int:
        """How many cells lie between this one and the nearest edge."""
        return min(*cell, self.layout.columns - 1 - cell.column, self.layout.rows - 1 - cell.row)

    def _put_tower(self, canvas: Canvas, piece: Piece, at: QPointF) -> None:
        def draw(painter: QPainter) -> None:
            light, dark, edge = (WHITE, BLACK)[piece.owner]
            face = QRectF(-0.38, -0.4, 0.76, 0.76)
            box_shadow(painter, face, 0.12, 0.06)
            fill(painter, rounded(face.translated(0, 0.035), 0.12), edge)
            fill(painter, rounded(face, 0.12), vertical(face, light, dark))
            stroke(painter, rounded(face, 0.12), faded("white", 0.3), 0.016)
            fill(painter, _tower(), _FIGURES[piece.owner])

        canvas.stamp(("tower", piece), draw, at)


def _knight() -> QPainterPath:
    path = QPainterPath(QPointF(-0.14, 0.16))
    path.cubicTo(-0.14, 0.07, -0.04, 0.04, -0.025, -0.04)  # chest
    path.cubicTo(-0.06, -0.015, -0.1, -0.015, -0.135, 0.015)  # jaw
    path.cubicTo(-0.175, 0.045, -0.24, 0, -0.22, -0.045)  # muzzle
    path.lineTo(-0.1, -0.205)
    path.lineTo(-0.09, -0.285)  # ear
    path.lineTo(-0.02, -0.23)
    path.cubicTo(0.15, -0.22, 0.2, -0.05, 0.165, 0.16)  # mane
    path.closeSubpath()
    path.addPath(circle(QPointF(-0.083, -0.135), 0.019))
    path.addRoundedRect(QRectF(-0.17, 0.18, 0.36, 0.05), 0.018, 0.018)
    return path


def _tower() -> QPainterPath:
    left = [
        (-0.045, -0.27), (-0.045, -0.2), (-0.1, -0.2), (-0.1, -0.27), (-0.185, -0.27),
        (-0.185, -0.13), (-0.12, -0.08), (-0.135, 0.12), (-0.2, 0.17), (-0.2, 0.23),
    ]  # fmt: skip
    return polyline(*(QPointF(x, y) for x, y in left), *(QPointF(-x, y) for x, y in left[::-1]))
