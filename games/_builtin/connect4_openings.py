"""The exact outcome of every Connect Four position with up to eight discs.

The positions with eight were solved with Markus Thill's BitBully, and the rest follow by minimax.
scripts/pack_openings.py makes the file. States are laid out as in `connect4`.
"""

import functools
from importlib.resources import files

import numpy as np

from tandem.games._kernel.contract import ONGOING
from tandem.games._kernel.jit import Ints

DISCS = 8
_COLUMNS = _STRIDE = 7


def position_number(mine: int, theirs: int) -> int:
    """One for each position and its mirror image."""
    number = mine + (mine | theirs)
    columns = (number >> _STRIDE * column & (1 << _STRIDE) - 1 for column in range(_COLUMNS))
    return min(number, functools.reduce(lambda bits, column: bits << _STRIDE | column, columns))


@functools.cache
def _table() -> tuple[Ints, Ints]:
    with files("tandem.resources").joinpath("connect4-openings.npz").open("rb") as file:
        stored = np.load(file)
        return np.cumsum(stored["gaps"]), stored["outcomes"]


def known_outcome(state: tuple[int, ...]) -> int:
    mine, theirs, _ = state
    if (mine | theirs).bit_count() > DISCS:
        return ONGOING
    (numbers, outcomes), number = _table(), position_number(mine, theirs)
    at = min(int(np.searchsorted(numbers, number)), len(numbers) - 1)
    return int(outcomes[at]) if numbers[at] == number else ONGOING
