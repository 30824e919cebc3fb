"""The search, compiled. Values are whole numbers, so ties are exact on every machine.

A game that ends before the horizon is scored by its result. At the horizon the evaluation is all
that counts, as it is for the one-ply players of the Othello League.
"""

from typing import Annotated, Any

from tandem.engine._alphabeta.evaluator import MAX_DEPTH
from tandem.games._kernel import generic
from tandem.games._kernel.contract import DRAW, FIRST, ONGOING
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.rng import below, scramble

MAX_PHASES, MAX_FEATURES, MAX_MOVES = 4, 32, 128
WIN = 1 << 60  # above any evaluation


class Mind:
    depth: int
    rich: bool  # if not, only the first phase's squares have weights
    weights: Annotated[Ints, MAX_PHASES, MAX_FEATURES]
    # The stack, by the distance from the root. Bounds and values are for the first player.
    moves: Annotated[Ints, MAX_DEPTH + 1, MAX_MOVES]
    counts: Annotated[Ints, MAX_DEPTH]
    tried: Annotated[Ints, MAX_DEPTH]
    lows: Annotated[Ints, MAX_DEPTH]
    highs: Annotated[Ints, MAX_DEPTH]


@kernel
def evaluate(state: Any, mind: Mind) -> int:
    """For the first player."""
    squares, phase, total = generic.count_squares(state), 0, 0
    if mind.rich:
        phase, others = generic.phase(state), generic.count_others(state)
        for index in range(len(others)):
            total += mind.weights[phase, len(squares) + index] * others[index]
    for index in range(len(squares)):
        total += mind.weights[phase, index] * squares[index]
    return total if generic.mover(state) == FIRST else -total


@kernel
def _result(outcome: int, remaining: int) -> int:
    """A quicker win is better."""
    return (outcome - DRAW) * (WIN + remaining)


@kernel
def _value(start: Any, mind: Mind, depth: int, low: int, high: int) -> int:
    """The minimax value to a depth of 1 or more, or else the bound that it does not exceed."""
    if generic.outcome(start) != ONGOING:
        return _result(generic.outcome(start), depth)
    states, level = [start] * depth, 0
    _open(start, mind, 0, depth, low, high)
    while True:
        state, rising = states[level], generic.mover(states[level]) == FIRST
        if mind.tried[level] == mind.counts[level] or mind.lows[level] >= mind.highs[level]:
            value = int(mind.lows[level] if rising else mind.highs[level])
            if level == 0:
                return value
            level -= 1
            rising = generic.mover(states[level]) == FIRST
        else:
            child = generic.play(state, mind.moves[level, mind.tried[level]])
            mind.tried[level] += 1
            remaining = depth - level - 1
            if remaining == 0:
                value = evaluate(child, mind)
            elif generic.outcome(child) != ONGOING:
                value = _result(generic.outcome(child), remaining)
            else:
                level += 1
                states[level] = child
                _open(child, mind, level, remaining, mind.lows[level - 1], mind.highs[level - 1])
                continue
        if rising:
            mind.lows[level] = max(mind.lows[level], value)
        else:
            mind.highs[level] = min(mind.highs[level], value)


@kernel
def _open(state: Any, mind: Mind, level: int, remaining: int, low: int, high: int) -> None:
    """Putting the moves in order pays only above the last two plies."""
    moves = mind.moves[level]
    listed = generic.candidates(state, moves) if remaining > 2 else generic.legal(state, moves)
    mind.counts[level], mind.tried[level] = listed, 0
    mind.lows[level], mind.highs[level] = low, high


@kernel
def best_move(state: Any, mind: Mind, moves: Ints, count: int, seed: int) -> tuple[int, int]:
    """One of the best of these moves, each as likely as another, and its value for the mover."""
    sign = 1 if generic.mover(state) == FIRST else -1
    best, equals, equal = -2 * WIN, 0, mind.moves[MAX_DEPTH]
    for index in range(count):
        child = generic.play(state, moves[index])
        if mind.depth == 1:
            value = sign * evaluate(child, mind)
        else:
            # The window starts just under the best, so that an equal is told from a worse move.
            low, high = (best - 1, 2 * WIN) if sign > 0 else (-2 * WIN, 1 - best)
            value = sign * _value(child, mind, mind.depth - 1, low, high)
        equals = 0 if value > best else equals
        equal[equals] = moves[index]
        equals += int(value >= best)
        best = max(best, value)
    return int(equal[below(scramble(seed), equals)]), best


def choose(state: Any, mind: Mind, moves: Ints, seed: int) -> tuple[int, int]:
    return best_move(state, mind, moves, generic.legal(state, moves), seed)
