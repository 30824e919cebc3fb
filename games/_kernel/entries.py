"""The compiled functions through which Python reaches a game's rules."""

from typing import Any, TypeVar

import numpy as np

from tandem.games._kernel import generic
from tandem.games._kernel.contract import ONGOING
from tandem.games._kernel.jit import Ints

S = TypeVar("S")


def inspect_state(state: Any, moves: Ints) -> tuple[int, int, int]:
    """The mover, the outcome, and how many legal moves were written to `moves`."""
    outcome = generic.outcome(state)
    return generic.mover(state), outcome, generic.legal(state, moves) if outcome == ONGOING else 0


def list_inputs(state: Any, words: Ints) -> int:
    return generic.inputs(state, words)


def step(state: S, move: int) -> S:
    return generic.play(state, move)


def count_sequences(state: Any, max_moves: int, counts: Ints) -> None:
    """Add to `counts[d]` the sequences of d + 1 moves from an unfinished state."""
    last = len(counts) - 1
    moves = np.empty((last + 1, max_moves), np.int64)
    untried = np.zeros(last + 1, np.int64)
    states = [state] * (last + 1)
    untried[0] = generic.legal(state, moves[0])
    counts[0] += untried[0]
    depth = 0
    while depth >= 0:
        if depth == last or untried[depth] == 0:
            depth -= 1
            continue
        untried[depth] -= 1
        child = generic.play(states[depth], moves[depth, untried[depth]])
        if generic.outcome(child) == ONGOING:
            depth += 1
            states[depth] = child
            untried[depth] = generic.legal(child, moves[depth])
            counts[depth] += untried[depth]
