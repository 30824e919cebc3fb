"""Exact search: fail-soft alpha-beta with a null window and a transposition table, for any game.

It answers one question, whether a position scores at least a threshold, in the scores of
`tree.WIN`. A threshold near WIN asks for a quick win, and so limits the depth. The stack is held
in arrays, so that the search can pause after any number of nodes.

A network orders the moves, if there is one. It takes as long as several nodes for each move, so it
is asked only at the depths where subtrees have lately been large.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.kernel.memory import borrowed, prefetch
from tandem.engine._mcts.kernel.network import CERTAIN, Judge, evaluate
from tandem.engine._mcts.kernel.tree import UNPROVEN, WIN, half_points, later
from tandem.games._kernel import generic
from tandem.games._kernel.contract import ONGOING
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import rank, ranked

# A table entry is one word:   | the key's top 42 bits | WIN - upper bound | lower bound + WIN |
# The bounds are counted from the entry's own position, and an empty entry says nothing.
_BOUND_BITS = 11
_BOUND = (1 << _BOUND_BITS) - 1
_CHECK = -1 << 2 * _BOUND_BITS

# `size` counts the nodes expanded below a frame, and `usual` is a moving average of that.
_FIELDS = "key", "count", "tried", "best", "maximising", "size", "usual"
_FRAME = np.dtype([(name, np.int64) for name in _FIELDS], align=True)
_LARGE = 1000  # nodes
_JUDGING_COST = 4  # nodes, for each move
_PLACE_BONUS = CERTAIN // 10  # for each place further forward in the game's own order


class Stack(NamedTuple):
    frames: NDArray[Any]  # (max length + 1,) of _FRAME
    moves: Ints  # (max length + 1, max moves)
    depth: Ints  # (1,): where to go on; set it to 0 before a new question


def new_stack(max_length: int, max_moves: int) -> Stack:
    moves = np.empty((max_length + 1, max_moves), np.int64)
    frames = np.empty(max_length + 1, _FRAME)
    frames["usual"] = 4 * _LARGE
    return Stack(frames, moves, np.zeros(1, np.int64))


@kernel
def _known(table: Ints, key: int) -> tuple[int, int]:
    entry = table[key & len(table) - 1]
    if (entry ^ key) & _CHECK:
        return -WIN, WIN
    return (entry & _BOUND) - WIN, WIN - (entry >> _BOUND_BITS & _BOUND)


@kernel
def _remember(table: Ints, key: int, bound: int, is_lower: bool) -> None:
    lower, upper = _known(table, key)
    lower, upper = (max(lower, bound), upper) if is_lower else (lower, min(upper, bound))
    table[key & len(table) - 1] = key & _CHECK | WIN - upper << _BOUND_BITS | lower + WIN


@kernel
def _order(state: Any, moves: Ints, count: int, judge: Judge) -> None:
    mover = generic.mover(state)
    for index in range(count):
        move = moves[index]
        after = generic.play(state, move)
        outcome = generic.outcome(after)
        if outcome != ONGOING:
            score = 2 * CERTAIN * (half_points(outcome, mover) - 1) + CERTAIN // 2
        else:
            score = evaluate(after, judge)[0]
            score = score if generic.mover(after) == mover else CERTAIN - score
        rank(moves, index, move, score - _PLACE_BONUS * index)
    ranked(moves, count)


def prove(
    root: Any,
    player: int,
    threshold: int,
    nodes: int,
    stack: Stack,
    table: Ints,
    judge: Judge | None,
) -> int:
    """Return a bound on `player`'s score, or UNPROVEN if the nodes ran out first.

    It is a lower bound if it reaches `threshold`, else an upper one. `table` has a power of two
    entries, and serves one `player` only.
    """
    stack, table = borrowed(stack), borrowed(table)
    frames, moves, depth = stack.frames, stack.moves, stack.depth[0]
    states = [root] * len(frames)
    for level in range(depth):
        states[level + 1] = generic.play(states[level], moves[level, frames[level].tried])

    while nodes > 0:
        nodes -= 1
        state, frame = states[depth], frames[depth]
        outcome = generic.outcome(state)
        if outcome != ONGOING:
            lower = upper = (outcome - 1) * (1 - 2 * player) * (WIN - depth)
        else:
            lower, upper = depth + 1 - WIN, WIN - depth - 1
            if lower < threshold <= upper:
                frame.key = generic.key(state)
                prefetch(table, frame.key & len(table) - 1)
                frame.count = generic.candidates(state, moves[depth])
                if frame.count > 1:  # a forced move is not worth a trip to memory
                    lower, upper = _known(table, frame.key)
                    lower, upper = later(lower, depth), later(upper, depth)

        if lower < threshold <= upper:
            frame.maximising = generic.mover(state) == player
            frame.tried, frame.best = 0, -WIN if frame.maximising else WIN
            if judge is not None:
                frame.size = 1
                if frame.usual > _LARGE and frame.count > 1:
                    _order(state, moves[depth], frame.count, borrowed(judge))
                    nodes -= _JUDGING_COST * frame.count
        else:
            score: int = lower if lower >= threshold else upper
            # Hand the score up, until some position has a move that is still worth trying.
            while depth > 0:
                frame = frames[depth - 1]
                frame.best = max(frame.best, score) if frame.maximising else min(frame.best, score)
                frame.tried += 1
                if (score >= threshold) != frame.maximising and frame.tried < frame.count:
                    break
                depth -= 1
                score = frame.best
                if frame.count > 1:
                    _remember(table, frame.key, later(score, -depth), score >= threshold)
                if judge is not None:
                    frame.usual += frame.size - frame.usual >> 4
                    frames[depth - 1].size += frame.size  # the root's goes to the unused last frame
            if depth == 0:
                return score
            depth -= 1
        if frame.tried + 1 < frame.count:
            sibling = generic.play(states[depth], moves[depth, frame.tried + 1])
            prefetch(table, generic.key(sibling) & len(table) - 1)
        states[depth + 1] = generic.play(states[depth], moves[depth, frame.tried])
        depth += 1

    stack.depth[0] = depth
    return UNPROVEN


def is_solvable(state: Any) -> bool:
    return generic.solvable(state)
