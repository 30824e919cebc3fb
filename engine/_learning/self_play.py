"""Games of the `learned` search against itself, as examples for its network to learn from.

A position's target is a TD(lambda) return (Sutton, 1988) over what short searches found there and
later in the game. Random moves show the network the bad positions that a search must also judge.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.kernel.learned import MEAN_BITS, blend, expand, grow
from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._mcts.kernel.network import CERTAIN, DRAWS, SCORE, Judge
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.proofs import best_proof
from tandem.engine._mcts.kernel.tree import UNPROVEN, USED, Tree, half_points, next_seed
from tandem.engine._mcts.kernel.uct import Scratch
from tandem.games._kernel import generic
from tandem.games._kernel.bits import signed
from tandem.games._kernel.contract import DRAW, ONGOING
from tandem.games._kernel.jit import Ints, kernel, lean_kernel
from tandem.games._kernel.rng import below


class PlayStyle(NamedTuple):
    simulations: int  # per move
    trace: float  # lambda: 0 trusts the search alone, and 1 the game's result alone
    random_moves: int  # in a thousand
    random_opening: int  # moves, at most


class Examples(NamedTuple):
    inputs: Ints  # (capacity, words)
    movers: Ints  # (capacity,)
    targets: NDArray[np.float32]  # (capacity, output), from 0 to 1
    followed: NDArray[np.bool_]  # (capacity,): whether the game went on with the search's move


def new_examples(capacity: int, words: int) -> Examples:
    inputs, movers = np.zeros((capacity, words), np.int64), np.zeros(capacity, np.int64)
    return Examples(inputs, movers, np.zeros((capacity, 2), np.float32), np.zeros(capacity, bool))


def play_games(
    start: Any,
    tree: Tree,
    parameters: SearchParameters,
    scratch: Scratch,
    judge: Judge,
    style: PlayStyle,
    examples: Examples,
    wanted: int,
) -> tuple[int, int]:
    """Play until there are `wanted` examples, with room for a game more. Count them and games."""
    tree, parameters, judge = borrowed(tree), borrowed(parameters), borrowed(judge)
    scratch, examples = borrowed(scratch), borrowed(examples)
    count = games = 0
    while count < wanted:
        state, first = start, count
        opening = below(next_seed(tree), style.random_opening + 1)
        while generic.outcome(state) == ONGOING:
            best = _search(state, tree, parameters, scratch, judge, style.simulations)
            move = signed(tree.nodes[best].move)
            if count - first < opening or below(next_seed(tree), 1000) < style.random_moves:
                move = scratch.moves[below(next_seed(tree), generic.legal(state, scratch.moves))]
            generic.inputs(state, examples.inputs[count])
            examples.movers[count] = generic.mover(state)
            examples.targets[count, SCORE] = blend(tree, best) / CERTAIN
            examples.targets[count, DRAWS] = (tree.nodes[best].mean_draws >> MEAN_BITS) / CERTAIN
            examples.followed[count] = move == tree.nodes[best].move
            count += 1
            state = generic.play(state, move)
        _look_back(examples, first, count, generic.outcome(state), style.trace)
        games += 1
    return count, games


@kernel
def _search(
    state: Any,
    tree: Tree,
    parameters: SearchParameters,
    scratch: Scratch,
    judge: Judge,
    simulations: int,
) -> int:
    """The root's best child."""
    root = tree.nodes[0]
    root.visits, tree.counters[USED] = 1, 1
    expand(state, tree, parameters, 0, scratch.moves, judge)
    for _ in range(simulations):
        if best_proof(tree, 0) != UNPROVEN:
            break
        grow(state, tree, parameters, scratch.moves, scratch.path, judge)
    best = 1
    for child in range(2, 1 + root.children):
        if blend(tree, child) > blend(tree, best):
            best = child
    return best


@lean_kernel
def _look_back(examples: Examples, first: int, end: int, outcome: int, trace: float) -> None:
    """Mix into each of one game's targets what came of the move, unless it was a random one."""
    score, draws = half_points(outcome, 0) / 2, 1.0 * (outcome == DRAW)  # the first player's
    for at in range(end - 1, first - 1, -1):
        target, second = examples.targets[at], examples.movers[at]
        weight = trace * examples.followed[at]
        target[SCORE] += weight * ((1 - score if second else score) - target[SCORE])
        target[DRAWS] += weight * (draws - target[DRAWS])
        score, draws = 1 - target[SCORE] if second else target[SCORE], target[DRAWS]
