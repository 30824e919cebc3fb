"""Tandem's own players. Each is made for one match."""

import random
from collections.abc import Callable

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.interface import INTERVALS, Adviser
from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._alphabeta.player import AlphaBeta
from tandem.engine._mcts.analysis import MoveStats
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._players.spec import move_seed
from tandem.games import State, load

_NEWCOMER_ATTENTION = 0.8


class SearchPlayer:
    def __init__(
        self, settings: Settings, seed: int, stop: Callable[[], bool] = lambda: False
    ) -> None:
        self._settings, self._seed, self._stop = settings, seed, stop
        self._kept: tuple[Search, int] | None = None  # and how many moves had been played
        self.verdict: MoveStats | None = None  # on the move that it last chose

    def choose(self, state: State) -> str:
        search = Search(state, self._settings, move_seed(self._seed, state))
        if self._kept:
            search.inherit(self._kept[0], state.moves[self._kept[1] :])
        if self._settings.reuse_tree:
            self._kept = search, len(state.moves)
        analysis = search.run(self._settings.budget, stop=self._stop)
        self.verdict = analysis.of(analysis.best)
        return analysis.best


class AlphaBetaPlayer:
    def __init__(self, evaluator: Evaluator, seed: int) -> None:
        self._search, self._seed = AlphaBeta(evaluator), seed
        self._search.choose(load(evaluator.game).start(), 0)  # compiling is not thinking time

    def choose(self, state: State) -> str:
        return self._search.choose(state, move_seed(self._seed, state))[0]


class LoneAdviser:
    """Plays what someone would who ran so many intervals, never steered and always agreed."""

    def __init__(
        self,
        adviser: Adviser,
        seed: int,
        stop: Callable[[], bool] = lambda: False,
        intervals: int = INTERVALS,
    ) -> None:
        self._adviser, self._seed, self._stop, self._intervals = adviser, seed, stop, intervals

    def choose(self, state: State) -> str:
        consultation = Consultation(state, self._adviser, move_seed(self._seed, state))
        return [consultation.simulate(self._stop) for _ in range(self._intervals)][-1].best


class RandomPlayer:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, state: State) -> str:
        return self._random.choice(state.legal_moves())


class SimulatedNewcomer(RandomPlayer):
    """Has no plan. Four times in five it takes a win in one turn and avoids a loss in one."""

    def choose(self, state: State) -> str:
        if self._random.random() >= _NEWCOMER_ATTENTION:
            return super().choose(state)
        tactics = Settings("strong", Budget(simulations=1))
        return Search(state, tactics, self._random.getrandbits(63)).run(tactics.budget).best
