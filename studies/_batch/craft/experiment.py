"""The thesis's experiments, as a batch job, with `ddmin` in the same worlds."""

import functools
from dataclasses import replace
from typing import Literal, NamedTuple

from tandem.engine._common.seeds import derive_seed
from tandem.engine._crafting.actor import Actor
from tandem.engine._crafting.paper import RewardPolicy
from tandem.studies._batch.craft.books import Book, open_book
from tandem.studies._batch.craft.mission import Mission, Paper, Sealed
from tandem.studies._batch.craft.runs import VERSION
from tandem.studies._batch.craft.trials import CHECK, Trial
from tandem.studies._jobs.runner import Job, Outcome, Runner
from tandem.studies._store.jobs import Row

PRODUCTS = {2: "torch", 3: "pumpkin_pie", 4: "fruit_tart"}  # by their number of ingredients


class RecipeSearch(NamedTuple):
    items: int
    types: int
    ingredients: int
    policy: RewardPolicy


BY_ITEMS = [RecipeSearch(n, 10, 3, policy) for policy in ("p1", "p2") for n in range(100, 301, 50)]
BY_TYPES = [RecipeSearch(n, types, 3, "p1") for n in (100, 300) for types in (5, 7, 10)]
BY_RECIPE = [RecipeSearch(200, 7, ingredients, "p1") for ingredients in PRODUCTS]

RULES: list[tuple[Literal["reward", "distance"], int]] = [
    *(("reward", goal) for goal in (1, 2, 3)),
    *(("distance", steps) for steps in (100, 200, 400)),
]
KNOWN_ITEMS = 10  # in the world where a known recipe is checked
WORLDS = {"open": (), "sealed": (Sealed(items=("egg",)),), "half sealed": (Sealed(share=0.5),)}


def experiment(runner: Runner, worlds: int, seed: int) -> Outcome:
    book = open_book(None)
    recipe = {"game": book.name, "book": book.digest, "seed": seed, "version": VERSION}
    work = functools.partial(_run, book, seed)
    return Outcome(recipe, runner.run(Job("craft-experiment", recipe, worlds, work)))


def key_of(*parts: object) -> str:
    return " ".join(map(str, parts))


def _run(book: Book, seed: int, task: int) -> Row:
    """One world of each kind."""
    model = Trial(book, Mission(), PRODUCTS[3], 0, "paper", derive_seed(seed, "experiment", task))
    row: Row = {}
    for search in dict.fromkeys([*BY_ITEMS, *BY_TYPES, *BY_RECIPE]):
        mission = Mission(items=search.items, types=search.types, paper=Paper(policy=search.policy))
        for agent in ("paper", "ddmin"):
            trial = replace(
                model, mission=mission, product=PRODUCTS[search.ingredients], agent=agent
            )
            result = trial.run()
            row[key_of(agent, *search)] = [result["ticks"], result["exact"]]
    for name, sealed in WORLDS.items():
        trial = replace(model, mission=Mission(items=KNOWN_ITEMS, types=3, sealed=sealed))
        for rule, limit in RULES:
            agent_in_world = trial.paper_agent(Actor(trial.world(), trial.mission.budget))
            row[key_of(name, rule, limit)] = agent_in_world.confirm(trial.product, rule, limit)
        checked = replace(trial, agent=CHECK).run()
        row[key_of(name, CHECK)] = "blamed" if checked["finding"] else checked["reason"] or "passed"
    return row
