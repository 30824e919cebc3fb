"""What `tandem craft` does: it checks the options, fills in the defaults, and runs."""

from dataclasses import dataclass, replace
from pathlib import Path

from tandem.engine._common.errors import SettingsError
from tandem.games._crafting.faults import FAULTS
from tandem.studies._batch.craft.books import open_book
from tandem.studies._batch.craft.mission import read_mission
from tandem.studies._batch.craft.report import (
    as_json,
    as_suite,
    count_findings,
    too_little_coverage,
)
from tandem.studies._batch.craft.runs import CRAFT, EXPERIMENT, craft, run_experiment
from tandem.studies._batch.craft.spec import AGENTS, EXPERIMENT_WORLDS, LEAST_COVERAGE
from tandem.studies._batch.craft.trends import experiment_json
from tandem.studies._batch.craft.trials import CHECK
from tandem.studies._jobs.runner import Runner
from tandem.studies._jobs.summary import Summary


@dataclass(frozen=True)
class CraftRequest:
    """The options of `tandem craft`, as they were typed."""

    item: str | None = None
    recipes: Path | None = None
    agent: str | None = None
    check: bool = False
    mission: Path | None = None
    world: str | None = None
    fault: str | None = None
    preset: str | None = None
    worlds: int | None = None
    budget: int | None = None
    min_coverage: int | None = None
    junit: bool = False
    seed: int = 0


def run_crafting(runner: Runner, request: CraftRequest) -> Summary:
    if request.preset:
        return _experiment(runner, request)
    if request.check and request.agent == "paper":
        raise SettingsError("the agent paper cannot check a book: leave --agent out")
    if request.fault and request.world:
        raise SettingsError("a fault can be seeded only in Tandem's own world")
    book, mission = open_book(request.recipes), read_mission(request.mission)
    outcome = craft(
        runner,
        book,
        mission.model_copy(update={"budget": request.budget or mission.budget}),
        request.item,
        agent=CHECK if request.check else request.agent or AGENTS[0],
        faults=FAULTS if request.fault == "all" else (request.fault,),
        own_world=(request.world, str(Path.cwd())) if request.world else None,
        worlds=request.worlds or 1,
        seed=request.seed,
    )
    least = LEAST_COVERAGE * request.check if request.min_coverage is None else request.min_coverage
    report, uncovered = CRAFT.report(outcome), too_little_coverage(outcome, least)
    report = replace(report, warnings=[*report.warnings, *filter(None, [uncovered])])
    failed, suites = bool(count_findings(outcome) or uncovered), [as_suite(outcome, uncovered)]
    return Summary(report, report.sections[:1], as_json(outcome), failed, suites)


def _experiment(runner: Runner, request: CraftRequest) -> Summary:
    agent = "paper" if request.agent == "paper" else None
    allowed = CraftRequest(
        agent=agent, preset=request.preset, worlds=request.worlds, seed=request.seed
    )
    if request != allowed:
        raise SettingsError("the thesis's experiments have their own items, worlds and agents")
    outcome = run_experiment(runner, request.worlds or EXPERIMENT_WORLDS, request.seed)
    report = EXPERIMENT.report(outcome)
    return Summary(report, report.sections, experiment_json(outcome))
