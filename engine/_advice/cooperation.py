"""The cooperation loop of Swiechowski, Merrick, Mandziuk and Abbass.

The adviser's budget is cut into equal intervals over one search, and a person steers in between.
"""

from collections.abc import Callable, Iterable

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.search import ProgressCallback, Search
from tandem.engine._mcts.settings import Settings
from tandem.engine._mcts.steering import UNSTEERED, Action, Steering, SteeringError
from tandem.games._core.state import State


class Consultation:
    """The adviser's work on one position. Its steering ends with it."""

    def __init__(self, state: State, settings: Settings, seed: int) -> None:
        self._legal = state.legal_moves()
        self._budgets = settings.budget.split(INTERVALS)
        self._search = Search(state, settings, seed)
        self.steering: Steering = UNSTEERED  # what the next interval will run with
        self.intervals_run = 0

    def steer(self, action: Action, moves: Iterable[str]) -> None:
        if not 0 < self.intervals_run < INTERVALS:
            raise SteeringError("the adviser can be steered only between its intervals")
        steering = self.steering.after(action, moves)
        steering.check(self._legal)
        self.steering = steering

    def lines(self) -> dict[str, tuple[str, ...]]:
        """What the adviser expects after each move. Not while an interval runs."""
        return {move: self._search.line(move) for move in self._legal}

    def simulate(
        self, stop: Callable[[], bool] = lambda: False, watch: ProgressCallback | None = None
    ) -> Analysis:
        if self.intervals_run == INTERVALS:
            raise SteeringError("the adviser has used all its intervals for this move")
        self.intervals_run += 1
        budget = self._budgets[self.intervals_run - 1]
        return self._search.run(budget, self.steering, stop=stop, watch=watch)
