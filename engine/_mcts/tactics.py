"""Short exact questions about a position."""

import functools

import numpy as np

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.kernel.exact import new_stack
from tandem.engine._mcts.kernel.tree import UNPROVEN, WIN
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.state import SIDES, Side, State, other, packed

_ALL_NODES = 1 << 62
_REMEMBERED = 20_000


def wins_within(state: State, side: Side, moves: int, nodes: int = _ALL_NODES) -> bool:
    """Whether `side` can force a win in so many moves of both players. Keep `moves` small.

    It is False too if the `nodes` run out.
    """
    kernels = search_kernels(state.game)
    stack = new_stack(kernels.game.rules.max_length, kernels.game.rules.max_moves)
    table, least = np.zeros(1 << 10, np.int64), WIN - moves
    bound = kernels.prove(packed(state), SIDES.index(side), least, nodes, stack, table, None)
    return bool(least <= bound < UNPROVEN)


def left_in_turn(state: State) -> int:
    length = state.game.about.turn_length
    afters = (state.play(move) for move in state.legal_moves())
    goes_on = length > 1 and any(not s.result and s.to_move == state.to_move for s in afters)
    return length if goes_on else 1


def misses_win(state: State, move: str) -> bool:
    """The mover could have won in this turn, and after `move` cannot."""
    side, left = state.to_move, left_in_turn(state)
    return wins_within(state, side, left) and not wins_within(state.play(move), side, left - 1)


def misses_block(state: State, move: str) -> bool:
    """After `move` the opponent wins by the end of their next turn, which could be avoided."""
    rival, horizon = other(state.to_move), left_in_turn(state) + state.game.about.turn_length
    return wins_within(state.play(move), rival, horizon - 1) and not wins_within(
        state, rival, horizon
    )


@functools.lru_cache(_REMEMBERED)
def proofs(state: State, simulations: int) -> Analysis:
    """Every move searched alike, with one seed, so that a position always gets the same answer."""
    settings = Settings("strong", Budget(simulations))
    return Search(state, settings, 0, evenly=True).run(settings.budget)
