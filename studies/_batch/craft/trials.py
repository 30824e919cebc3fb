"""One agent in one world: finding a product's recipe, or checking one."""

import contextlib
import random
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from tandem.engine._common.seeds import derive_seed
from tandem.engine._crafting.actor import Actor, Crash, Setback
from tandem.engine._crafting.checking import RecipeCheck
from tandem.engine._crafting.ddmin import discover
from tandem.engine._crafting.paper import Habits, PaperAgent
from tandem.engine._crafting.violations import Violation
from tandem.engine._crafting.workshop import Workshop
from tandem.games._crafting.book import Bag, Recipe, in_words
from tandem.games._crafting.faults import NO_PICK_UP
from tandem.games._crafting.interface import World
from tandem.studies._batch.craft.books import Book
from tandem.studies._batch.craft.mission import Mission, build_world, stock_for
from tandem.studies._batch.craft.own_world import OwnWorld, layout
from tandem.studies._batch.craft.results import (
    CraftFinding,
    TrialResult,
    WorldMap,
)
from tandem.studies._batch.probe.values import difference

CHECK = "check"  # in place of an agent's name
RESET_DIFFERS = "reset-differs"
_LONGEST_DRAWN = 20_000  # steps of a route


@dataclass(frozen=True)
class Trial:
    book: Book
    mission: Mission
    product: str
    alternative: int  # which of the product's recipes the world is stocked for
    agent: str
    seed: int
    fault: str | None = None
    own_world: tuple[str, str] | None = None  # its name, and the folder in which that is looked for

    def _stock(self, rng: random.Random) -> Bag:
        recipe = self.book.recipes[self.product][self.alternative]
        return stock_for(self.mission, self.book, self.product, recipe, rng)

    def _own_stock(self) -> dict[str, int]:
        """In an order that a finding can state, since a world's layout may follow it."""
        return dict(sorted(self._stock(random.Random(self.seed)).items()))

    def world(self) -> World:
        if self.own_world:
            return OwnWorld(*self.own_world, self.seed, self._own_stock())
        alternatives, rng = self.book.recipes[self.product], random.Random(self.seed)
        recipe, stock = alternatives[self.alternative], self._stock(rng)
        return build_world(self.mission, stock, self.product, self.book, recipe, self.fault, rng)

    def paper_agent(self, actor: Actor) -> PaperAgent:
        habits = Habits(**self.mission.paper.model_dump())
        return PaperAgent(actor, habits, random.Random(derive_seed(self.seed, "agent")))

    def run(self, drawn: bool = False) -> TrialResult:
        """The result has a map if it is to be `drawn`, or has a finding."""
        began, world = time.perf_counter(), self.world()
        actor = Actor(world, self.mission.budget)
        world_map, start = _map_of(actor), layout(actor.seen) if self.own_world else None
        result: TrialResult = {
            "item": self.product,
            "alternative": self.alternative,
            "book": dict(self.book.recipes[self.product][self.alternative].held),
            "seed": self.seed,
            "fault": self.fault,
            "recipe": None,
            "exact": False,
            "reason": None,
            "about": [],
            "finding": None,
            "ticks": 0,
            "seconds": 0.0,
        }
        try:
            finding = self._work(actor, result)
        except Setback as setback:
            finding, result["reason"], result["about"] = None, setback.reason, list(setback.items)
        except Crash as crash:
            finding = Violation.of(crash.actor, "crash", str(crash))
        if finding:
            result["finding"] = self._stored(finding)
        if start and (changed := self._reset_fault(world, start)):
            result["reset"] = self._stored(changed)
        if drawn or finding:
            routes = [finding.route] if finding else actor.routes
            longest = _LONGEST_DRAWN // len(routes)
            world_map["routes"] = [list(route[:longest]) for route in routes if route[1:]]
            result["map"] = world_map
        result["ticks"], result["seconds"] = actor.ticks, time.perf_counter() - began
        return result

    def _stored(self, finding: Violation) -> CraftFinding:
        return {
            "kind": finding.kind,
            "cause": finding.cause,
            "conditions": list(finding.conditions),
            "tries": finding.tries,
            "steps": list(finding.steps),
            "actions": [list(action) for action in finding.actions],
            "stock": self._own_stock() if self.own_world else None,
        }

    def _reset_fault(self, used: World, start: dict[str, Any]) -> Violation | None:
        used.reset()
        for world, what in (
            (used, "reset() does not repeat"),
            (self.world(), "A seed does not repeat its world"),
        ):
            again = layout(world.observe())
            if part := next((part for part in start if start[part] != again[part]), None):
                where, how = difference(start[part], again[part]) or ("", "")
                cause = (
                    f"{what}: it differs in its {part} ({' '.join(filter(None, [where, how]))}). "
                    "So the steps of other findings may not replay."
                )
                return Violation(RESET_DIFFERS, cause, [], [], [])
        return None

    def _check(self, workshop: Workshop, recipe: Recipe) -> Violation | None:
        """No fault of Tandem's own world depends on a place."""
        return RecipeCheck(workshop, self.product, thorough=bool(self.own_world)).run(recipe)

    def _work(self, actor: Actor, result: TrialResult) -> Violation | None:
        alternatives = self.book.recipes[self.product]
        stocked, workshop = alternatives[self.alternative], Workshop(actor, self.book)
        if self.agent == CHECK:
            return self._check(workshop, stocked)
        if self.agent == "paper":
            self._note(Counter(self.paper_agent(actor).discover(self.product)), result)
            return None  # it cannot tell its own mistakes from the game's
        stock = workshop.available(stocked.held)
        try:
            self._note(discover(workshop, self.product, stock, stocked.stations), result)
        except Setback as setback:
            if setback.reason not in ("broken", "no-pick-up", "unreachable"):
                raise
            # The agent has held all that it could get. Only the book says whether that should do.
            if not any(one.held <= stock for one in alternatives):
                raise Setback("not-stocked", tuple(stocked.held - stock)) from None
            result["reason"], result["about"] = setback.reason, list(setback.items)
        finding = self._against_the_book(result)
        if finding and result["reason"] and finding.kind != NO_PICK_UP:
            result["reason"], result["about"] = "broken", []  # what it could not get was not needed
        return finding

    def _note(self, recipe: Bag, result: TrialResult) -> None:
        result["recipe"] = dict(sorted(recipe.items()))
        # A tool that the agent could never put down is one that it cannot find.
        result["exact"] = any(
            one.needs <= recipe <= one.held for one in self.book.recipes[self.product]
        )

    def _against_the_book(self, result: TrialResult) -> Violation | None:
        """In a fresh world, so that the ticks of the search stay its own."""
        alternatives = self.book.recipes[self.product]
        same_needs = [one for one in alternatives if one.held == result["recipe"]]
        workshop = Workshop(Actor(self.world(), self.mission.budget), self.book)
        recipe = [
            *same_needs,
            *(one for one in alternatives if one.held <= workshop.gatherer.stock),
            alternatives[self.alternative],
        ][0]
        with contextlib.suppress(Setback):
            if finding := self._check(workshop, recipe):
                return finding
        if result["recipe"] is None or result["exact"]:
            return None
        workshop.actor.reset()
        workshop.hold(Counter(result["recipe"]), recipe.stations)
        workshop.actor.craft(self.product)
        cause = f"Against the book, {self.product} can be made of {in_words(result['recipe'])}."
        return Violation.of(workshop.actor, "unlisted-recipe", cause)


def _map_of(actor: Actor) -> WorldMap:
    seen = actor.seen
    return {
        "heights": [[round(height) for height in row] for row in seen["heights"]],
        "items": [(*place, item) for place, pile in seen["items"].items() for item in pile],
        "start": seen["position"],
        "routes": [],
    }
