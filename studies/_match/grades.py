"""The referee's verdict on one move. The thresholds are those of the cooperation-loop paper."""

from collections.abc import Callable
from dataclasses import dataclass

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.settings import Settings
from tandem.games._core.state import State

GOOD_WITHIN = 15.0  # points below the best Q
MISTAKE_DROP = 20.0  # points below the Q of the same person's previous move
_ROUNDING = 1e-9  # a difference that is exactly on a threshold must not fall either way by chance


@dataclass(frozen=True)
class Grade:
    q: float
    best_q: float
    rank: int
    loss: float
    good: bool
    mistake: bool
    choice_matters: bool


def is_good(loss: float, within: float = GOOD_WITHIN) -> bool:
    return loss <= within + _ROUNDING


def is_mistake(previous_q: float, q: float, drop: float = MISTAKE_DROP) -> bool:
    return previous_q - q >= drop - _ROUNDING


def examine(
    state: State, settings: Settings, seed: int, stop: Callable[[], bool] = lambda: False
) -> Analysis:
    """Search every legal move equally, in a fresh tree, knowing nothing of what was played."""
    from tandem.engine._mcts.search import Search

    return Search(state, settings, seed, evenly=True).run(settings.budget, stop=stop)


def grade(analysis: Analysis, move: str, previous_q: float | None) -> Grade:
    values = {stats.move: stats.q for stats in analysis.moves if stats.q is not None}
    if len(values) < len(analysis.moves):
        raise ValueError("the referee's budget is too small to try every legal move")
    q, best_q = values[move], max(values.values())
    proofs = {stats.proven for stats in analysis.moves}
    return Grade(
        q=q,
        best_q=best_q,
        rank=1 + sum(value > q for value in values.values()),
        loss=best_q - q,
        good=is_good(best_q - q),
        mistake=previous_q is not None and is_mistake(previous_q, q),
        choice_matters=len(values) > 1 and (None in proofs or len(proofs) > 1),
    )
