"""Players that need no person."""

import random
from collections.abc import Callable

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._alphabeta.player import AlphaBeta
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.state import load
from tandem.studies._match.engines import Engine
from tandem.studies._match.evolved import Evolved
from tandem.studies._match.loop import Choice, Player, Position

_NEWCOMER_ATTENTION = 0.8


class EnginePlayer:
    def __init__(
        self, settings: Settings, seed: int, stop: Callable[[], bool] = lambda: False
    ) -> None:
        self._settings, self._seed, self._stop = settings, seed, stop
        self._kept: tuple[Search, int] | None = None  # and how many moves had been played

    def choose(self, position: Position) -> Choice:
        search = Search(position.state, self._settings, derive_seed(self._seed, position.number))
        if self._kept:
            search.inherit(self._kept[0], position.moves[self._kept[1] :])
        if self._settings.reuse_tree:
            self._kept = search, len(position.plies)
        return Choice(search.run(self._settings.budget, stop=self._stop).best)


class AlphaBetaPlayer:
    def __init__(self, evaluator: Evaluator, seed: int) -> None:
        self._search, self._seed = AlphaBeta(evaluator), seed
        self._search.choose(load(evaluator.game).start(), 0)  # compiling is not thinking time

    def choose(self, position: Position) -> Choice:
        move, _ = self._search.choose(position.state, derive_seed(self._seed, position.number))
        return Choice(move)


def player_for(
    chosen: Engine | Evolved, seed: int, stop: Callable[[], bool] = lambda: False
) -> Player:
    if isinstance(chosen, Evolved):
        return AlphaBetaPlayer(chosen.evaluator, seed)
    return EnginePlayer(chosen.settings, seed, stop)


class RandomPlayer:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def choose(self, position: Position) -> Choice:
        return Choice(self._random.choice(position.state.legal_moves()))


class SimulatedNewcomer(RandomPlayer):
    """Has no plan. Four times in five it takes a win in one turn and avoids a loss in one."""

    def choose(self, position: Position) -> Choice:
        if self._random.random() >= _NEWCOMER_ATTENTION:
            return super().choose(position)
        glance = Settings("strong", Budget(simulations=1))
        search = Search(position.state, glance, self._random.getrandbits(63))
        return Choice(search.run(glance.budget).best)
