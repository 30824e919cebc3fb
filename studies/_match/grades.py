"""The referee's verdicts. Rank, good move and mistake are those of the cooperation-loop paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.engine._mcts.settings import Settings
from tandem.engine._mcts.warming import warm_up
from tandem.engine._refereeing.assessment import Assessment, PracticalStats
from tandem.engine._refereeing.hindsight import look_back
from tandem.games._core.state import Game, Result, Side, State

Label = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
LABELS: tuple[Label, ...] = get_args(Label)
# What a referee makes of one position. Only `learned` makes assessments, which it can revise.
Examination = Analysis | Assessment

GOOD_WITHIN = 15.0  # points below the best Q
MISTAKE_DROP = 20.0  # points below the Q of the same person's previous move
_LABEL_LIMITS = 0.0, 5.0, GOOD_WITHIN, 30.0  # the most that each label but the last loses
ROUNDING = 1e-9  # a difference that is exactly on a threshold must not fall either way by chance


@dataclass(frozen=True)
class Grade:
    q: float
    best_q: float
    rank: int
    loss: float
    good: bool
    mistake: bool  # the paper's: a fall from the previous move. The label is another thing
    choice_matters: bool
    sound: bool | None = None
    label: Label = "best"

    def is_at_worst(self, label: Label) -> bool:
        return LABELS.index(self.label) <= LABELS.index(label)


def is_good(loss: float, within: float = GOOD_WITHIN) -> bool:
    return loss <= within + ROUNDING


def is_mistake(previous_q: float, q: float, drop: float = MISTAKE_DROP) -> bool:
    return previous_q - q >= drop - ROUNDING


def warm_up_for(game: Game, settings: Settings, stop: Callable[[], bool] = lambda: False) -> None:
    if settings.profile == "learned":
        from tandem.engine._refereeing.assessing import warm_up_referee

        warm_up_referee(game, settings, stop)
    else:
        warm_up(game, stop=stop)


def examine(
    state: State, settings: Settings, seed: int, stop: Callable[[], bool] = lambda: False
) -> Examination:
    """Search every legal move equally, afresh, knowing nothing of what was played."""
    from tandem.engine._mcts.search import Search
    from tandem.engine._refereeing.assessing import assess

    if settings.profile == "learned":
        return assess(state, settings, seed, stop)
    return Search(state, settings, seed, evenly=True).run(settings.budget, stop=stop)


def analysis_of(examination: Examination) -> Analysis:
    return examination.analysis if isinstance(examination, Assessment) else examination


def grade(analysis: Analysis, move: str, previous_q: float | None) -> Grade:
    values = {stats.move: stats.q for stats in analysis.moves if stats.q is not None}
    if len(values) < len(analysis.moves):
        raise ValueError("the referee's budget is too small to try every legal move")
    q, best_q, played = values[move], max(values.values()), analysis.of(move)
    proofs = {stats.proven for stats in analysis.moves}
    alike = None not in proofs and len(proofs) == 1 and is_good(best_q - min(values.values()))
    traps = any(_least_label(stats) == "mistake" for stats in analysis.moves)
    # No move is blamed for falling short of one that is known to be a fault.
    rivals = [values[one.move] for one in analysis.moves if _least_label(one) == "best"]
    shortfall = max(rivals, default=best_q) - q
    by_loss = LABELS[sum(not is_good(shortfall, limit) for limit in _LABEL_LIMITS)]
    return Grade(
        q=q,
        best_q=best_q,
        rank=1 + sum(value > q for value in values.values()),
        loss=best_q - q,
        good=is_good(best_q - q),
        mistake=previous_q is not None and is_mistake(previous_q, q),
        choice_matters=len(values) > 1 and (traps or not alike),
        sound=played.sound if isinstance(played, PracticalStats) else None,
        label=max(by_loss, _least_label(played), key=LABELS.index),
    )


def _least_label(stats: MoveStats) -> Label:
    if not isinstance(stats, PracticalStats):
        return "best"
    return "mistake" if stats.careless else "inaccuracy" if stats.sound is False else "best"


@dataclass(frozen=True)
class GradedGame:
    """Everything is indexed like the game's moves, from 0."""

    analyses: dict[int, Analysis]
    grades: dict[int, Grade]
    turning_point: int | None


def grade_game(
    plies: Sequence[tuple[Side, str]], found: Mapping[int, Examination], result: Result | None
) -> GradedGame:
    """With hindsight, as far as the positions have been examined. The last move may be ""."""
    assessments = {n: one for n, one in found.items() if isinstance(one, Assessment)}
    revised = {**found, **look_back(plies, assessments)}
    analyses = {n: analysis_of(revised[n]) for n in sorted(revised)}
    grades: dict[int, Grade] = {}
    previous: dict[Side, float] = {}
    for n, analysis in analyses.items():
        side, move = plies[n]
        if move:
            grades[n] = grade(analysis, move, previous.get(side))
            previous[side] = grades[n].q
    suspects = {n: one for n, one in grades.items() if plies[n][0] != result}
    return GradedGame(analyses, grades, _turning_point(suspects, result))


def _turning_point(grades: Mapping[int, Grade], result: Result | None) -> int | None:
    """The last move that threw the result away, or else the worst. None of the winner's."""
    if result and (unsound := [n for n, one in grades.items() if one.sound is False]):
        return unsound[-1]
    least: Label = "best" if result in ("first", "second") else "good"
    faults = [n for n, one in grades.items() if not one.is_at_worst(least)]
    return max(faults, key=lambda n: grades[n].loss, default=None)
