"""The right answers in a position, by the default referee whatever a study's own may be."""

import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.settings import Settings
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import Game, State
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import Examination, analysis_of, examine, grade, warm_up_for

_MOST_KEPT = 5000
_judged: dict[State, Examination] = {}
_judging = threading.Lock()  # a session looks ahead on another thread


@dataclass(frozen=True)
class AnswerKey:
    """Each list begins with the highest Q, so the first wrong move is the most plausible."""

    right: tuple[str, ...]
    wrong: tuple[str, ...]
    qs: Mapping[str, float]
    exact: bool  # the right moves are proven to keep the result, and the wrong ones to lose it
    refuted: tuple[str, ...]  # right moves that are proven to throw the result away


def _examine(state: State, stop: Callable[[], bool]) -> Examination | None:
    settings = search_settings(referee(state.game))
    warm_up_for(state.game, settings, stop)
    examination = None if stop() else examine(state, settings, 0, stop)
    return None if stop() else examination


def judge(state: State, stop: Callable[[], bool] = lambda: False) -> Analysis | None:
    """None after `stop`."""
    return analysis_of(examination) if (examination := _examine(state, stop)) else None


def examined(state: State, stop: Callable[[], bool]) -> Examination | None:
    """Only once for each position."""
    if state not in _judged:
        with _judging:
            if state not in _judged and (examination := _examine(state, stop)):
                if len(_judged) >= _MOST_KEPT:
                    del _judged[next(iter(_judged))]
                _judged[state] = examination
    return _judged.get(state)


def judged(state: State, stop: Callable[[], bool] = lambda: False) -> Analysis | None:
    """Like `judge`, but only once for each position."""
    return analysis_of(examination) if (examination := examined(state, stop)) else None


def is_answer_referee(game: Game, settings: Settings) -> bool:
    """Whether it would find just what `examined` does. With a network, the seed has no effect."""
    return bool(settings.weights) and settings == search_settings(referee(game))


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
