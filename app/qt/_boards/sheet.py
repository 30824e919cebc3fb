"""The style of a rule sheet: plain counters on the cells of its plan, and arrows for moves."""

import itertools
import textwrap
from collections.abc import Sequence
from math import cos, pi, sin, sqrt

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from tandem.app.qt._boards import marks
from tandem.app.qt._boards.canvas import Canvas
from tandem.app.qt._boards.input import MoveInput
from tandem.app.qt._boards.layout import Spot
from tandem.app.qt._boards.paint import (
    ORIGIN,
    centre,
    circle,
    counter,
    ease,
    faded,
    fill,
    polyline,
    rect,
    rounded,
    stroke,
    text,
)
from tandem.app.qt._boards.scene import Scene
from tandem.app.qt._boards.style import BLACK, WHITE, Style
from tandem.games._core import BUTTONS, Cell, Diagram, Piece

_NAMED = {
    "white": WHITE,
    "black": BLACK,
    "red": ("#ff8a7a", "#c9382b", "#7d1f17"),
    "blue": ("#7db4ff", "#2f66c4", "#1a3a73"),
    "green": ("#7fd99a", "#2b8f4e", "#17552d"),
    "yellow": ("#ffe68a", "#dcae22", "#8a6a0e"),
}
_UNNAMED = (
    ("#9be8d8", "#3aa590", "#1f6154"),
    ("#ffd79a", "#dc9430", "#85571a"),
    ("#e3e7ef", "#a9b1c1", "#666e7e"),
)
_GROUND, _LINE_WIDTH = "#485268", 0.075
_SHORT = 10  # characters that a button's line always has room for
_HALF_LINES = {"across": QPointF(0.5, 0), "down": QPointF(0, 0.5)}


def _colours(piece: Piece) -> tuple[str, str, str]:
    """A side that is named after a colour has that colour."""
    return _NAMED.get(piece.side.removesuffix("player"), _UNNAMED[piece.owner])


def _on_board(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.row != BUTTONS]


def _hexagon(at: QPointF) -> QPainterPath:
    angles = (pi / 3 * corner for corner in range(7))
    return polyline(*(at + QPointF(sin(a), cos(a)) * 0.95 / sqrt(3) for a in angles))


