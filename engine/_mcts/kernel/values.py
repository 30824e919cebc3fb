"""The two numbers by which selection ranks a node: its value and its exploration term.

Values fall in bands, so that one comparison of floats also puts unvisited moves first, and proven
and disabled ones last. No other module knows the bands.
"""

import numpy as np

from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import UNPROVEN, WIN, Tree
from tandem.games._kernel.jit import lean_kernel
from tandem.games._kernel.rng import below

_DISABLED = 0.0
_CLOSED = 0.5  # proven, so that another simulation would teach nothing
_OPEN = 1.0  # plus the mean score
_UNVISITED = 2.0**23  # plus a random whole number below 2**23, which a float32 holds exactly


@lean_kernel
def _fix(tree: Tree, at: int, value: float) -> None:
    tree.value[at], tree.exploration_term[at] = value, 0


@lean_kernel
def rate_unvisited(tree: Tree, at: int, seed: int) -> None:
    _fix(tree, at, _UNVISITED + below(seed, int(_UNVISITED)))


@lean_kernel
def put_first(tree: Tree, at: int) -> None:
    """Until it is next rated."""
    _fix(tree, at, 4 * _UNVISITED)


@lean_kernel
def rate_visited(tree: Tree, at: int) -> None:
    node = tree.nodes[at]
    term = np.float32(1) / np.sqrt(np.float32(node.visits))
    tree.value[at] = np.float32(_OPEN) + np.float32(node.points) * np.float32(0.5) * term * term
    tree.exploration_term[at] = term


@lean_kernel
def rate_estimated(tree: Tree, at: int, score: np.float32) -> None:
    """For a node that had an estimate before its first visit."""
    tree.value[at] = np.float32(_OPEN) + score
    tree.exploration_term[at] = np.float32(1) / np.sqrt(np.float32(tree.nodes[at].visits + 1))


@lean_kernel
def rate_proven(tree: Tree, at: int) -> None:
    """Below the root. A draw still competes with the open moves, at its exact score."""
    _fix(tree, at, _OPEN + 0.5 if tree.nodes[at].proof == 0 else _CLOSED)


@lean_kernel
def rate_root_child(tree: Tree, parameters: SearchParameters, at: int) -> None:
    if tree.nodes[at].visits:
        rate_visited(tree, at)
    steer_root_child(tree, parameters, at)


@lean_kernel
def steer_root_child(tree: Tree, parameters: SearchParameters, at: int) -> None:
    """Steering acts here alone, on a child that has just been rated like any other.

    Every root move wants a value, so proven ones yield to the rest.
    """
    node, boost = tree.nodes[at], parameters.boost[at - 1]
    if boost == 0:
        _fix(tree, at, _DISABLED)
    elif node.visits == 0:
        value = _UNVISITED + parameters.order[at - 1]
        _fix(tree, at, value if node.proof == UNPROVEN else value / 2)
    elif node.proof != UNPROVEN:
        _fix(tree, at, _CLOSED + node.proof / (4 * WIN))
    else:
        tree.exploration_term[at] *= boost
        if not parameters.greed:
            tree.value[at] = _OPEN
