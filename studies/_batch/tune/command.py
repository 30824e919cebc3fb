"""What `tandem tune` does: it fills in the defaults and the preset, runs, and saves."""

import itertools
from pathlib import Path

from tandem.engine._common.errors import SettingsError
from tandem.studies._batch.tune.budget import budget_for
from tandem.studies._batch.tune.design import TuningProblem
from tandem.studies._batch.tune.difficulty import find_difficulty
from tandem.studies._batch.tune.kinds import DIFFICULTY, TUNE
from tandem.studies._batch.tune.parameters import TrainingParameters
from tandem.studies._batch.tune.report import PLOTS
from tandem.studies._batch.tune.results import Difficulty, by_setting, crashes_in
from tandem.studies._batch.tune.runs import tune
from tandem.studies._batch.tune.spec import (
    PAPER_RUNS,
    PAPER_SETTINGS,
    RACING_RUNS,
    RUNS,
    SEARCH_RUNS,
    STAR_TREK,
    TuningRequest,
)
from tandem.studies._jobs.runner import Runner
from tandem.studies._jobs.summary import Summary
from tandem.studies._reporting.document import Document, Section


def run_tuning(runner: Runner, request: TuningRequest) -> Summary:
    problem, searching = (
        TuningProblem.open(request.game, request.file),
        request.win_rate is not None,
    )
    if request.preset and (searching or problem.game != STAR_TREK):
        raise SettingsError(f"the paper's experiment is on {STAR_TREK}, without --win-rate")
    if request.games and (request.preset or request.training):
        raise SettingsError(
            "--games is for a search on new games: leave out --training or --preset"
        )
    if request.save:
        problem.check_saving(request.save)
    shared = TrainingParameters(
        game=problem.game,
        version=problem.tunable.version,
        noun=problem.tunable.noun,
        game_parameters=tuple(problem.tunable.parameters),
        tables=problem.text,
        genes=problem.tables.genes,
        **vars(budget_for(request, problem)),
        win=problem.tunable.win,
        seed=request.seed,
        folder=str(Path.cwd()),
    )
    if request.win_rate is None:
        return _tune(runner, request, problem, shared)
    runs = request.runs or SEARCH_RUNS
    outcome = find_difficulty(runner, problem, shared, request.values, request.win_rate, runs)
    difficulty, report = Difficulty(outcome), DIFFICULTY.report(outcome)
    notes = []
    if request.save:
        problem.save(difficulty.search["best"]["genes"], request.save)
        notes = [f"Saved the best player's numbers to {request.save}"]
    failed = not difficulty.reached or bool(crashes_in(outcome.results))
    return Summary(report, _printed(report), difficulty.as_json(), failed, notes=notes)


def _tune(
    runner: Runner, request: TuningRequest, problem: TuningProblem, shared: TrainingParameters
) -> Summary:
    settings = problem.settings({**(PAPER_SETTINGS if request.preset else {}), **request.values})
    if request.save and settings[1:]:
        raise SettingsError("--save writes one player, so give one value for each parameter")
    usual = PAPER_RUNS if request.preset else RUNS if request.training else RACING_RUNS
    outcome = tune(runner, problem, shared, settings, request.runs or usual)
    groups, report, notes = by_setting(outcome), TUNE.report(outcome), []
    if request.save:
        problem.save(groups[0].champion["genes"], request.save)
        whose = "written" if groups[0].keeps_written else "tuned"
        notes = [f"Saved the {whose} numbers to {request.save}"]
    data = [group.as_json() for group in groups]
    failed = bool(crashes_in(outcome.results))
    shown = {"settings": data} if data[1:] else data[0]
    return Summary(report, _printed(report), shown, failed, notes=notes)


def _printed(report: Document) -> list[Section]:
    return list(itertools.takewhile(lambda section: section.title not in PLOTS, report.sections))
