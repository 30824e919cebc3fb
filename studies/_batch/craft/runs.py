"""Trials, and the thesis's experiments, as batch jobs."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.studies._batch.craft.books import Book, open_book
from tandem.studies._batch.craft.experiment import (
    ExperimentOutcome,
    ExperimentParameters,
    ExperimentResult,
    run_worlds,
)
from tandem.studies._batch.craft.mission import Mission, spelt_as_in
from tandem.studies._batch.craft.report import crafting_report
from tandem.studies._batch.craft.results import (
    CraftOutcome,
    CraftParameters,
    TrialResult,
)
from tandem.studies._batch.craft.spec import MAX_TASKS, VERSION
from tandem.studies._batch.craft.trends import experiment_report
from tandem.studies._batch.craft.trials import CHECK, Trial
from tandem.studies._common.own_code import file_of, fingerprint
from tandem.studies._jobs.kind import JobKind
from tandem.studies._jobs.runner import Job, Runner

TrialCase = tuple[str, int, str | None]  # a product, one of its recipes, and a seeded fault


def _fingerprint(parameters: CraftParameters) -> dict[str, object]:
    world = parameters.world
    files = fingerprint([file_of(world, parameters.folder)]) if world else None
    return {"version": VERSION, "files": files}


def _describe(parameters: CraftParameters) -> str:
    return ", ".join(filter(None, [parameters.game, parameters.item, parameters.agent]))


CRAFT = JobKind("craft", CraftParameters, TrialResult, _fingerprint, _describe, crafting_report)
EXPERIMENT = JobKind(
    "craft-experiment",
    ExperimentParameters,
    ExperimentResult,
    fingerprint=lambda _: {"version": VERSION},
    describe=lambda parameters: parameters.game,
    report=experiment_report,
)


def run_experiment(runner: Runner, worlds: int, seed: int) -> ExperimentOutcome:
    book = open_book(None)
    parameters = ExperimentParameters(book.name, book.digest, seed)
    return runner.run(
        Job(EXPERIMENT, parameters, worlds, functools.partial(run_worlds, book, seed))
    )


def craft(
    runner: Runner,
    book: Book,
    mission: Mission,
    item: str | None,
    agent: str,
    faults: Sequence[str | None],
    own_world: tuple[str, str] | None,
    worlds: int,
    seed: int,
) -> CraftOutcome:
    """Without an item, every product of the book. A check takes each of their recipes."""
    mission = spelt_as_in(book, mission)
    products = [book.product(name)] if (name := item or mission.item) else list(book.recipes)
    cases = [
        (product, alternative, fault)
        for product in products
        for alternative in range(len(book.recipes[product]) if agent == CHECK else 1)
        for fault in faults
    ]
    if len(cases) * worlds > MAX_TASKS:
        raise SettingsError(
            f"that makes {len(cases) * worlds:,} worlds, and the limit is {MAX_TASKS:,}"
        )
    if agent == "paper" and any(book.recipes[product][0].stations for product in products):
        raise SettingsError("the agent paper knows nothing of stations: leave --agent out")
    from tandem.studies._batch.craft.audit import doubts_of, flaws_of  # a listing needs no solver

    audited = agent == CHECK and not name
    model = Trial(book, mission, products[0], 0, agent, seed, None, own_world)
    model.world().observe()  # a world that cannot be made is bad input, and not a finding
    world, folder = own_world or (None, "")
    parameters = CraftParameters(
        game=book.name,
        book=book.digest,
        book_recipes=sum(map(len, book.recipes.values())),
        unnamed=tuple(book.unnamed),
        mission=mission.model_dump(mode="json", exclude_defaults=True),
        item=products[0] if name else None,
        agent=agent,
        faults=tuple(faults),
        world=world,
        seed=seed,
        skipped=book.skipped,
        warnings=(*book.warnings, *(doubts_of(book) if audited else ())),
        flaws=flaws_of(book) if audited else (),
        folder=folder,
    )
    work = functools.partial(_run, model, cases)
    return runner.run(Job(CRAFT, parameters, len(cases) * worlds, work, reusable=not own_world))


def _run(model: Trial, cases: Sequence[TrialCase], task: int) -> TrialResult:
    """Every agent meets the same worlds."""
    world, index = divmod(task, len(cases))
    product, alternative, fault = cases[index]
    seed = derive_seed(model.seed, "world", product, alternative, world) >> 32
    trial = replace(model, product=product, alternative=alternative, fault=fault, seed=seed)
    return trial.run(drawn=task == 0)
