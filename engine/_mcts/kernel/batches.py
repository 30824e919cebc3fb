"""UCT for a game that plays many playouts at once, as a rule sheet does.

Each simulation still has its own leaf and its own playout. Until its batch is played it counts as a
loss, which sends the next ones elsewhere (virtual loss: Chaslot, Winands and van den Herik, 2008).
"""

from typing import Any

import numpy as np

from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import UNPROVEN, Path, Tree, half_points, next_seed
from tandem.engine._mcts.kernel.turns import Turns, give_turn
from tandem.engine._mcts.kernel.uct import Scratch, backpropagate, reach_leaf
from tandem.engine._mcts.kernel.values import rate_root_child, rate_visited
from tandem.games._kernel import generic
from tandem.games._kernel.bits import signed
from tandem.games._kernel.contract import DRAW, LANES, ONGOING
from tandem.games._kernel.jit import lean_kernel


def simulate(
    root: Any,
    tree: Tree,
    parameters: SearchParameters,
    scratch: Scratch,
    turns: Turns,
    simulations: int,
) -> None:
    """A total gives the same result however it is cut into calls, if that is between batches."""
    tree, parameters = borrowed(tree), borrowed(parameters)
    (moves, path), turns = borrowed(scratch), borrowed(turns)
    nodes = np.empty((LANES, len(path.nodes)), np.uint32)
    movers = np.empty((LANES, len(path.nodes)), np.int64)
    depths, outcomes = np.empty(LANES, np.int64), np.empty(LANES, np.int64)
    for child in range(1, 1 + tree.nodes[0].children):
        rate_root_child(tree, parameters, child)

    for done in range(0, simulations, LANES):
        leaves = [root][:0]  # empty, and numba knows of what
        for _ in range(min(LANES, simulations - done)):
            give_turn(tree, parameters, turns)
            path, seed = Path(nodes[len(leaves)], movers[len(leaves)]), next_seed(tree)
            state, leaf, depth, outcome = reach_leaf(root, tree, parameters, moves, path, seed)
            if outcome == ONGOING:
                _count_visit(tree, parameters, path, depth)
                depths[len(leaves)] = depth
                leaves.append(state)
            else:
                backpropagate(tree, parameters, path, leaf, depth, outcome)
        generic.playouts(root, leaves, next_seed(tree), outcomes)
        for lane in range(len(leaves)):
            path = Path(nodes[lane], movers[lane])
            _count_outcome(tree, parameters, path, depths[lane], outcomes[lane])


@lean_kernel
def _count_visit(tree: Tree, parameters: SearchParameters, path: Path, depth: int) -> None:
    tree.nodes[0].visits += 1
    for level in range(1, depth + 1):
        tree.nodes[path.nodes[level]].visits += 1
        rate_visited(tree, path.nodes[level])
    rate_root_child(tree, parameters, signed(path.nodes[1]))


@lean_kernel
def _count_outcome(
    tree: Tree, parameters: SearchParameters, path: Path, depth: int, outcome: int
) -> None:
    for level in range(1, depth + 1):
        node = tree.nodes[path.nodes[level]]
        node.points += half_points(outcome, path.movers[level])
        node.draws += outcome == DRAW
        if node.proof == UNPROVEN:  # a later simulation of the batch may have proven it
            rate_visited(tree, path.nodes[level])
    rate_root_child(tree, parameters, signed(path.nodes[1]))
