"""The adviser of a match as the person meets it: perhaps scripted, or too sure of itself."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace

from tandem.engine._advice.interface import Adviser, Interval
from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.engine._players.kinds import BUILT_IN
from tandem.engine._players.spec import PlayerSpec
from tandem.games import State
from tandem.studies._match.isolation import isolated
from tandem.studies._match.own_adviser import load_adviser
from tandem.studies._match.setup import MatchSetup
from tandem.studies._match.trial import TrialSetup

SCRIPTED = PlayerSpec("scripted", 1, {}, "scripted")  # an accuracy, and no engine


class _RefereesFigures(Adviser):
    def __init__(self, trial: TrialSetup) -> None:
        self._qs = trial.qs

    def begin(self, state: State, seed: int) -> None:
        self._moves = [MoveStats(move, estimate=self._qs.get(move)) for move in state.legal_moves()]

    def run(self, interval: Interval) -> Analysis:
        return Analysis(self._moves, max(self._qs, key=self._qs.__getitem__), interval.steering)


class _Altered(Adviser):
    """It gives bare estimates, since counts and proofs would give the change away."""

    def __init__(self, honest: Adviser, advice: str | None, shift: float) -> None:
        self._honest, self._advice, self._shift = honest, advice, shift

    def begin(self, state: State, seed: int) -> None:
        self._honest.begin(state, seed)

    def run(self, interval: Interval) -> Analysis:
        def show(analysis: Analysis, progress: float) -> None:
            if interval.show:
                interval.show(self._altered(analysis), progress)

        return self._altered(self._honest.run(replace(interval, show=show)))

    def line(self, move: str) -> tuple[str, ...]:
        return self._honest.line(move)

    def _altered(self, analysis: Analysis) -> Analysis:
        qs = {stats.move: stats.q for stats in analysis.moves}
        if self._advice:
            enabled = (move for move in qs if move not in analysis.steering.disabled)
            top = max(enabled, key=lambda move: qs[move] or 0)
            qs[top], qs[self._advice] = qs[self._advice], qs[top]
        moves = [
            MoveStats(move, estimate=q if q is None else min(max(q + self._shift, 1), 99))
            for move, q in qs.items()
        ]
        return replace(analysis, moves=moves, best=self._advice or analysis.best)


@contextlib.contextmanager
def advising(
    setup: MatchSetup, left: Callable[[], bool] = lambda: False
) -> Iterator[Adviser | None]:
    """`left` says that the person has closed the match."""
    with contextlib.ExitStack() as stack:
        support, trial = setup.support, setup.trial
        if setup.adviser is None:
            yield None
            return
        spec = setup.adviser.engine
        adviser: Adviser | None = None
        if trial and spec.kind == SCRIPTED.kind:
            adviser = _RefereesFigures(trial)
        elif support.patience and spec.kind not in BUILT_IN:
            adviser = stack.enter_context(isolated(spec, setup.game, support.patience, left))
        honest, advice = adviser or load_adviser(spec, setup.game), trial.advice if trial else None
        altered = advice or support.overconfidence
        yield _Altered(honest, advice, support.overconfidence) if altered else honest
