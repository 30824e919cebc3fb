"""What a drawing style must do, and a plain way to do each part."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import Layout, PlanLayout, Spot
from tandem.app.qt._boards.paint import (
    centre,
    counter,
    ease,
    faded,
    fill,
    rect,
    rounded,
    scaled,
    slab,
    text,
)
from tandem.app.qt._boards.scene import Scene
from tandem.games._core import Cell, Diagram, Piece, Plan

WHITE = ("#ffffff", "#d6d3ca", "#99968d")  # light, dark and edge
BLACK = ("#4b505b", "#121419", "#050608")


class Style:
    """Counters on slate. It also serves any game that names a style which Tandem lacks."""

    layout_type: ClassVar[type[Layout]] = Layout
    frame_colours = ("#2c3344", "#212634")
    label_colour = "#9aa3b5"
    target_colour = faded(marks.ACCENT, 0.6)
    preview_opacity = 0.55
    # The pieces of the game's icon, on a board that is `emblem_cells` square.
    emblem_cells = 2
    emblem: ClassVar[dict[Cell, Piece]] = {Cell(0, 0): Piece(0), Cell(1, 1): Piece(1)}

    def __init__(self, columns: int, rows: int, plan: Plan | None = None) -> None:
        self.layout = PlanLayout(plan) if plan else self.layout_type(columns, rows)
        self.plan = plan

    def at(self, cell: Cell) -> QPointF:
        return centre(self.layout.cell(cell))

    # These depend on nothing but their arguments, so what they draw is cached.

    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        """In a cell whose centre is the origin."""
        counter(painter, 0.39, *(WHITE, BLACK)[piece.owner])

    def draw_cells(self, painter: QPainter) -> None:
        for cell in self.layout.cells:
            fill(painter, rounded(rect(self.layout.cell(cell), 0.03), 0.1), "#485268")

    def draw_frame(self, painter: QPainter) -> None:
        frame = self.layout.frame
        slab(painter, rect(frame), 0.028 * frame.width, *self.frame_colours)

    def draw_labels(self, painter: QPainter, size: float) -> None:
        edge = -self.layout.margin / 2
        for column in range(self.layout.columns):
            cell = Cell(column, 0)
            text(painter, QPointF(self.at(cell).x(), edge), cell.name[0], size, self.label_colour)
        for row in range(self.layout.rows):
            at = QPointF(edge, self.at(Cell(0, row)).y())
            text(painter, at, str(row + 1), size, self.label_colour)

    def draw_emblem_ground(self, painter: QPainter, area: QRectF) -> None:
        slab(painter, area, 0.2 * area.width(), *self.frame_colours)

    # These run for every frame, from the bottom layer to the top.

    def draw_board(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        def draw(painter: QPainter) -> None:
            self.draw_frame(painter)
            self.draw_cells(painter)
            self.draw_labels(painter, canvas.viewport.text_size)

        canvas.layer("board", self.layout.frame, draw)

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        """The position, `progress` of the way from the one before."""
        t = ease(progress)
        old = scene.before.pieces if scene.before else scene.diagram.pieces
        for cell, piece in scene.diagram.pieces.items():
            if old.get(cell) == piece:
                self.put(canvas, piece, self.at(cell))
            else:
                self.put(canvas, piece, self.at(cell), t, scaled(1.25 - 0.25 * t))

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        for cell in scene.last_cells[:1]:
            marks.ring(canvas, self.at(cell), 0.45, marks.AMBER)

    def draw_targets(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, moves: list[str]
    ) -> None:
        for spot in {self.layout.place(move, diagram.moves[move]) for move in moves}:
            marks.target(canvas, spot, self.target_colour)

    def draw_handles(self, canvas: Canvas, diagram: Diagram, moves: list[str]) -> None:
        """What stands for these moves, if they have no cell and the board takes no input."""

    def draw_advised(self, canvas: Canvas, diagram: Diagram, moves: Sequence[str]) -> None:
        """What the tags on these moves leave unsaid. The advice comes first."""

    def draw_selected(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        marks.box(canvas, self.layout.place(move, diagram.moves[move]), marks.ACCENT)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        self.put(
            canvas, Piece(diagram.mover), self.at(diagram.moves[move][0]), self.preview_opacity
        )

    def draw_choice(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, pointed: Spot | None
    ) -> None:
        """A half-made choice, or the spot that would begin one."""
        for spot in choice.taken:
            marks.box(canvas, spot, marks.BRIGHT, tint=0.14)
        if pointed and not choice.completed_by(pointed):
            marks.box(canvas, pointed, faded(marks.BRIGHT, 0.5), tint=0.08)

    def put(
        self,
        canvas: Canvas,
        piece: Piece,
        at: QPointF,
        opacity: float = 1,
        warp: QTransform | None = None,
    ) -> None:
        canvas.stamp(
            piece, lambda painter: self.draw_piece(painter, piece), at, opacity=opacity, warp=warp
        )
