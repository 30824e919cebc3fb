"""UCT (Kocsis and Szepesvari, 2006), for any game: select, expand, evaluate, backpropagate.

With `strong` it also passes proofs up the tree, and uses a game's informed playouts. The phases
hand on a leaf as its state, its node and its depth. They are all inlined into `simulate`.
"""

from typing import Any, NamedTuple

import numpy as np

from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.proofs import pass_proof_up
from tandem.engine._mcts.kernel.tree import (
    UNPROVEN,
    USED,
    WIN,
    Path,
    Tree,
    allot_children,
    begin_node,
    half_points,
    next_seed,
    sign,
)
from tandem.engine._mcts.kernel.turns import Turns, give_turn
from tandem.engine._mcts.kernel.ucb import best_child
from tandem.engine._mcts.kernel.values import rate_root_child, rate_unvisited, rate_visited
from tandem.games._kernel import generic
from tandem.games._kernel.bits import signed
from tandem.games._kernel.contract import DRAW, ONGOING
from tandem.games._kernel.jit import Ints, kernel, lean_kernel
from tandem.games._kernel.rng import advance

# Each further eighth of the tree's memory takes twice the visits to earn an expansion.
_PATIENCE_STEPS = 8


class Scratch(NamedTuple):
    moves: Ints  # (max moves,)
    path: Path


def new_scratch(max_length: int, max_moves: int) -> Scratch:
    path = Path(np.zeros(max_length + 1, np.uint32), np.zeros(max_length + 1, np.int64))
    return Scratch(np.zeros(max_moves, np.int64), path)


def simulate(
    root: Any,
    tree: Tree,
    parameters: SearchParameters,
    scratch: Scratch,
    turns: Turns,
    simulations: int,
) -> None:
    """Run more simulations. How a total is cut into calls makes no difference to the result."""
    tree, parameters = borrowed(tree), borrowed(parameters)
    (moves, path), turns = borrowed(scratch), borrowed(turns)
    takes_turns = turns.fair or turns.prioritised.any()
    for child in range(1, 1 + tree.nodes[0].children):
        rate_root_child(tree, parameters, child)

    for _ in range(simulations):
        if takes_turns:
            give_turn(tree, parameters, turns)
        seed = next_seed(tree)
        state, leaf, depth, outcome = reach_leaf(root, tree, parameters, moves, path, seed)
        if outcome == ONGOING:
            outcome = _evaluate(state, parameters, moves, seed)
        backpropagate(tree, parameters, path, leaf, depth, outcome)


@kernel
def reach_leaf(
    root: Any, tree: Tree, parameters: SearchParameters, moves: Ints, path: Path, seed: int
) -> tuple[Any, int, int, int]:
    """Select and expand. With the leaf comes its outcome, if that is known."""
    state, leaf, depth = select(root, tree, parameters, path)
    if _is_expandable(state, tree, parameters, leaf, len(moves)):
        _expand(state, tree, parameters, leaf, moves, ~seed)
        state, leaf, depth = _descend(state, tree, parameters, path, leaf, depth)
    return state, leaf, depth, _exact_outcome(state, tree, parameters, leaf, path.movers[depth])


@kernel
def select(root: Any, tree: Tree, parameters: SearchParameters, path: Path) -> tuple[Any, int, int]:
    """Follow the best children from the root, to a node that has none or is proven."""
    state, at, depth = root, 0, 0
    while tree.nodes[at].proof == UNPROVEN and tree.nodes[at].children:
        state, at, depth = _descend(state, tree, parameters, path, at, depth)
    return state, at, depth


@kernel
def _descend(
    state: Any, tree: Tree, parameters: SearchParameters, path: Path, at: int, depth: int
) -> tuple[Any, int, int]:
    child = best_child(tree, at, parameters.exploration)
    path.nodes[depth + 1], path.movers[depth + 1] = child, generic.mover(state)
    return generic.play(state, signed(tree.nodes[child].move)), child, depth + 1


@kernel
def _is_expandable(
    state: Any, tree: Tree, parameters: SearchParameters, leaf: int, max_moves: int
) -> bool:
    """Not before a leaf's second visit. A full tree stops growing, and the search goes on."""
    node, used, capacity = tree.nodes[leaf], tree.counters[USED], len(tree.nodes)
    if node.proof != UNPROVEN or node.visits == 0 or used + max_moves > capacity:
        return False
    if parameters.strong and node.visits >> _PATIENCE_STEPS * used // capacity == 0:
        return False
    return generic.outcome(state) == ONGOING


@kernel
def _expand(
    state: Any, tree: Tree, parameters: SearchParameters, leaf: int, moves: Ints, seed: int
) -> None:
    """Give the leaf all its children, to be tried in random order."""
    count = generic.candidates(state, moves) if parameters.prune else generic.legal(state, moves)
    first = allot_children(tree, leaf, count)
    for index in range(count):
        begin_node(tree, first + index, moves[index])
        tree.nodes[first + index].points = tree.nodes[first + index].draws = 0
        seed = advance(seed)
        rate_unvisited(tree, first + index, seed)


@kernel
def _exact_outcome(
    state: Any, tree: Tree, parameters: SearchParameters, leaf: int, mover: int
) -> int:
    """ONGOING, unless the leaf is proven or ends the game, which `strong` records as a proof."""
    node = tree.nodes[leaf]
    if node.proof != UNPROVEN:
        return half_points(1 + sign(node.proof), mover)
    outcome = generic.outcome(state)
    if outcome != ONGOING and parameters.strong:
        node.proof = WIN * (half_points(outcome, mover) - 1)
    return outcome


@kernel
def _evaluate(state: Any, parameters: SearchParameters, moves: Ints, seed: int) -> int:
    """Estimate an unfinished state, in the first player's half points: here, by one playout."""
    if parameters.decisive:
        return generic.decisive_playout(state, seed, moves)
    return generic.playout(state, seed, moves)


@lean_kernel
def backpropagate(
    tree: Tree, parameters: SearchParameters, path: Path, leaf: int, depth: int, outcome: int
) -> None:
    tree.nodes[0].visits += 1
    for level in range(1, depth + 1):
        node = tree.nodes[path.nodes[level]]
        node.visits += 1
        node.points += half_points(outcome, path.movers[level])
        node.draws += outcome == DRAW
        rate_visited(tree, path.nodes[level])
    if tree.nodes[leaf].proof != UNPROVEN:
        pass_proof_up(tree, path, depth)
    rate_root_child(tree, parameters, signed(path.nodes[1]))
