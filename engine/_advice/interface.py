"""What an adviser is. Tandem's search is one, and another package can offer its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.steering import Steering
from tandem.games import State

INTERVALS = 3  # into which the adviser's budget is cut


@dataclass(frozen=True)
class Interval:
    """One stretch of an adviser's work on a position."""

    number: int  # from 1
    count: int  # of the intervals among which the budget is shared
    steering: Steering
    stop: Callable[[], bool]  # once this is true, nobody is waiting for the figures
    show: Callable[[Analysis, float], None] | None  # takes figures so far, and progress from 0 to 1
    # When advice is worked out again afterwards: the visits that this interval added at the time.
    simulations: int | None = None


class Adviser(Protocol):
    def begin(self, state: State, seed: int) -> None:
        """Turn to a new position. All chance is to come from the seed."""

    def run(self, interval: Interval) -> Analysis:
        """Work on, and give the figures of every legal move after all the intervals so far."""

    def line(self, move: str) -> tuple[str, ...]:
        """`move`, and the moves that are expected after it."""
        return (move,)
