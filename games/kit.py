"""What another package needs to offer a compiled game. docs/games.md has an example."""

from tandem.games._kernel.contract import DRAW, FIRST, ONGOING, SECOND, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Grid, Piece
from tandem.games._kernel.jit import kernel
from tandem.games._reasons.reason import Reason

__all__ = [
    "DRAW", "FIRST", "ONGOING", "SECOND", "Board", "Cell", "Grid", "Piece", "Reason", "Rules",
    "kernel", "win_for",
]  # fmt: skip
