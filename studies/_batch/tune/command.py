"""What `tandem tune` does: it fills in the defaults and the preset, runs, and saves."""

from pathlib import Path

from tandem.engine._common.errors import SettingsError
from tandem.studies._batch.tune.design import TuningProblem
from tandem.studies._batch.tune.difficulty import find_difficulty
from tandem.studies._batch.tune.kinds import DIFFICULTY, TUNE
from tandem.studies._batch.tune.parameters import TrainingParameters
from tandem.studies._batch.tune.results import Difficulty, by_setting
from tandem.studies._batch.tune.runs import tune
from tandem.studies._batch.tune.spec import (
    GENERATIONS,
    PAPER_RUNS,
    PAPER_SETTINGS,
    RUNS,
    SEARCH_GENERATIONS,
    SEARCH_RUNS,
    SEARCH_TRAINING,
    STAR_TREK,
    TRAINING,
    TuningRequest,
)
from tandem.studies._jobs.runner import Runner
from tandem.studies._jobs.summary import Summary


def run_tuning(runner: Runner, request: TuningRequest) -> Summary:
    problem, searching = (
        TuningProblem.open(request.game, request.file),
        request.win_rate is not None,
    )
    if request.preset and (searching or problem.game != STAR_TREK):
        raise SettingsError(f"the paper's experiment is on {STAR_TREK}, without --win-rate")
    if request.save:
        problem.check_saving(request.save)
    shared = TrainingParameters(
        game=problem.game,
        version=problem.tunable.version,
        noun=problem.tunable.noun,
        game_parameters=tuple(problem.tunable.parameters),
        tables=problem.text,
        genes=problem.tables.genes,
        individuals=request.individuals,
        generations=request.generations or (SEARCH_GENERATIONS if searching else GENERATIONS),
        training=request.training or (SEARCH_TRAINING if searching else TRAINING),
        fresh=request.fresh,
        seed=request.seed,
        folder=str(Path.cwd()),
    )
    if request.win_rate is None:
        return _tune(runner, request, problem, shared)
    runs = request.runs or SEARCH_RUNS
    outcome = find_difficulty(runner, problem, shared, request.values, request.win_rate, runs)
    difficulty, report = Difficulty(outcome), DIFFICULTY.report(outcome)
    if request.save:
        problem.save(difficulty.search["best"]["genes"], request.save)
    return Summary(report, report.sections[:1], difficulty.as_json(), not difficulty.reached)


def _tune(
    runner: Runner, request: TuningRequest, problem: TuningProblem, shared: TrainingParameters
) -> Summary:
    settings = problem.settings({**(PAPER_SETTINGS if request.preset else {}), **request.values})
    if request.save and settings[1:]:
        raise SettingsError("--save writes one player, so give one value for each parameter")
    runs = request.runs or (PAPER_RUNS if request.preset else RUNS)
    outcome = tune(runner, problem, shared, settings, runs)
    groups, report = by_setting(outcome), TUNE.report(outcome)
    if request.save:
        problem.save(groups[0].champion["genes"], request.save)
    data = [group.as_json() for group in groups]
    return Summary(report, report.sections[:2], {"settings": data} if data[1:] else data[0])
