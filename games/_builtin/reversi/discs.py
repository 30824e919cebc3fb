"""Where a disc can go, and what it turns. All 64 bits are in use.

 0  1 ..  7
 8  9 .. 15
 :        :
56 57 .. 63
"""

from typing import NamedTuple

from tandem.games._kernel.bits import word
from tandem.games._kernel.grid import Grid
from tandem.games._kernel.jit import kernel
from tandem.games._kernel.simd import Vector, spread, union, vector

GRID = Grid(8, 8, lambda column, row: 8 * row + column)
INNER_COLUMNS = word(GRID.mask(lambda cell: 0 < cell.column < 7))
CORNERS = word(GRID.mask(lambda cell: {*cell} <= {0, 7}))


class Reversi(NamedTuple):
    mine: int  # the discs of the player to move
    theirs: int
    player: int


@kernel
def directions() -> Vector:
    return vector(1, 7, 8, 9)


@kernel
def runs(starts: Vector, theirs: Vector) -> tuple[Vector, Vector]:
    """The unbroken runs of `theirs` that begin beside `starts`, towards high and low bits."""
    step = directions()
    leap = step << spread(1)
    # A run that could be enclosed sideways never touches the edge, so none wraps round it.
    path = theirs & vector(INNER_COLUMNS, INNER_COLUMNS, -1, INNER_COLUMNS)
    up, down = path & starts << step, path & starts >> step
    up, down = up | path & up << step, down | path & down >> step
    up_pairs, down_pairs = path & path << step, path & path >> step
    up, down = up | up_pairs & up << leap, down | down_pairs & down >> leap
    return up | up_pairs & up << leap, down | down_pairs & down >> leap


@kernel
def open_places(mine: int, theirs: int) -> int:
    up, down = runs(spread(mine), spread(theirs))
    return union(up << directions() | down >> directions()) & ~(mine | theirs)


@kernel
def enclosed(bit: Vector, mine: Vector, theirs: Vector) -> Vector:
    """The runs that reach the new disc at one end and one of mine at the other."""
    up, down = runs(mine, theirs)
    new_up, new_down = runs(bit, theirs)
    return new_up & down | new_down & up


@kernel
def place(state: Reversi, bit: int) -> Reversi:
    """With no bit set, this is a pass."""
    flips = union(enclosed(spread(bit), spread(state.mine), spread(state.theirs)))
    return Reversi(state.theirs ^ flips, state.mine | flips | bit, state.player ^ 1)
