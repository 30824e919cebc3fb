"""Cells and pieces: how a board of bits is named and shown. Plain Python."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

S = TypeVar("S")


class Cell(NamedTuple):
    """Counted from 0 at the top left, which is `a1`."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


class Piece(NamedTuple):
    owner: int  # 0 for first, 1 for second, 2 for neither
    pips: int = 0  # on a die
    label: str = ""
    side: str = ""  # its owner's name, which may be a colour


Line = tuple[Cell, ...]


class Grid:
    """A rectangle of cells, and the bit that stands for each."""

    def __init__(self, columns: int, rows: int, bit: Callable[[int, int], int]) -> None:
        self.columns, self.rows = columns, rows
        self.bit = {Cell(c, r): bit(c, r) for r in range(rows) for c in range(columns)}
        self.cell = {index: cell for cell, index in self.bit.items()}
        self.named = {cell.name: cell for cell in self.bit}

    def mask(self, keep: Callable[[Cell], bool] = lambda _cell: True) -> int:
        return sum(1 << index for cell, index in self.bit.items() if keep(cell))

    def cells(self, bits: int) -> list[Cell]:
        return [cell for cell, index in self.bit.items() if bits >> index & 1]

    def pieces(self, first: int, second: int) -> dict[Cell, Piece]:
        sides = enumerate((first, second))
        return {cell: Piece(owner) for owner, bits in sides for cell in self.cells(bits)}

    def sides(self, pieces: Mapping[Cell, Piece], mover: int) -> tuple[int, int]:
        """The bits of the mover's pieces, and of the other player's."""
        mine, theirs = (
            sum(1 << self.bit[cell] for cell, piece in pieces.items() if piece.owner == owner)
            for owner in (mover, mover ^ 1)
        )
        return mine, theirs

    def lines(self, bits: int, length: int) -> Iterator[Line]:
        """Every whole run of at least `length` set cells, from one end to the other."""
        held = self.cells(bits)
        for start in held:
            for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1)):
                if (start.column - across, start.row - down) in held:
                    continue
                run = [start]
                while (ahead := Cell(run[-1].column + across, run[-1].row + down)) in held:
                    run.append(ahead)
                if len(run) >= length:
                    yield tuple(run)


BUTTONS, BUTTONS_IN_A_ROW = -1, 4  # the row of the cells that stand for buttons under a board


class Centre(NamedTuple):
    """Where a cell's centre is, in cells from the top left corner."""

    x: float
    y: float
    shape: Literal["square", "hexagon", "across", "down", "bare"] = "square"  # across, down: lines


@dataclass(frozen=True, eq=False)
class Plan:
    """How to draw a rule sheet's board. Cells beyond its grid are lines, piles and counters."""

    width: float
    height: float
    places: Mapping[Cell, Centre]
    captions: Sequence[tuple[float, float, str]]
    dots: Sequence[tuple[float, float]]
    borders: Sequence[tuple[Piece, Sequence[tuple[float, float]]]]  # each in that piece's colour
    shows: frozenset[int]  # the facts that need not be listed
    button_rows: int
    say: Callable[[str], str]  # a move in words


@dataclass(frozen=True)
class Board(Generic[S]):
    """The optional ability to show a state as cells."""

    style: str  # which drawing suits it; variants of a game share one
    grid: Grid
    pieces: Callable[[S], Mapping[Cell, Piece]]
    # The cells that a legal move names: where a piece lands, then where it comes from or which
    # dice it captures; or all the cells that turn; or none, for a pass.
    touches: Callable[[S, int], tuple[Cell, ...]]
    # The lines that ended the game.
    lines: Callable[[S], tuple[Line, ...]] = lambda _state: ()
    # For rule sheets: the names of the columns and rows, and the facts that the pieces stand for.
    labels: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    shows: frozenset[int] = frozenset()
    # The state with these pieces, this mover and this `detail`. A `ValueError` says why not.
    arrange: Callable[[Mapping[Cell, Piece], int, str], S] | None = None
    # In lower-case words, what the pieces and the mover do not settle.
    detail: Callable[[S], str] = lambda _state: ""
    plan: Plan | None = None  # for rule sheets


def require(condition: object, cause: str) -> None:
    """For `Board.arrange`."""
    if not condition:
        raise ValueError(cause)


def require_turns_taken(mine: int, theirs: int, mover: int) -> None:
    """For a game in which each turn adds a piece."""
    require(
        theirs.bit_count() - mine.bit_count() == mover,
        "the numbers of pieces do not fit: they are equal on the first player's turn, and the "
        "first player has one more on the second's",
    )
