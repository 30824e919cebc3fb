"""Where cells and moves are on a board. No Qt.

Lengths are in cells, from the top left corner of `a1`, with y growing downwards.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from tandem.games._core import BUTTONS, BUTTONS_IN_A_ROW, Cell, Plan

MoveCells = Mapping[str, tuple[Cell, ...]]


class Spot(NamedTuple):
    """A rectangle, given by its centre."""

    x: float
    y: float
    width: float = 1
    height: float = 1

    def contains(self, x: float, y: float) -> bool:
        return abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2


Gesture = tuple[Spot, ...]  # the spots that a person picks, in order, to play one move


class Layout:
    """A framed grid. A move is picked where its piece comes from, then where it lands."""

    block = 3  # cells to the side of a block
    gap = 0.0  # between blocks
    has_chooser = False  # which covers the board during a half-made choice

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.width = columns + self.gap * ((columns - 1) // self.block)
        self.height = rows + self.gap * ((rows - 1) // self.block)
        self.cells = [Cell(column, row) for row in range(rows) for column in range(columns)]

    @property
    def margin(self) -> float:
        return 0.068 * self.width

    @property
    def frame(self) -> Spot:
        rim = 2 * self.margin
        return Spot(self.width / 2, self.height / 2, self.width + rim, self.height + rim)

    @property
    def bounds(self) -> Spot:
        """All that is ever drawn on."""
        return self.frame

    @property
    def pass_button(self) -> Spot:
        height = 0.086 * self.width
        y = self.height + self.margin - 0.58 * height
        return Spot(self.width / 2, y, 3.2 * height, height)

    def cell(self, cell: Cell) -> Spot:
        x, y = (index + 0.5 + self.gap * (index // self.block) for index in cell)
        return Spot(x, y)

    def block_of(self, cell: Cell) -> Spot:
        middle = Cell(*(index - index % self.block + self.block // 2 for index in cell))
        return self.cell(middle)._replace(width=self.block, height=self.block)

    def place(self, move: str, cells: Sequence[Cell]) -> Spot:
        """Where to show something about a move. Several moves may share a place."""
        return self.cell(cells[0]) if cells else self.pass_button

    def badge(self, move: str, cells: Sequence[Cell]) -> Spot:
        """Where to show the advice on a move, without hiding what picks it."""
        return self.place(move, cells)

    def routes(self, moves: MoveCells) -> dict[str, Gesture]:
        return {
            move: (*map(self.cell, reversed(cells[1:])), self.place(move, cells))
            for move, cells in moves.items()
        }


class NineBoardLayout(Layout):
    gap = 0.22


class ColumnLayout(Layout):
    """A move is picked anywhere in its column, or in the space above where its disc waits."""

    headroom = 1.0

    @property
    def frame(self) -> Spot:
        return Spot(self.width / 2, self.height / 2 + 0.17, self.width + 0.44, self.height + 0.74)

    @property
    def bounds(self) -> Spot:
        x, y, width, height = self.frame
        return Spot(x, y - self.headroom / 2, width, height + self.headroom)

    def routes(self, moves: MoveCells) -> dict[str, Gesture]:
        _, y, _, height = self.bounds
        return {move: (Spot(self.cell(cells[0]).x, y, 1, height),) for move, cells in moves.items()}


def spin(move: str) -> int:
    """1 for a clockwise rotation, -1 for an anticlockwise one, 0 for any other move."""
    return {"+": 1, "-": -1}.get(move[-1:], 0)


class QuadrantLayout(Layout):
    """Each quadrant has two handles on the frame, anticlockwise on the left."""

    gap = 0.12
    outside = 0.56  # from a handle to its advice

    @property
    def bounds(self) -> Spot:
        return self.frame._replace(height=self.frame.height + 1.6 * self.outside)

    @property
    def margin(self) -> float:
        return 0.8

    def place(self, move: str, cells: Sequence[Cell]) -> Spot:
        if not spin(move):
            return super().place(move, cells)
        above = cells[0].row < self.block
        y = -self.margin / 2 if above else self.height + self.margin / 2
        return Spot(self.block_of(cells[0]).x + spin(move) / 2, y, 0.8, 0.8)

    def badge(self, move: str, cells: Sequence[Cell]) -> Spot:
        """That of a rotation is on the outer side of its handle, clear of the letters."""
        spot = self.place(move, cells)
        if not spin(move):
            return spot
        return spot._replace(y=spot.y + (-self.outside if spot.y < 0 else self.outside))

    def routes(self, moves: MoveCells) -> dict[str, Gesture]:
        """A rotation is picked on its handle, or on its advice."""

        def route(move: str, cells: Sequence[Cell]) -> Gesture:
            spot, badge = self.place(move, cells), self.badge(move, cells)
            apart = abs(spot.y - badge.y)
            return (spot._replace(y=(spot.y + badge.y) / 2, height=spot.height + apart),)

        return {move: route(move, cells) for move, cells in moves.items()}


class CaptureLayout(Layout):
    """A cell that offers several moves opens a chooser, with a tile for each."""

    has_chooser = True

    def routes(self, moves: MoveCells) -> dict[str, Gesture]:
        by_cell: dict[Cell, list[str]] = defaultdict(list)
        for move, cells in moves.items():
            by_cell[cells[0]].append(move)
        routes: dict[str, Gesture] = {}
        for cell, options in by_cell.items():
            if len(options) == 1:
                routes[options[0]] = (self.cell(cell),)
                continue
            options.sort(key=lambda move: len(moves[move]))
            for move, tile in zip(options, self._tiles(cell, len(options)), strict=True):
                routes[move] = (self.cell(cell), tile)
        return routes

    def _tiles(self, cell: Cell, count: int) -> list[Spot]:
        """Above or below the cell's neighbours, so that they stay in view if there is room."""
        rows = ceil(count / 6)
        columns = ceil(count / rows)
        size = min(1.15 if rows == 1 else 1, (self.width + self.margin) / columns)
        width, height = columns * size, rows * size
        centre = self.cell(cell)
        top = centre.y + 1.6 if centre.y <= self.height / 2 else centre.y - 1.6 - height
        spare = self.margin / 2
        left = min(max(centre.x - width / 2, -spare), self.width + spare - width)
        top = min(max(top, -spare), self.height + spare - height)
        return [
            Spot(left + (i % columns + 0.5) * size, top + (i // columns + 0.5) * size, size, size)
            for i in range(count)
        ]


class PlanLayout(Layout):
    """A rule sheet's cells lie where its plan says, and its buttons under the frame."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(0, 0)
        self._plan, self.cells = plan, list(plan.places)
        self.width, self.height = plan.width, plan.height
        self._hexagons = any(place.shape == "hexagon" for place in plan.places.values())
        self._button_height = 0.08 * max(self.width, self.height)
        # Under a narrow board, the buttons are wider than the frame.
        self._button_width = max(self.frame.width / BUTTONS_IN_A_ROW, 3.2 * self._button_height)

    @property
    def margin(self) -> float:
        size = max(self.width, self.height)
        return 1 if self._hexagons else 0.07 * size + (0.2 if self._plan.dots else 0.06)

    @property
    def bounds(self) -> Spot:
        x, y, width, height = self.frame
        strip = (self._plan.button_rows + 0.1) * self._button_height
        buttons = BUTTONS_IN_A_ROW * self._button_width * bool(self._plan.button_rows)
        return Spot(x, y + strip / 2, max(width, buttons), height + strip)

    def cell(self, cell: Cell) -> Spot:
        if cell.row == BUTTONS:
            row, column = divmod(cell.column, BUTTONS_IN_A_ROW)
            width, height = self._button_width, self._button_height
            left = (self.width - BUTTONS_IN_A_ROW * width) / 2
            top = self.height + self.margin + 0.1 * height
            return Spot(left + (column + 0.5) * width, top + (row + 0.5) * height, width, height)
        x, y, shape = self._plan.places[cell]
        return Spot(
            x, y, *{"hexagon": (1, 0.86), "across": (0.6, 0.4), "down": (0.4, 0.6)}.get(shape, ())
        )

    def badge(self, move: str, cells: Sequence[Cell]) -> Spot:
        x, y, width, height = self.place(move, cells)
        if cells[0].row == BUTTONS:
            return Spot(x + width / 2 - 0.6 * height, y, 1.1 * height, height)
        return Spot(x, y, 0.75, 0.75) if width < 1 else Spot(x, y)

    def routes(self, moves: MoveCells) -> dict[str, Gesture]:
        """Any button comes last."""
        routes = super().routes(moves)
        for move, cells in moves.items():
            if cells[1:] and cells[-1].row == BUTTONS:
                routes[move] = (*routes[move][1:], routes[move][0])
        return routes