class SheetStyle(Style):
    def draw_piece(self, painter: QPainter, piece: Piece) -> None:
        counter(painter, 0.4, *(colours := _colours(piece)))
        letter = piece.side.removesuffix("player").upper()
        if label := piece.label or letter * (len(letter) == 1):
            label = label if len(label) < 9 else f"{label[:7]}…"
            ink = "#f2f4f8" if colours is BLACK else "#14171f"
            text(painter, ORIGIN, label, min(0.42, 1.08 / len(label)), ink)

    def _line(self, cell: Cell) -> QPainterPath | None:
        """If the cell is one, from dot to dot."""
        place = self.plan.places.get(cell) if self.plan else None
        half = _HALF_LINES.get(place.shape) if place else None
        return None if half is None else polyline(self.at(cell) - half, self.at(cell) + half)

    def draw_cells(self, painter: QPainter) -> None:
        assert self.plan
        for piece, points in self.plan.borders:
            stroke(painter, polyline(*(QPointF(*at) for at in points)), _colours(piece)[0], 0.13)
        for cell, place in self.plan.places.items():
            if place.shape == "square":
                fill(painter, rounded(rect(self.layout.cell(cell), 0.03), 0.1), _GROUND)
            elif place.shape == "hexagon":
                fill(painter, _hexagon(self.at(cell)), _GROUND)
            elif line := self._line(cell):
                stroke(painter, line, faded(_GROUND, 0.5), _LINE_WIDTH / 3)

    def draw_labels(self, painter: QPainter, size: float) -> None:
        for x, y, words in self.plan.captions if self.plan else ():
            fitting = min(size, 3.2 / max(len(words), 1))
            text(painter, QPointF(x, y), words[:24], fitting, self.label_colour)

    def draw_pieces(self, canvas: Canvas, scene: Scene, progress: float) -> None:
        """A piece that has left one cell for another slides there."""
        path, t = _on_board(scene.last_cells), ease(progress)
        old = scene.before.pieces if scene.before else scene.diagram.pieces
        for cell, piece in scene.removed.items() if t < 1 else ():
            if cell not in path[1:] and not self._line(cell):
                self.put(canvas, piece, self.at(cell), 1 - t)
        for cell, piece in scene.diagram.pieces.items():
            if line := self._line(cell):
                stroke(canvas.painter, line, _UNNAMED[2][0], _LINE_WIDTH)
            elif path[1:] and cell == path[0]:
                self.put(canvas, piece, self.at(path[-1]) * (1 - t) + self.at(cell) * t)
            else:
                self.put(canvas, piece, self.at(cell), 1 if old.get(cell) == piece else t)
        for dot in self.plan.dots if self.plan else ():
            fill(canvas.painter, circle(QPointF(*dot), _LINE_WIDTH), marks.BRIGHT)

    def _mark(self, canvas: Canvas, cells: Sequence[Cell], colour: QColor) -> None:
        for cell in _on_board(cells)[:1]:
            if line := self._line(cell):
                marks.outlined(canvas.painter, line, colour, _LINE_WIDTH)
            else:
                marks.ring(canvas, self.at(cell), 0.45, colour)
        self._arrows(canvas, cells, colour)

    def _arrows(self, canvas: Canvas, cells: Sequence[Cell], colour: QColor) -> None:
        for target, origin in itertools.pairwise(_on_board(cells)):
            if target != origin:
                arrow = marks.arrow(self.at(origin), self.at(target), 0.27)
                marks.outlined(canvas.painter, arrow, colour, 1.5 * canvas.stroke)

    def draw_last_turn(self, canvas: Canvas, scene: Scene) -> None:
        self._mark(canvas, scene.last_cells, marks.AMBER)

    def draw_targets(
        self, canvas: Canvas, diagram: Diagram, choice: MoveInput, moves: list[str]
    ) -> None:
        occupied = {self.layout.cell(cell) for cell in diagram.pieces}
        buttons = {
            choice.routes[move][-1]: move
            for move in choice.open_moves
            if self._has_button(diagram, move) and choice.routes[move][:-1] == choice.taken
        }
        for spot, move in buttons.items():
            self._button(canvas, spot, move)
        for spot in choice.next_spots(moves) - buttons.keys():
            corner = Spot(spot.x + 0.36, spot.y - 0.36)
            marks.target(canvas, corner if spot in occupied else spot, self.target_colour)

    def _has_button(self, diagram: Diagram, move: str) -> bool:
        return diagram.moves[move][-1].row == BUTTONS

    def draw_handles(self, canvas: Canvas, diagram: Diagram, moves: list[str]) -> None:
        for move in moves:
            if (cells := diagram.moves.get(move)) and not _on_board(cells):
                self._button(canvas, self.layout.cell(cells[0]), move)

    def _button(self, canvas: Canvas, spot: Spot, move: str) -> None:
        """Its right end is left for the advice."""
        words = (self.plan.say(move) if self.plan else move)[:40]
        area = rect(spot._replace(x=0, y=0), 0.06 * spot.height)

        def draw(painter: QPainter) -> None:
            fill(painter, rounded(area, area.height() / 4), _GROUND)
            lines = textwrap.wrap(words, max(len(words) * 2 // 3, _SHORT), break_long_words=False)
            room = 1.7 * (spot.width - 1.3 * spot.height) / max(map(len, lines))
            size = min(room, 0.42 * spot.height, 0.7 * spot.height / len(lines))
            for place, line in enumerate(lines):
                at = QPointF(-0.55 * spot.height, 1.1 * size * (place - (len(lines) - 1) / 2))
                text(painter, at, line, size, marks.BRIGHT)

        canvas.stamp(("button", words), draw, centre(spot), area)

    def draw_advised(self, canvas: Canvas, diagram: Diagram, moves: Sequence[str]) -> None:
        """Several pieces may reach one cell. Its tag is about the first of these that does."""
        by_cell = {diagram.moves[move][0]: move for move in reversed(moves)}
        for move in by_cell.values():
            colour = marks.BRIGHT if move == moves[0] else faded(marks.BRIGHT, 0.45)
            self._arrows(canvas, diagram.moves[move], colour)

    def draw_selected(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        self._mark(canvas, diagram.moves[move], marks.ACCENT)

    def draw_preview(self, canvas: Canvas, diagram: Diagram, move: str) -> None:
        """Only the rules know what the piece will be."""
        self._mark(canvas, diagram.moves[move], marks.BRIGHT)
        if self._has_button(diagram, move):
            marks.box(canvas, self.layout.cell(diagram.moves[move][-1]), marks.BRIGHT, tint=0.1)
