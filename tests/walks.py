"""Positions to test on, and a slow exact search to judge them."""

import functools
import random

from tandem.games import load
from tandem.games._core.state import replay


def after(game, moves=""):
    return replay(load(game), moves.split())


def random_game(game, seed):
    """Every state of a seeded random game, the finished one last."""
    chooser, states = random.Random(seed), [load(game).start()]
    while states[-1].result is None:
        states.append(states[-1].play(chooser.choice(states[-1].legal_moves())))
    return states


@functools.lru_cache(maxsize=200_000)
def wins_within(state, side, moves):
    """Whether `side` can force a win in at most this many moves of both players."""
    if state.result is not None or moves == 0:
        return state.result == side
    decide = any if state.to_move == side else all
    return decide(wins_within(state.play(move), side, moves - 1) for move in state.legal_moves())


@functools.lru_cache(maxsize=200_000)
def exact_result(state):
    """The result under best play. Only for positions near the end."""
    if state.result is not None:
        return state.result
    results = set()
    for move in state.legal_moves():
        results.add(exact_result(state.play(move)))
        if state.to_move in results:
            return state.to_move
    return "draw" if "draw" in results else results.pop()
