"""The cooperation loop of Swiechowski, Merrick, Mandziuk and Abbass.

The adviser's budget is cut into equal intervals, and a person steers in between.
"""

from collections.abc import Callable, Iterable
from typing import get_args

from tandem.engine._advice.interface import INTERVALS, Adviser, Interval
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.steering import UNSTEERED, Action, Steering, SteeringError
from tandem.games import IllegalMoveError, State
from tandem.games._core.state import checked


class Consultation:
    """An adviser's work on one position. Its steering ends with it. Get one from `consult`."""

    def __init__(
        self,
        state: State,
        adviser: Adviser,
        seed: int,
        intervals: int = INTERVALS,
        steering: Steering = UNSTEERED,
    ) -> None:
        if state.result is not None:
            raise IllegalMoveError("there is no move to find: the game is over")
        steering.check(state.legal_moves())
        self._state, self._adviser, self._intervals = state, adviser, intervals
        self.steering = steering  # what the next interval will run with
        self.intervals_run = 0
        adviser.begin(state, seed)

    def steer(self, action: Action, moves: str | Iterable[str]) -> None:
        """Disable, enable, prioritise or deprioritise moves, from the next interval on."""
        if action not in get_args(Action):
            raise SteeringError(f"{action!r} is no action: use {', '.join(get_args(Action))}")
        if not 0 < self.intervals_run < self._intervals:
            raise SteeringError("the adviser can be steered only between its intervals")
        steering = self.steering.after(action, legal_among(self._state, moves))
        steering.check(self._state.legal_moves())
        self.steering = steering

    def lines(self) -> dict[str, tuple[str, ...]]:
        """What the adviser expects after each move. Not while an interval runs."""
        return {move: self._adviser.line(move) for move in self._state.legal_moves()}

    def simulate(
        self,
        stop: Callable[[], bool] = lambda: False,
        watch: Callable[[Analysis, float], None] | None = None,
        simulations: int | None = None,
    ) -> Analysis:
        """Run the next interval, or in its place exactly so many `simulations`."""
        if self.intervals_run >= self._intervals:
            raise SteeringError("the adviser has used all its intervals for this move")
        return self.think_more(stop, watch, simulations)

    def think_more(
        self,
        stop: Callable[[], bool] = lambda: False,
        watch: Callable[[Analysis, float], None] | None = None,
        simulations: int | None = None,
    ) -> Analysis:
        """Like `simulate`, but once the intervals are used up it runs the last one again."""
        self.intervals_run += 1
        number = min(self.intervals_run, self._intervals)
        return self._adviser.run(
            Interval(number, self._intervals, self.steering, stop, watch, simulations)
        )


def legal_among(state: State, moves: str | Iterable[str]) -> frozenset[str]:
    """As the game spells them. One text is one move."""
    several = isinstance(moves, Iterable) and not isinstance(moves, str)
    try:
        return frozenset(checked(state, move) for move in (moves if several else [moves]))
    except IllegalMoveError as error:
        raise SteeringError(f"only a legal move can be steered: {error}") from None
