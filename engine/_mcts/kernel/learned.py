"""The `learned` search: UCT whose leaves a network judges, with implicit minimax backups.

A simulation expands one leaf and judges all its children. Each node on its way then has two
estimates, the mean of its simulations and the minimax of its children, and selection goes by a
blend of them (Lanctot, Winands, Pepels and Sturtevant, 2014).
"""

from typing import Any

import numpy as np

from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._mcts.kernel.network import CERTAIN, Judge, evaluate
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.proofs import best_proof
from tandem.engine._mcts.kernel.tree import (
    UNPROVEN,
    USED,
    WIN,
    Path,
    Tree,
    allot_children,
    begin_node,
    half_points,
    later,
    sign,
)
from tandem.engine._mcts.kernel.turns import Turns, give_turn
from tandem.engine._mcts.kernel.uct import Scratch, select
from tandem.engine._mcts.kernel.values import (
    rate_estimated,
    rate_proven,
    steer_root_child,
)
from tandem.games._kernel import generic
from tandem.games._kernel.bits import signed
from tandem.games._kernel.contract import ONGOING
from tandem.games._kernel.jit import Ints, kernel, lean_kernel

MEAN_BITS = 15  # further binary places, so that a late simulation still moves a mean

NODE = np.dtype(
    [
        ("visits", np.uint32),
        ("mean", np.uint32),  # of the score; the network's first judgement counts as a visit
        ("mean_draws", np.uint32),
        ("first_child", np.uint32),
        ("children", np.uint16),
        ("move", np.uint16),
        ("proof", np.int16),
        ("minimax", np.uint16),
    ],
    align=True,
)


def simulate(
    root: Any,
    tree: Tree,
    parameters: SearchParameters,
    scratch: Scratch,
    judge: Judge,
    turns: Turns,
    simulations: int,
) -> int:
    """Return how many were run, which is fewer than asked for once the tree is full."""
    tree, parameters, judge = borrowed(tree), borrowed(parameters), borrowed(judge)
    (moves, path), turns = borrowed(scratch), borrowed(turns)
    takes_turns = turns.fair or turns.prioritised.any()
    for child in range(1, 1 + tree.nodes[0].children):
        if tree.nodes[child].visits == 0:
            _judge(root, tree, judge, child)
        _rate(tree, child)
        steer_root_child(tree, parameters, child)

    for done in range(simulations):
        if tree.counters[USED] + len(moves) > len(tree.nodes):
            return done
        if takes_turns:
            give_turn(tree, parameters, turns)
        grow(root, tree, parameters, moves, path, judge)
        steer_root_child(tree, parameters, signed(path.nodes[1]))
    return simulations


@kernel
def grow(
    root: Any, tree: Tree, parameters: SearchParameters, moves: Ints, path: Path, judge: Judge
) -> None:
    """One simulation. The root must have children, and the tree room for more."""
    state, leaf, depth = select(root, tree, parameters, path)
    if tree.nodes[leaf].proof == UNPROVEN:
        expand(state, tree, parameters, leaf, moves, judge)
        path.movers[depth + 1] = generic.mover(state)
    _backpropagate(tree, path, depth)


@kernel
def expand(
    state: Any, tree: Tree, parameters: SearchParameters, leaf: int, moves: Ints, judge: Judge
) -> None:
    count = generic.candidates(state, moves) if parameters.prune else generic.legal(state, moves)
    first = allot_children(tree, leaf, count)
    for index in range(count):
        begin_node(tree, first + index, moves[index])
        _judge(state, tree, judge, first + index)
        _rate(tree, first + index)


@kernel
def _judge(parent: Any, tree: Tree, judge: Judge, at: int) -> None:
    node, mover = tree.nodes[at], generic.mover(parent)
    state = generic.play(parent, signed(node.move))
    outcome = generic.outcome(state)
    if outcome != ONGOING:
        node.proof = WIN * (half_points(outcome, mover) - 1)
        return
    score, draws = evaluate(state, judge)
    node.minimax = score if generic.mover(state) == mover else CERTAIN - score
    node.mean, node.mean_draws = signed(node.minimax) << MEAN_BITS, draws << MEAN_BITS


@lean_kernel
def blend(tree: Tree, at: int) -> int:
    """A node's estimated score, of CERTAIN."""
    node = tree.nodes[at]
    return (signed(node.mean) >> MEAN_BITS) + signed(node.minimax) >> 1


@lean_kernel
def _rate(tree: Tree, at: int) -> None:
    node = tree.nodes[at]
    if node.proof == UNPROVEN:
        rate_estimated(tree, at, np.float32(blend(tree, at)) / np.float32(CERTAIN))
    else:
        node.minimax = CERTAIN * (1 + sign(node.proof)) >> 1
        node.mean = signed(node.minimax) << MEAN_BITS
        node.mean_draws = CERTAIN * (node.proof == 0) << MEAN_BITS
        rate_proven(tree, at)


@lean_kernel
def _take_best_child(tree: Tree, at: int, same_player: bool) -> int:
    """Give a node the minimax of its children, and any proof. Return the best child."""
    node = tree.nodes[at]
    first = signed(node.first_child)
    best, proven = 0, False
    for child in range(first, first + node.children):
        best = max(best, signed(tree.nodes[np.uint64(child)].minimax) << 32 | child)
        proven |= tree.nodes[np.uint64(child)].proof != UNPROVEN
    node.minimax = best >> 32 if same_player else CERTAIN - (best >> 32)
    proof = best_proof(tree, at) if proven else UNPROVEN
    if proof != UNPROVEN:
        node.proof = later(proof if same_player else -proof, 1)
    return best & 0xFFFFFFFF


@lean_kernel
def _backpropagate(tree: Tree, path: Path, depth: int) -> None:
    tree.nodes[0].visits += 1
    score = draws = 0
    for level in range(depth, 0, -1):
        at = signed(path.nodes[level])
        node, source = tree.nodes[at], at
        if node.proof == UNPROVEN:
            source = _take_best_child(tree, at, path.movers[level] == path.movers[level + 1])
        if level == depth:
            score = signed(node.minimax) << MEAN_BITS
            draws = signed(tree.nodes[source].mean_draws)
        elif path.movers[level] != path.movers[level + 1]:
            score = (CERTAIN << MEAN_BITS) - score
        node.visits += 1
        share = 1 / (signed(node.visits) + 1)
        node.mean += round((score - signed(node.mean)) * share)
        node.mean_draws += round((draws - signed(node.mean_draws)) * share)
        _rate(tree, at)
