"""What a person's steering changed in one interval."""

from collections.abc import Collection
from dataclasses import dataclass

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.steering import UNSTEERED


@dataclass(frozen=True)
class SteeringEffect:
    """Shares are of the simulations, from 0 to 1. None is for what was not done or counted."""

    freed: float | None  # what the disabled moves had without steering
    prioritised: tuple[float, float] | None  # what those moves had without it, and now
    former_advice: str


def steering_effect(
    unsteered: Analysis, before: Analysis, after: Analysis
) -> SteeringEffect | None:
    """Of the interval between `before` and `after`. `unsteered` is from before any steering."""
    steering, spent = after.steering, after.simulations - before.simulations
    if steering == UNSTEERED:
        return None
    if spent <= 0 or not unsteered.simulations:
        return SteeringEffect(None, None, before.best)
    usual = _visits(unsteered, steering.prioritised) / unsteered.simulations
    given = _visits(after, steering.prioritised) - _visits(before, steering.prioritised)
    freed = _visits(unsteered, steering.disabled) / unsteered.simulations
    return SteeringEffect(
        freed if steering.disabled else None,
        (usual, given / spent) if steering.prioritised else None,
        before.best,
    )


def _visits(analysis: Analysis, moves: Collection[str]) -> int:
    return sum(stats.visits for stats in analysis.moves if stats.move in moves)
