"""The rows of marbles that a move makes or breaks."""

from collections.abc import Iterator

from tandem.games._core.diagrams import Cell, diagram
from tandem.games._core.state import State
from tandem.games._kernel.grid import Grid, Line
from tandem.games._language import tr
from tandem.games._reasons.reason import Reason, named

_GRID = Grid(6, 6, lambda column, row: 6 * row + column)
_ROOMS = [set(line) for line in _GRID.lines(_GRID.mask(), 5)]  # where five can lie


def _longest(state: State, owner: int) -> Line:
    """A row of three or more that lies where five could, or no cells."""
    rows = _GRID.lines(_GRID.sides(diagram(state).pieces, owner)[0], 3)
    fitting = (row for row in rows if any(room.issuperset(row) for room in _ROOMS))
    return max(fitting, key=len, default=tuple[Cell, ...]())


def reasons(state: State, move: str) -> Iterator[Reason]:
    """A marble's row is marked. That of a rotation lies on a board that is not yet to be seen."""
    before, after = diagram(state), state.play(move)
    touched = before.moves[move]
    if before.pieces == diagram(after).pieces:
        yield Reason("changes-nothing", tr("It leaves the board as it is."), named(touched))
    for owner, side in enumerate(state.game.about.local_sides):
        was, now = _longest(state, owner), _longest(after, owner)
        if len(now) > len(was):
            text = (
                tr("It lines up three {0} marbles, {1} to {2}.")
                if len(now) == 3
                else tr("It lines up four {0} marbles, {1} to {2}.")
            ).format(side, now[0].name, now[-1].name)
            yield Reason("makes-row", text, named(touched if touched[1:] else now))
        elif len(now) < len(was):
            text = (
                tr("It breaks up three {0} marbles in a row.")
                if len(was) == 3
                else tr("It breaks up four {0} marbles in a row.")
            ).format(side)
            yield Reason("breaks-row", text, named(was))
