"""A compiled game for Tandem. A move is the number of sticks to take."""

from typing import NamedTuple

import numpy as np

from tandem.games.kit import FIRST, ONGOING, Rules, kernel, win_for


class Sticks(NamedTuple):
    left: int
    player: int


@kernel
def legal(state: Sticks, moves: np.ndarray) -> int:
    count = min(state.left, 3)
    for index in range(count):
        moves[index] = index + 1
    return count


@kernel
def play(state: Sticks, move: int) -> Sticks:
    return Sticks(state.left - move, 1 - state.player)


@kernel
def mover(state: Sticks) -> int:
    return state.player


@kernel
def outcome(state: Sticks) -> int:
    return ONGOING if state.left else win_for(1 - state.player)


RULES = Rules(
    version=1,
    start=Sticks(21, FIRST),
    max_moves=3,
    max_length=21,
    legal=legal,
    play=play,
    mover=mover,
    outcome=outcome,
    name_move=str,
)
