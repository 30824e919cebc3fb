"""Games by the method of the Othello League, compiled.

Each side moves at random one time in ten, which makes two fixed players' games differ.
"""

from typing import Any

from tandem.engine._alphabeta.search import Mind, best_move
from tandem.games._kernel import generic
from tandem.games._kernel.contract import FIRST, ONGOING
from tandem.games._kernel.jit import Ints
from tandem.games._kernel.record import Floats
from tandem.games._kernel.rng import advance, below, scramble

ONE_IN = 10
SCORE, MARGIN, PRIZES, MOBILITY = range(4)


def play_games(
    start: Any, player: Mind, rival: Mind, moves: Ints, seed: int, results: Floats
) -> None:
    """A row of results for each game, each from 0 to 1. The player moves first in the even ones."""
    for game in range(len(results)):
        state, side, rng = start, game % 2, scramble(scramble(seed) ^ game)
        outcome, own_choices, all_choices = ONGOING, 0, 0
        while outcome == ONGOING:
            count, mine = generic.legal(state, moves), generic.mover(state) == side
            own_choices, all_choices = own_choices + count * mine, all_choices + count
            # Both draws are always made, so that players who share a seed share their luck.
            slip = advance(rng)
            rng = advance(slip)
            if count == 1 or below(slip, ONE_IN) == 0:
                move = moves[below(rng, count)]
            else:
                move, _ = best_move(state, player if mine else rival, moves, count, rng)
            state = generic.play(state, move)
            outcome = generic.outcome(state)
        margin, prizes = generic.terminal_scores(state)
        if generic.mover(state) != side:
            margin, prizes = 1 - margin, 1 - prizes
        results[game, SCORE] = outcome / 2 if side == FIRST else 1 - outcome / 2
        results[game, MARGIN], results[game, PRIZES] = margin, prizes
        results[game, MOBILITY] = own_choices / all_choices
