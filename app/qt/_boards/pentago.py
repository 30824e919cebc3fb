"""Marbles on four plates that turn in a tray."""

from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import QuadrantLayout, Spot, spin
from tandem.app.qt._boards.paint import (
    ORIGIN,
    centre,
    circle,
    ease,
    faded,
    fill,
    radial,
    rect,
    round_shadow,
    rounded,
    scaled,
    slab,
    stroke,
)
from tandem.app.qt._boards.scene import LastMove, Scene
from tandem.app.qt._boards.style import Style
from tandem.games._core import Diagram, Piece

_MARBLES = (("#ffffff", "#e9e5db", "#a29a8c"), ("#666d7c", "#22252d", "#07080b"))
_WOOD = ("#b27a52", "#925b3b")
_PLATE = Spot(0, 0, 3, 3)


class PentagoStyle(Style):
    layout_type = QuadrantLayout
    target_colour = faded("#ffe2c2", 0.3)

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        light, body, dark = _MARBLES[piece.owner]
        round_shadow(painter, 0.35)
        shade = radial(QPointF(-0.11, -0.14), 0.55, (0, light), (0.5, body), (1, dark))
        fill(painter, circle(ORIGIN, 0.355), shade)
        stroke(painter, circle(ORIGIN, 0.348), faded("white", 0.16), 0.014)
        glint = QPointF(-0.12, -0.16)
        stops = ((0, faded("white", 0.7)), (1, faded("white", 0)))
        fill(painter, circle(glint, 0.11), radial(glint, 0.11, *stops))

    def draw_cells(self, painter: QPainter) -> None:
        well = QRectF(-0.07, -0.07, self.layout.width + 0.14, self.layout.height + 0.14)
        fill(painter, rounded(well, 0.36), "#12151d")

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        slab(painter, area, 0.2 * area.width(), *_WOOD)
        for at, middle in ((QPointF(1.1, 0.9), -45), (QPointF(0.9, 1.1), 135)):
            stroke(painter, marks.turning_arrow(at, 0.66, middle, 85, 0.2), "#fff1dc", 0.11)

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        rotation = _rotation(scene)
        turning = self.layout.block_of(rotation.cells[0]) if rotation and progress < 1 else None
        # The plate is drawn as it ends up, wound back by what remains of its turn.
        remaining = 90 * (1 - ease(progress))
        fit = 1 / (cos(radians(remaining)) + sin(radians(remaining)))  # clear of its neighbours
        warp = scaled(fit).rotate(-remaining * spin(rotation.name) if rotation else 0)
        for plate in {self.layout.block_of(cell) for cell in self.layout.cells}:
            turn = warp if plate == turning else None
            canvas.stamp("plate", _plate, centre(plate), rect(_PLATE, -0.04), warp=turn)
        if turning is None:
            super().draw_pieces(canvas, scene, progress)
            return
        for cell, piece in scene.diagram.pieces.items():
            if self.layout.block_of(cell) == turning:
                at = centre(turning) + warp.map(self.at(cell) - centre(turning))
                self.put(canvas, piece, at, 1, scaled(fit))
            else:
                self.put(canvas, piece, self.at(cell))

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        rotation = _rotation(scene)
        for move in scene.last_moves:
            if spin(move.name):
                self._corner_arrow(canvas, move)
                continue
            at = self.at(move.cells[0])
            if rotation and move.cells[0] in rotation.cells:
                hub = centre(self.layout.block_of(move.cells[0]))
                at = hub + QTransform().rotate(90 * spin(rotation.name)).map(at - hub)
            marks.ring(canvas, at, 0.43, QColor("#ffd88f"))

    def draw_targets(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, moves: list[str]
    ) -> None:
        super().draw_targets(canvas, diagram, choice, [move for move in moves if not spin(move)])
        self.draw_handles(canvas, diagram, moves)

    def draw_handles(self, canvas: Canvas, diagram: Diagram, moves: list[str]) -> None:
        for move in filter(spin, moves):
            self._handle(canvas, diagram, move, lit=False)

    def draw_selected(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        super().draw_selected(canvas, diagram, move)
        if spin(move):
            self._handle(canvas, diagram, move, lit=False)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        if not spin(move):
            super().draw_preview(canvas, diagram, move)
            return
        self._handle(canvas, diagram, move, lit=True)

        def draw(painter: QPainter) -> None:
            stroke(painter, rounded(rect(_PLATE), 0.3), marks.ACCENT, 1.4 * canvas.stroke)
            for middle in (45, 135, 225, 315):
                arrow = marks.turning_arrow(ORIGIN, 0.68, middle, 52 * spin(move), 0.12)
                marks.outlined(painter, arrow, marks.ACCENT.lighter(130), 0.05)

        hub = centre(self.layout.block_of(diagram.moves[move][0]))
        canvas.stamp(("turning", spin(move)), draw, hub, rect(_PLATE, -0.1))

    def _handle(self, canvas: Canvas, diagram: Diagram, move: str, lit: bool) -> None:
        def draw(painter: QPainter) -> None:
            disc = circle(ORIGIN, 0.29)
            fill(painter, disc, marks.ACCENT if lit else "#1c3a3d")
            stroke(painter, disc, marks.ACCENT, 0.02)
            arrow = marks.turning_arrow(
                ORIGIN, 0.155, -90 - 65 * spin(move), 260 * spin(move), 0.08
            )
            stroke(painter, arrow, marks.INK if lit else marks.ACCENT.lighter(125), 0.045)

        at = centre(self.layout.place(move, diagram.moves[move]))
        canvas.stamp(("handle", spin(move), lit), draw, at)

    def _corner_arrow(self, canvas: Canvas, move: LastMove) -> None:
        """Round the outer corner of the plate that turned."""
        plate = self.layout.block_of(move.cells[0])
        across = 1 if plate.x > self.layout.width / 2 else -1
        down = 1 if plate.y > self.layout.height / 2 else -1
        hub = centre(plate) + QPointF(across, down)
        middle = down * (90 - 45 * across)
        arrow = marks.turning_arrow(hub, 0.84, middle, 56 * spin(move.name), 0.14)
        stroke(canvas.painter, arrow, marks.AMBER, max(0.055, canvas.stroke))


def _rotation(scene: Scene) -> LastMove | None:
    return next((move for move in scene.last_moves[-1:] if spin(move.name)), None)


def _plate(painter: QPainter) -> None:
    """Lit from straight above, so that it looks the same after a quarter turn."""
    fill(painter, rounded(rect(_PLATE), 0.3), radial(ORIGIN, 2.2, (0, _WOOD[0]), (1, _WOOD[1])))
    stroke(painter, rounded(rect(_PLATE, 0.015), 0.285), faded("#ffd9b0", 0.3), 0.03)
    for x in (-1, 0, 1):
        for y in (-1, 0, 1):
            at = QPointF(x, y)
            fill(painter, circle(at, 0.305), faded("#ffd9b0", 0.25))
            hollow = radial(at, 0.285, (0, "#8c5230"), (0.7, "#7c4628"), (1, "#5a301b"))
            fill(painter, circle(at, 0.285), hollow)
