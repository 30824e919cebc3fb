"""Novak and Fister's no-loss strategy for tic-tac-toe, with its seeded bugs.

Cells are 1 to 9, row by row. Bug k, from 1 to 8, leaves out step k. Bug 9 is the paper's misprint:
step 8 never looks at corner 9.
"""

from collections.abc import Iterator

from tandem.engine._hunters.encoding import encoding_of
from tandem.games._core.state import SIDES, State

_NAMES = dict(enumerate((column + row for row in "123" for column in "abc"), 1))
_LINES = ({1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {1, 4, 7}, {2, 5, 8}, {3, 6, 9}, {1, 5, 9}, {3, 5, 7})
_CENTRE, _CORNERS, _EDGES = {5}, {1, 3, 7, 9}, {2, 4, 6, 8}
_BESIDE = {1: {2, 4}, 3: {2, 6}, 7: {4, 8}, 9: {6, 8}}


def choices(state: State, bug: int | None) -> list[str]:
    """The moves among which the strategy picks uniformly."""
    values, own = encoding_of(state.game).of(state), 1 + SIDES.index(state.to_move)
    mine, theirs, free = (
        {cell for cell, value in enumerate(values, 1) if value == mark}
        for mark in (own, 3 - own, 0)
    )
    offers = (cells & free for step, cells in enumerate(_steps(mine, theirs, bug)) if step != bug)
    return [_NAMES[cell] for cell in sorted(next(filter(None, offers), free))]


def _steps(mine: set[int], theirs: set[int], bug: int | None) -> Iterator[set[int]]:
    """The cells that each step would take, from step 0, if they are free."""

    def when(applies: object, cells: set[int]) -> set[int]:
        return cells if applies else set()

    def completing(marks: set[int]) -> set[int]:
        return {min(line - marks) for line in _LINES if len(line - marks) == 1}

    marks = len(mine | theirs)
    yield when(marks == 0, _CENTRE)
    yield when(marks == 1, _CENTRE)
    yield completing(mine)
    yield completing(theirs)
    yield when(marks == 3, {corner for corner, edges in _BESIDE.items() if edges <= theirs})
    yield when(marks == 3 and theirs in ({1, 9}, {3, 7}), _EDGES)
    yield when(marks == 3 and theirs & _CENTRE and theirs & _CORNERS, _CORNERS)
    yield when(marks == 1 and theirs == _CENTRE, _CORNERS)
    held = sorted(theirs & _CORNERS - when(bug == 9, {9}))
    yield set([10 - corner for corner in held if 10 - corner not in mine | theirs][:1])
