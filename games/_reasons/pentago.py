"""The rows of marbles that a move makes or breaks."""

from collections.abc import Iterator

from tandem.games._core.diagrams import Cell, diagram
from tandem.games._core.state import State
from tandem.games._kernel.grid import Grid, Line
from tandem.games._reasons.reason import Reason, named

_GRID = Grid(6, 6, lambda column, row: 6 * row + column)
_ROOMS = [set(line) for line in _GRID.lines(_GRID.mask(), 5)]  # where five can lie
_WORDS = {3: "three", 4: "four"}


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
        yield Reason("changes-nothing", "It leaves the board as it is.", named(touched))
    for owner, side in enumerate(state.game.about.sides):
        was, now = _longest(state, owner), _longest(after, owner)
        if len(now) > len(was):
            text = (
                f"It lines up {_WORDS[len(now)]} {side} marbles, {now[0].name} to {now[-1].name}."
            )
            yield Reason("makes-row", text, named(touched if touched[1:] else now))
        elif len(now) < len(was):
            text = f"It breaks up {_WORDS[len(was)]} {side} marbles in a row."
            yield Reason("breaks-row", text, named(was))
