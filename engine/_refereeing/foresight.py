"""The practical value of a position, by alpha-beta:

    value = (1 - FORESIGHT) * first look + FORESIGHT * the best child's value

So each further move of a line counts for less, and a deeper search refines the same number, with
no step where the end of the game comes into view. Values are the first player's, from 0 to 1. The
stack is held in arrays, so that the search can pause.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._mcts.kernel.network import CERTAIN, Judge, evaluate
from tandem.engine._refereeing.assessment import FORESIGHT
from tandem.games._kernel import generic
from tandem.games._kernel.contract import FIRST, ONGOING
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import move_of, promise_of, rank
from tandem.games._kernel.rng import advance, scramble

PAUSED = -1.0
DEPTH, LOOKS, RANDOM, PLAYOUTS = range(4)  # the places in `Line.counters`
FRESH = -1  # as the depth, before a new question

# `low` and `high` are a window on the frame's value, until it has children, and then on theirs.
_FRAME = np.dtype(
    [(name, np.float64) for name in ("own", "low", "high", "best")]
    + [(name, np.int64) for name in ("left", "count", "tried", "maximising")],
    align=True,
)


class Line(NamedTuple):
    frames: NDArray[Any]  # (max length + 1,) of _FRAME
    moves: Ints  # (max length + 2, max moves), ranked by their first looks; the last row is spare
    counters: Ints


def new_line(max_length: int, max_moves: int, seed: int, playouts: int) -> Line:
    """Without a network, a first look is the mean of so many playouts."""
    moves = np.empty((max_length + 2, max_moves), np.int64)
    return Line(np.empty(max_length + 1, _FRAME), moves, np.array([FRESH, 0, seed, playouts]))


@kernel
def _first_look(state: Any, line: Line, judge: Judge | None) -> int:
    """The first player's score, of CERTAIN."""
    line.counters[LOOKS] += 1
    outcome = generic.outcome(state)
    if outcome != ONGOING:
        return (CERTAIN + 1) * outcome // 2
    if judge is not None:
        score = evaluate(state, judge)[0]
        return score if generic.mover(state) == FIRST else CERTAIN - score
    points, seed = 0, line.counters[RANDOM] ^ generic.key(state)
    for _ in range(line.counters[PLAYOUTS]):
        seed = advance(seed)
        points += generic.decisive_playout(state, scramble(seed), line.moves[-1])
    return int((CERTAIN + 1) * points // (2 * line.counters[PLAYOUTS]))


@kernel
def _mixed(frame: Any, best: float) -> float:
    return float((1 - FORESIGHT) * frame.own + FORESIGHT * best)


@kernel
def _take(frame: Any, value: float) -> bool:
    """Count a child's value. Return whether the others no longer matter."""
    if frame.maximising:
        frame.best, frame.low = max(frame.best, value), max(frame.low, value)
    else:
        frame.best, frame.high = min(frame.best, value), min(frame.high, value)
    return bool(frame.low >= frame.high)


@kernel
def _open(state: Any, line: Line, depth: int, judge: Judge | None) -> float:
    """A bound that settles the frame, or PAUSED if its children are to be searched."""
    frame, moves = line.frames[depth], line.moves[depth]
    if frame.left == 0 or generic.outcome(state) != ONGOING:
        return float(frame.own)
    frame.low = (frame.low - _mixed(frame, 0)) / FORESIGHT
    frame.high = (frame.high - _mixed(frame, 0)) / FORESIGHT
    if frame.low >= 1 or frame.high <= 0:
        return _mixed(frame, 1.0 * (frame.low >= 1))
    frame.count, frame.tried = generic.candidates(state, moves), 0
    frame.maximising = generic.mover(state) == FIRST
    frame.best = 1 - frame.maximising
    frame.left -= frame.count > 1
    for index in range(frame.count):
        move = moves[index]
        look = _first_look(generic.play(state, move), line, judge)
        if frame.left:
            rank(moves, index, move, look if frame.maximising else -look)
        elif _take(frame, look / (CERTAIN + 1)):
            break
    return PAUSED if frame.left else _mixed(frame, frame.best)


def foresee(root: Any, moves_ahead: int, looks: int, line: Line, judge: Judge | None) -> float:
    """Return the root's value, or PAUSED after about so many more first looks."""
    line, judge = borrowed(line), borrowed(judge)
    frames, moves, counters = line
    depth, end = counters[DEPTH], counters[LOOKS] + looks
    states = [root] * len(frames)
    for level in range(depth):
        states[level + 1] = generic.play(states[level], move_of(moves[level, frames[level].tried]))
    if depth == FRESH:
        depth, frame = 0, frames[0]
        frame.own = _first_look(root, line, judge) / (CERTAIN + 1)
        frame.low, frame.high, frame.left = -1.0, 2.0, moves_ahead

    while counters[LOOKS] < end:
        value = _open(states[depth], line, depth, judge)
        while value != PAUSED:
            if depth == 0:
                counters[DEPTH] = FRESH
                return value
            depth -= 1
            frame = frames[depth]
            frame.tried += 1
            settled = _take(frame, value) or frame.tried == frame.count
            value = _mixed(frame, frame.best) if settled else PAUSED
        frame, child = frames[depth], frames[depth + 1]
        ranked = moves[depth, frame.tried]
        states[depth + 1] = generic.play(states[depth], move_of(ranked))
        child.own = abs(promise_of(ranked)) / (CERTAIN + 1)
        child.low, child.high, child.left = frame.low, frame.high, frame.left
        depth += 1

    counters[DEPTH] = depth
    return PAUSED
