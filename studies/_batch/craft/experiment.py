"""The thesis's experiments, with `ddmin` in the same worlds."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic import model_validator

from tandem.engine._common.seeds import derive_seed
from tandem.engine._crafting.actor import Actor
from tandem.engine._crafting.paper import RewardPolicy
from tandem.studies._batch.craft.books import Book
from tandem.studies._batch.craft.mission import Mission, Paper, Sealed
from tandem.studies._batch.craft.trials import CHECK, Trial
from tandem.studies._jobs.kind import Outcome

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


@dataclass(frozen=True)
class ExperimentParameters:
    game: str  # the book's name
    book: str  # its digest
    seed: int


@dataclass(frozen=True)
class ExperimentResult:
    """Of one world of each kind. The keys come from `key_of`."""

    searches: dict[str, tuple[int, bool]]  # the ticks, and whether the recipe was exact
    crafted: dict[str, bool]  # by the agent paper, under each stopping rule
    checks: dict[str, str]  # what --check said

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, stored: Any) -> Any:
        """Tandem 0.1 stored the three in one object."""
        if not isinstance(stored, dict) or "searches" in stored:
            return stored
        return {
            name: {key: value for key, value in stored.items() if isinstance(value, kind)}
            for name, kind in (("searches", list), ("crafted", bool), ("checks", str))
        }


ExperimentOutcome = Outcome[ExperimentParameters, ExperimentResult]


def key_of(*parts: object) -> str:
    return " ".join(map(str, parts))


def run_worlds(book: Book, seed: int, task: int) -> ExperimentResult:
    model = Trial(book, Mission(), PRODUCTS[3], 0, "paper", derive_seed(seed, "experiment", task))
    searches, crafted, checks = {}, {}, {}
    for search in dict.fromkeys([*BY_ITEMS, *BY_TYPES, *BY_RECIPE]):
        mission = Mission(items=search.items, types=search.types, paper=Paper(policy=search.policy))
        for agent in ("paper", "ddmin"):
            trial = replace(
                model, mission=mission, product=PRODUCTS[search.ingredients], agent=agent
            )
            result = trial.run()
            searches[key_of(agent, *search)] = result["ticks"], result["exact"]
    for name, sealed in WORLDS.items():
        trial = replace(model, mission=Mission(items=KNOWN_ITEMS, types=3, sealed=sealed))
        for rule, limit in RULES:
            agent_in_world = trial.paper_agent(Actor(trial.world(), trial.mission.budget))
            crafted[key_of(name, rule, limit)] = agent_in_world.confirm(trial.product, rule, limit)
        checked = replace(trial, agent=CHECK).run()
        verdict = "blamed" if checked["finding"] else checked["reason"] or "passed"
        checks[key_of(name, CHECK)] = verdict
    return ExperimentResult(searches, crafted, checks)
