"""What an evaluation of Reversi can weigh."""

from tandem.games._builtin.reversi.discs import CORNERS, GRID, Reversi, directions, open_places
from tandem.games._kernel.bits import count, word
from tandem.games._kernel.contract import Features
from tandem.games._kernel.grid import Cell
from tandem.games._kernel.jit import kernel
from tandem.games._kernel.simd import Vector, spread, union, vector

_NAMES = ("a1", "b1", "c1", "d1", "b2", "c2", "d2", "c3", "d3", "d4")
_MIDDLE_GAME, _ENDING = 25, 45  # the discs on the board at which each begins


def _family(cell: Cell) -> str:
    row, column = sorted(min(at, 7 - at) for at in cell)
    return f"{'abcd'[column]}{row + 1}"


_FAMILIES = {n: tuple(cell for cell in GRID.named.values() if _family(cell) == n) for n in _NAMES}
_MASKS = tuple(word(GRID.mask(cells.__contains__)) for cells in _FAMILIES.values())
_NOT_LOW = word(GRID.mask(lambda cell: cell.column > 0))
_NOT_HIGH = word(GRID.mask(lambda cell: cell.column < 7))


@kernel
def _lead(state: Reversi, cells: int) -> int:
    return count(state.mine & cells) - count(state.theirs & cells)


@kernel
def _count_squares(s: Reversi) -> tuple[int, ...]:
    a1, b1, c1, d1, b2, c2, d2, c3, d3, d4 = _MASKS
    return (
        _lead(s, a1), _lead(s, b1), _lead(s, c1), _lead(s, d1), _lead(s, b2),
        _lead(s, c2), _lead(s, d2), _lead(s, c3), _lead(s, d3), _lead(s, d4),
    )  # fmt: skip


@kernel
def _up(cells: Vector) -> Vector:
    """One step along each of the four lines, towards the high bits."""
    return cells << directions() & vector(_NOT_LOW, _NOT_HIGH, -1, _NOT_LOW)


@kernel
def _down(cells: Vector) -> Vector:
    return cells >> directions() & vector(_NOT_HIGH, _NOT_LOW, -1, _NOT_HIGH)


@kernel
def _beside(cells: int) -> int:
    return union(_up(spread(cells)) | _down(spread(cells)))


@kernel
def _stable(discs: int, exposed: Vector) -> int:
    """Those that on every line are either not exposed or next to a stable disc of their own."""
    stable, before = 0, -1
    while stable != before:
        before, leaning = stable, _up(spread(stable)) | _down(spread(stable))
        stable = discs & ~union(exposed & (leaning ^ spread(-1)))
    return stable


@kernel
def _stable_lead(state: Reversi) -> int:
    """A lower bound on the discs that can never be turned. It is 0 until a corner is taken."""
    taken = state.mine | state.theirs
    if not taken & CORNERS:
        return 0
    unfilled = spread(~taken)  # on each line, the cells of those that have a gap
    for _ in range(7):
        unfilled = unfilled | _up(unfilled) | _down(unfilled)
    exposed = unfilled & _up(spread(-1)) & _down(spread(-1))  # a line's end cannot be enclosed
    return count(_stable(state.mine, exposed)) - count(_stable(state.theirs, exposed))


@kernel
def _count_others(state: Reversi) -> tuple[int, ...]:
    mine, theirs, empty = state.mine, state.theirs, ~(state.mine | state.theirs)
    return (
        _lead(state, -1),
        count(open_places(mine, theirs)) - count(open_places(theirs, mine)),
        count(_beside(theirs) & empty) - count(_beside(mine) & empty),
        _stable_lead(state),
    )


@kernel
def _phase(state: Reversi) -> int:
    discs = count(state.mine | state.theirs)
    return int(discs >= _MIDDLE_GAME) + int(discs >= _ENDING)


@kernel
def _terminal_scores(state: Reversi) -> tuple[float, float]:
    return 0.5 + _lead(state, -1) / 128, 0.5 + _lead(state, CORNERS) / 8


FEATURES = Features(
    squares=_FAMILIES,
    others=("discs", "mobility", "potential_mobility", "stable_discs"),
    phases=("opening", "middle", "ending"),
    count_squares=_count_squares,
    count_others=_count_others,
    phase=_phase,
    terminal_scores=_terminal_scores,
    terminal_score_names=("margin", "corners"),
    # The Othello League's standard heuristic.
    standard=(1.0, -0.25, 0.10, 0.05, -0.25, 0.01, 0.01, 0.05, 0.02, 0.01),
)
