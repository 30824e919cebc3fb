"""Trials as a batch job."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.studies._batch.craft.books import Book
from tandem.studies._batch.craft.mission import Mission, spelt_as_in
from tandem.studies._batch.craft.spec import MAX_TASKS
from tandem.studies._batch.craft.trials import CHECK, Trial
from tandem.studies._common.own_code import file_of, fingerprint
from tandem.studies._jobs.runner import Job, Outcome, Runner
from tandem.studies._store.jobs import Row

VERSION = 1  # raise it when a world or an agent changes a result

TrialCase = tuple[str, int, str | None]  # a product, one of its recipes, and a seeded fault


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
) -> Outcome:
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
    model = Trial(book, mission, products[0], 0, agent, seed, None, own_world)
    model.world().observe()  # a world that cannot be made is bad input, and not a finding
    recipe = {
        "game": book.name,
        "book": book.digest,
        "book_recipes": sum(map(len, book.recipes.values())),
        "unnamed": book.unnamed,
        "mission": mission.model_dump(mode="json", exclude_defaults=True),
        "item": products[0] if name else None,
        "agent": agent,
        "faults": list(faults),
        "world": own_world and own_world[0],
        "files": own_world and fingerprint([file_of(*own_world)]),
        "seed": seed,
        "version": VERSION,
    } | ({"skipped": book.skipped} if book.skipped else {})
    work = functools.partial(_run, model, cases)
    return Outcome(
        recipe, runner.run(Job("craft", recipe, len(cases) * worlds, work, not own_world))
    )


def _run(model: Trial, cases: Sequence[TrialCase], task: int) -> Row:
    """Every agent meets the same worlds."""
    world, index = divmod(task, len(cases))
    product, alternative, fault = cases[index]
    seed = derive_seed(model.seed, "world", product, alternative, world) >> 32
    trial = replace(model, product=product, alternative=alternative, fault=fault, seed=seed)
    return {"alternative": alternative} | trial.run(drawn=task == 0)
