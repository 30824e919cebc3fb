"""Dice on a sea-dark board, and the chooser for a cell that offers several captures."""

from functools import reduce
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import CaptureLayout, Spot
from tandem.app.qt._boards.paint import (
    ORIGIN,
    box_shadow,
    centre,
    circle,
    ease,
    faded,
    fill,
    rect,
    rounded,
    scaled,
    slab,
    stroke,
    vertical,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import Style
from tandem.games._core import Cell, Diagram, Piece

# The face's top and bottom, the side, and the pips.
_COLOURS = (
    ("#fffaeb", "#e9ddbe", "#b0a17c", "#2b2a38"),
    ("#6361d6", "#4340a6", "#282569", "#f6f4ff"),
)
# Each of these has a twin opposite it, and an odd face also has a pip in the middle.
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0))
_FACE = Spot(0, -0.02, 0.74, 0.72)


class CephalopodStyle(Style):
    layout_type = CaptureLayout
    frame_colours = ("#22424d", "#172e38")
    label_colour = "#93b5bd"
    target_colour = faded(marks.ACCENT, 0.2)
    emblem: ClassVar[dict[Cell, Piece]] = {
        Cell(0, 0): Piece(0, 1),
        Cell(1, 0): Piece(1, 2),
        Cell(0, 1): Piece(1, 3),
        Cell(1, 1): Piece(0, 6),
    }

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        top, bottom, side, pip = _COLOURS[piece.owner]
        face = rect(_FACE)
        body = face.adjusted(0, 0, 0, 0.045)
        box_shadow(painter, body, 0.15, 0.05)
        fill(painter, rounded(body, 0.15), side)
        fill(painter, rounded(face, 0.15), vertical(face, top, bottom))
        gleam = vertical(face, faded("white", 0.45), faded("white", 0.05))
        stroke(painter, rounded(rect(_FACE, 0.007), 0.143), gleam, 0.014)
        pairs = [QPointF(x, y) * 0.19 for x, y in _PIP_PAIRS[: piece.pips // 2]]
        for offset in (*pairs, *(-pair for pair in pairs), *[ORIGIN] * (piece.pips % 2)):
            fill(painter, circle(face.center() + offset, 0.09 if piece.pips == 1 else 0.066), pip)

    def draw_cells(self, painter: QPainter) -> None:
        for cell in self.layout.cells:
            area = rect(self.layout.cell(cell), 0.03)
            fill(painter, rounded(area.translated(0, 0.012), 0.14), faded("white", 0.08))
            fill(painter, rounded(area, 0.14), vertical(area, "#10222a", "#152b34"))

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        if progress < 1 and scene.last_cells:
            t, goal = ease(progress), self.at(scene.last_cells[0])
            for cell, piece in scene.removed.items():
                at = self.at(cell) * (1 - t) + goal * t
                self.put(canvas, piece, at, 1 - t * t, scaled(1 - 0.3 * t))
        super().draw_pieces(canvas, scene, progress)

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        # The captured dice linger, small, so that a person can see what the move took.
        for cell, piece in scene.removed.items():
            self._miniature(canvas, piece, self.at(cell), 0.5, opacity=0.3)
        for cell in scene.last_cells[:1]:
            marks.box(canvas, self.layout.cell(cell), marks.AMBER, tint=0)

    def draw_targets(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, moves: list[str]
    ) -> None:
        # A dot here would read as a pip.
        for cell in {diagram.moves[move][0] for move in moves}:
            slot = self.layout.cell(cell)._replace(width=0.8, height=0.8)
            marks.box(canvas, slot, self.target_colour, tint=0.03)

    def draw_selected(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        super().draw_selected(canvas, diagram, move)
        self._captures(canvas, diagram.moves[move], marks.ACCENT)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        landing, *captured = diagram.moves[move]
        die = Piece(diagram.mover, sum(diagram.pieces[cell].pips for cell in captured) or 1)
        self.put(canvas, die, self.at(landing), self.preview_opacity)
        for cell in captured:
            marks.box(canvas, self.layout.cell(cell), marks.BRIGHT, tint=0.1)
        self._captures(canvas, diagram.moves[move], marks.BRIGHT)

    def draw_choice(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, pointed: Spot | None
    ) -> None:
        super().draw_choice(canvas, diagram, choice, pointed)
        if not choice.taken:
            return
        panel = reduce(QRectF.united, (rect(tile, -0.05) for tile in choice.spots))
        fill(canvas.painter, rounded(panel.adjusted(-0.03, -0.03, 0.03, 0.05), 0.2), "#0a1116")
        slab(canvas.painter, panel, 0.17, "#3b4459", "#303749")
        for tile in choice.spots:
            if move := choice.completed_by(tile):
                self._tile(canvas, diagram, diagram.moves[move], tile, lit=tile == pointed)

    def _tile(
        self, canvas: Canvas, diagram: Diagram, cells: tuple[Cell, ...], tile: Spot, lit: bool
    ) -> None:
        """A capture in miniature: the dice that it takes, round the cell where the new one goes."""
        fill(canvas.painter, rounded(rect(tile, 0.035), 0.11), "#2c5a5c" if lit else "#151a24")
        size = 0.38 * tile.width
        stroke(canvas.painter, circle(centre(tile), 0.16 * size), marks.ACCENT, 0.07 * size)
        for cell in cells[1:]:
            at = centre(tile) + (self.at(cell) - self.at(cells[0])) * 0.76 * size
            self._miniature(canvas, diagram.pieces[cell], at, size)

    def _miniature(
        self, canvas: Canvas, piece: Piece, at: QPointF, size: float, opacity: float = 1
    ) -> None:
        def draw(painter: QPainter) -> None:
            painter.scale(size, size)
            self.draw_piece(painter, piece)

        canvas.stamp((piece, size), draw, at, rect(Spot(0, 0, size, size)), opacity=opacity)

    def _captures(self, canvas: Canvas, cells: tuple[Cell, ...], colour: QColor) -> None:
        for cell in cells[1:]:
            arrow = marks.arrow(self.at(cell), self.at(cells[0]), 0.33)
            marks.outlined(canvas.painter, arrow, colour, 1.5 * canvas.stroke)
