"""How large a search is, where the user has not said."""

from dataclasses import dataclass

from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._optimisers.racing import games_played
from tandem.studies._batch.tune import spec
from tandem.studies._batch.tune.design import TuningProblem

_PLENTY = 200_000  # games in a run, from which more generations pay better than more games


@dataclass(frozen=True)
class SearchSize:
    individuals: int
    generations: int
    training: int
    games: int | None
    fresh: int


def _within(value: float, least: int, most: int) -> int:
    """To two figures."""
    return min(max(int(float(f"{value:.2g}")), least), most)


def budget_for(request: spec.TuningRequest, problem: TuningProblem) -> SearchSize:
    searching = request.win_rate is not None
    if request.preset or request.training:
        generations = spec.SEARCH_GENERATIONS if searching else spec.GENERATIONS
        usual = SearchSize(spec.INDIVIDUALS, generations, spec.TRAINING, None, spec.FRESH)
    else:
        usual = _racing(problem, request.values, searching)
    return SearchSize(**{name: getattr(request, name) or one for name, one in vars(usual).items()})


def _racing(problem: TuningProblem, given: spec.GivenValues, searching: bool) -> SearchSize:
    setting = {name: values[-1] for name, values in problem.values(given).items()}
    affordable = problem.tunable.affordable(Reasoner(problem.tables), setting)
    affordable //= 3 if searching else 1
    individuals = _within(2 * len(problem.tables.genes), 10, 40)
    generations = 40 if affordable > _PLENTY and not searching else spec.SEARCH_GENERATIONS
    return SearchSize(
        individuals,
        generations,
        training=_within(affordable / generations / 8, 20, 4000),
        games=_within(affordable / games_played(individuals, generations), 2, 500),
        fresh=_within(affordable / 12, 100, spec.FRESH if searching else 4000),
    )
