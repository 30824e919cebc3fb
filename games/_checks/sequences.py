"""Counting move sequences, the standard test of a game's rules."""

import numpy as np

from tandem.games._core.state import State, kernels, packed
from tandem.games._kernel.entries import count_sequences

# Compiled code cannot be interrupted, so it takes only subtrees of about this many sequences.
_SLICE = 2e7


def perft(state: State, depth: int) -> list[int]:
    """How many sequences of exactly 1, 2, ... `depth` moves there are from `state`."""
    game = kernels(state.game)
    counts = np.zeros(depth, np.int64)
    count = game.specialise(count_sequences, 0, counts)

    def descend(node: State, ply: int) -> None:
        moves = node.legal_moves()
        if not moves:
            return
        left = min(depth, game.rules.max_length) - ply
        if max(len(moves), min(game.rules.max_moves, 12)) ** left * game.rules.cost <= _SLICE:
            count(packed(node), game.rules.max_moves, counts[ply:])
            return
        counts[ply] += len(moves)
        for move in moves:
            descend(node.play(move), ply + 1)

    descend(state, 0)
    return [int(n) for n in counts]
