"""Tandem's own adviser: one search, which goes on from each interval to the next."""

from tandem.engine._advice.interface import Adviser, Interval
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games import State


class SearchAdviser(Adviser):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def begin(self, state: State, seed: int) -> None:
        self._search = Search(state, self._settings, seed, advising=True)

    def run(self, interval: Interval) -> Analysis:
        if interval.simulations is None:
            budget = self._settings.budget.split(interval.count)[interval.number - 1]
        else:
            budget = Budget(interval.simulations)
        return self._search.run(budget, interval.steering, stop=interval.stop, watch=interval.show)

    def line(self, move: str) -> tuple[str, ...]:
        return self._search.line(move)
