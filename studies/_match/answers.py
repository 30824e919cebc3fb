"""The right answers in a position, by the default referee whatever a study's own may be."""

import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import State
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import analysis_of, examine, grade, warm_up_for

_MOST_KEPT = 5000
_judged: dict[State, Analysis] = {}
_judging = threading.Lock()  # a session looks ahead on another thread


@dataclass(frozen=True)
class AnswerKey:
    """Each list begins with the highest Q, so the first wrong move is the most plausible."""

    right: tuple[str, ...]
    wrong: tuple[str, ...]
    qs: Mapping[str, float]
    exact: bool  # the right moves are proven to keep the result, and the wrong ones to lose it
    refuted: tuple[str, ...]  # right moves that are proven to throw the result away


def judge(state: State, stop: Callable[[], bool] = lambda: False) -> Analysis | None:
    """None after `stop`."""
    settings = search_settings(referee(state.game))
    warm_up_for(state.game, settings, stop)
    examination = None if stop() else examine(state, settings, 0, stop)
    return analysis_of(examination) if examination and not stop() else None


def judged(state: State, stop: Callable[[], bool] = lambda: False) -> Analysis | None:
    """Like `judge`, but only once for each position."""
    if state not in _judged:
        with _judging:
            if state not in _judged and (analysis := judge(state, stop)):
                if len(_judged) >= _MOST_KEPT:
                    del _judged[next(iter(_judged))]
                _judged[state] = analysis
    return _judged.get(state)


def answer_key(
    analysis: Analysis, among: Collection[str] = (), right: Collection[str] = ()
) -> AnswerKey:
    """Unless `right` says so, the right moves are those that keep the exact result.

    Where that is not known of every move, they are those with the label best or good.
    """
    stats = sorted(analysis.moves, key=lambda one: -(one.q or 0))
    stats = [one for one in stats if one.move in among or not among]
    grades = {one.move: grade(Analysis(stats, stats[0].move), one.move, None) for one in stats}
    soundness = {one.sound for one in grades.values()}
    sound = {move for move, one in grades.items() if one.sound and False in soundness}
    exact = soundness == {True, False} and set(right or sound) == sound
    good = {move for move, one in grades.items() if one.is_at_worst("good")}
    right = right or (sound if exact else grades if soundness == {True} else sound | good)
    right = right or [stats[0].move]  # none of `among` keeps the result
    return AnswerKey(
        right=tuple(move for move in grades if move in right),
        wrong=tuple(move for move in grades if move not in right),
        qs={move: one.q for move, one in grades.items()},
        exact=exact,
        refuted=tuple(move for move in grades if move in right and grades[move].sound is False),
    )
