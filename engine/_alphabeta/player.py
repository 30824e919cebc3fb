"""The door from Python to the compiled search and the league's games."""

import numpy as np

from tandem.engine._alphabeta import league, search
from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.games._core.state import State, kernels, load, packed
from tandem.games._kernel.record import Floats, new_record

RESOLUTION = 1e9  # whole units of evaluation to a weight of 1


class AlphaBeta:
    """It holds its search's stack, so it serves one thread."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._game, self._mind = kernels(load(evaluator.game)), new_record(search.Mind)
        assert self._game.rules.max_moves < search.MAX_MOVES
        self._moves, rows = np.empty(search.MAX_MOVES, np.int64), np.array(evaluator.by_phase)
        self._mind.depth, self._mind.rich = evaluator.depth, evaluator.rich
        self._mind.weights[: rows.shape[0], : rows.shape[1]] = np.rint(rows * RESOLUTION)

    def choose(self, state: State, seed: int) -> tuple[str, int]:
        """A best move, and its value for the mover."""
        arguments = self._mind, self._moves, seed
        choose = self._game.specialise(search.choose, *arguments)
        move, value = choose(packed(state), *arguments)
        return self._game.rules.name_move(move), value

    def play(self, rival: "AlphaBeta", games: int, seed: int) -> Floats:
        """For each league game: the score, the margin, the prizes and the share of choices."""
        results = np.empty((games, 4))
        arguments = self._mind, rival._mind, self._moves, seed, results
        play = self._game.specialise(league.play_games, *arguments)
        play(self._game.rules.start, *arguments)
        return results
