"""UCT (Kocsis and Szepesvari, 2006), for any game.

With `strong` it also passes proofs up the tree (Winands, Bjornsson and Saito, 2008), and uses a
game's decisive playouts.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.kernel.memory import borrowed, prefetch
from tandem.engine._mcts.kernel.select import best_child
from tandem.engine._mcts.kernel.tree import (
    CLOSED,
    DISABLED,
    OPEN,
    RANDOM,
    UNPROVEN,
    UNVISITED,
    USED,
    WIN,
    Float32s,
    Tree,
    later,
    sign,
)
from tandem.games._kernel import generic
from tandem.games._kernel.bits import signed
from tandem.games._kernel.contract import DRAW, ONGOING
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.rng import advance, below, scramble

# sqrt(ln N), indexed by the top 16 bits of N as a float32. That is exact up to N = 256 and within
# 0.1% above, and a call to `log` at every level would be a good part of a simulation's time.
_ONE = 0x3F80
_VISITS = (np.arange(_ONE, 0x5000, dtype=np.int32) << 16).view(np.float32)
_SQRT_LOG = np.sqrt(np.log(_VISITS, dtype=np.float64)).astype(np.float32)
# Each further eighth of the tree's memory takes twice the visits to earn an expansion.
_PATIENCE_STEPS = 8


class SearchParameters(NamedTuple):
    strong: bool
    prune: bool  # expand only the game's candidate moves
    exploration: float
    greed: float  # 1, or 0 to share the simulations evenly among the root's moves
    boost: Float32s  # (root moves,): each one's multiple of `exploration`, or 0 if it is disabled
    order: Float32s  # (root moves,): distinct whole numbers; the highest is tried first


class Scratch(NamedTuple):
    moves: Ints  # (max moves,)
    path: NDArray[np.uint32]  # (max length + 1,): the nodes of one simulation, by depth
    movers: Ints  # (max length + 1,): who chose each of them


def new_scratch(max_length: int, max_moves: int) -> Scratch:
    path = np.zeros(max_length + 1, np.uint32)
    return Scratch(np.zeros(max_moves, np.int64), path, np.zeros(len(path), np.int64))


@kernel
def _sqrt_log(visits: int) -> Any:
    bits: Any = np.float32(visits).view(np.uint32)
    return _SQRT_LOG[np.uint64(max(signed(bits) >> 16, _ONE) - _ONE)]


@kernel
def _points(outcome: int, player: int) -> int:
    """Turn the first player's half points into this player's, or back."""
    return outcome + player * (2 - 2 * outcome)


@kernel
def _rate(tree: Tree, at: int) -> None:
    node = tree.nodes[at]
    exploration_term = np.float32(1) / np.sqrt(np.float32(node.visits))
    tree.value[at] = (
        np.float32(OPEN)
        + np.float32(node.points) * np.float32(0.5) * exploration_term * exploration_term
    )
    tree.exploration_term[at] = exploration_term


@kernel
def _rate_root_child(tree: Tree, parameters: SearchParameters, at: int) -> None:
    """Steering acts here alone. Every root move wants a value, so proven ones yield to the rest."""
    node, boost = tree.nodes[at], parameters.boost[at - 1]
    if boost == 0:
        tree.value[at], tree.exploration_term[at] = DISABLED, 0
    elif node.visits == 0:
        value = UNVISITED + parameters.order[at - 1]
        tree.value[at], tree.exploration_term[at] = (
            value if node.proof == UNPROVEN else value / 2,
            0,
        )
    elif node.proof != UNPROVEN:
        tree.value[at], tree.exploration_term[at] = CLOSED + node.proof / (4 * WIN), 0
    else:
        _rate(tree, at)
        tree.exploration_term[at] *= boost
        if not parameters.greed:
            tree.value[at] = OPEN


@kernel
def _expand(tree: Tree, at: int, moves: Ints, count: int, seed: int) -> None:
    first = tree.counters[USED]
    tree.counters[USED] += count
    tree.nodes[at].first_child, tree.nodes[at].children = first, count
    for index in range(count):
        child = tree.nodes[first + index]
        child.visits = child.points = child.draws = child.first_child = child.children = 0
        child.move, child.proof = moves[index], UNPROVEN
        seed = advance(seed)
        tree.value[first + index] = UNVISITED + below(seed, int(UNVISITED))
        tree.exploration_term[first + index] = 0


@kernel
def _best_proof(tree: Tree, at: int) -> int:
    """What the children prove for the player to move at this node."""
    node = tree.nodes[at]
    best, complete = -WIN, True
    for child in tree.nodes[node.first_child : node.first_child + node.children]:
        if child.proof == UNPROVEN:
            complete = False
        else:
            best = max(best, child.proof)
    return best if complete or best > 0 else UNPROVEN


@kernel
def _pass_proof_up(tree: Tree, path: NDArray[np.uint32], movers: Ints, depth: int) -> None:
    """`path[depth]` is proven; prove as many of its ancestors below the root as follow from it."""
    while depth > 1:
        at = path[depth]
        tree.value[at] = OPEN + 0.5 if tree.nodes[at].proof == 0 else CLOSED
        tree.exploration_term[at] = 0
        proof = _best_proof(tree, path[depth - 1])
        if proof == UNPROVEN:
            return
        same_player = movers[depth - 1] == movers[depth]
        tree.nodes[path[depth - 1]].proof = later(proof if same_player else -proof, 1)
        depth -= 1


def simulate(
    root: Any, tree: Tree, parameters: SearchParameters, scratch: Scratch, simulations: int
) -> None:
    """Run more simulations. How a total is cut into calls makes no difference to the result."""
    tree, parameters = borrowed(tree), borrowed(parameters)
    moves, path, movers = borrowed(scratch)
    nodes = tree.nodes
    exploration = np.float32(parameters.exploration)
    for at in range(1, 1 + nodes[0].children):
        _rate_root_child(tree, parameters, at)

    for _ in range(simulations):
        tree.counters[RANDOM] = advance(tree.counters[RANDOM])
        seed = scramble(tree.counters[RANDOM])
        state, node, depth, at = root, nodes[0], 0, 0

        while node.proof == UNPROVEN:
            # Expansion. A full tree stops growing, and the search goes on.
            if node.children == 0:
                used = tree.counters[USED]
                if node.visits == 0 or used + len(moves) > len(nodes):
                    break
                if parameters.strong and node.visits >> _PATIENCE_STEPS * used // len(nodes) == 0:
                    break
                if generic.outcome(state) != ONGOING:
                    break
                count = (
                    generic.candidates(state, moves)
                    if parameters.prune
                    else generic.legal(state, moves)
                )
                _expand(tree, at, moves, count, ~seed)
            # Selection.
            scale = exploration * _sqrt_log(node.visits)
            first, count = signed(node.first_child), signed(node.children)
            for ahead in (0, 2, 5, 7):
                prefetch(nodes, first + ahead)
            at = best_child(tree.value, tree.exploration_term, first, count, scale)
            node = nodes[at]
            depth += 1
            path[depth], movers[depth] = at, generic.mover(state)
            state = generic.play(state, signed(node.move))

        # Playout.
        outcome = generic.outcome(state)
        if node.proof != UNPROVEN:
            outcome = _points(1 + sign(node.proof), movers[depth])
        elif outcome != ONGOING:
            if parameters.strong:
                node.proof = WIN * (_points(outcome, movers[depth]) - 1)
        elif parameters.strong:
            outcome = generic.decisive_playout(state, seed, moves)
        else:
            outcome = generic.playout(state, seed, moves)

        # Backpropagation.
        nodes[0].visits += 1
        for level in range(1, depth + 1):
            visited = nodes[path[level]]
            visited.visits += 1
            visited.points += _points(outcome, movers[level])
            visited.draws += outcome == DRAW
            _rate(tree, path[level])
        if node.proof != UNPROVEN:
            _pass_proof_up(tree, path, movers, depth)
        _rate_root_child(tree, parameters, signed(path[1]))
