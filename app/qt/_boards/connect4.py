"""An upright rack, with discs that fall behind its face."""

from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.layout import ColumnLayout, Spot
from tandem.app.qt._boards.paint import (
    ORIGIN,
    circle,
    faded,
    fill,
    polyline,
    radial,
    rect,
    rounded,
    stroke,
    text,
    vertical,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import Style
from tandem.games._core import Cell, Diagram, Piece

_COLOURS = (("#f56a5c", "#c22f33", "#8f1d25"), ("#ffe680", "#ecb42c", "#b07d12"))
_HOLE = 0.4
_WAITING_Y = -0.7
_BACK = "#111624"


class ConnectFourStyle(Style):
    layout_type = ColumnLayout
    frame_colours = ("#3263bd", "#22448c")
    label_colour = "#c3d4f7"
    emblem: ClassVar[dict[Cell, Piece]] = {
        Cell(1, 0): Piece(0),
        Cell(0, 1): Piece(0),
        Cell(1, 1): Piece(1),
    }

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        light, dark, groove = _COLOURS[piece.owner]
        shade = radial(QPointF(-0.15, -0.22), 0.75, (0, light), (1, dark))
        fill(painter, circle(ORIGIN, 0.42), shade)
        # Red is embossed with a ring and yellow with a diamond, for eyes that confuse the two.
        if piece.owner == 0:
            emboss = circle(ORIGIN, 0.24)
        else:
            corners = ((0, -0.23), (0.23, 0), (0, 0.23), (-0.23, 0))
            emboss = polyline(*(QPointF(x, y) for x, y in corners))
            emboss.closeSubpath()
        stroke(painter, emboss.translated(0, 0.014), faded("white", 0.28), 0.034)
        stroke(painter, emboss, faded(groove, 0.7), 0.034)

    def draw_labels(self, painter: QPainter, size: float) -> None:
        for column in range(self.layout.columns):
            at = QPointF(column + 0.5, self.layout.height + 0.22)
            text(painter, at, str(column + 1), max(size, 0.27), self.label_colour)

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        super().draw_emblem_ground(painter, area)
        for cell in self.layout.cells:
            fill(painter, circle(self.at(cell), 0.42), _BACK)

    def draw_board(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        canvas.painter.fillRect(QRectF(0, 0, self.layout.width, self.layout.height), _BACK)

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        for cell, piece in scene.diagram.pieces.items():
            at = self.at(cell)
            if scene.before and cell not in scene.before.pieces:
                at.setY(_height(at.y(), progress))
            self.put(canvas, piece, at)

        def draw_face(painter: QPainter) -> None:
            self.draw_frame(painter)
            self.draw_cells(painter)
            self.draw_labels(painter, canvas.viewport.text_size)

        canvas.layer("face", self.layout.frame, draw_face)

    def draw_cells(self, painter: QPainter) -> None:
        for cell in self.layout.cells:
            at = self.at(cell)
            rim, hole = circle(at, _HOLE + 0.035), circle(at, _HOLE)
            bevel = vertical(rim.boundingRect(), faded("#0a1740", 0.6), faded("#a9c6ff", 0.4))
            fill(painter, rim, bevel)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            fill(painter, hole, "black")
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            stops = ((0.8, faded("black", 0)), (1, faded("black", 0.45)))
            fill(painter, hole, radial(at + QPointF(0, 0.04), _HOLE + 0.04, *stops))

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        for cell in scene.last_cells:
            marks.ring(canvas, self.at(cell), 0.46, marks.BRIGHT)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        landing, piece = self.at(diagram.moves[move][0]), Piece(diagram.mover)
        column = Spot(landing.x(), self.layout.height / 2, 1, self.layout.height + 0.1)
        fill(canvas.painter, rounded(rect(column, 0.02), 0.48), faded("white", 0.07))
        self.put(canvas, piece, landing, 0.35)
        self.put(canvas, piece, QPointF(landing.x(), _WAITING_Y))


def _height(resting: float, progress: float) -> float:
    """A free fall, then one small bounce."""
    if progress < 0.78:
        return _WAITING_Y + (resting - _WAITING_Y) * (progress / 0.78) ** 2
    t = (progress - 0.78) / 0.22
    return resting - 0.45 * t * (1 - t)
