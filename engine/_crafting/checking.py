"""Checking a world against one recipe of its book."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tandem.engine._crafting.actor import Setback
from tandem.engine._crafting.ddmin import discover
from tandem.engine._crafting.places import CraftTry, conditions_of, nearest, situation_of, survey
from tandem.engine._crafting.violations import Step, Violation, shrink_steps, steps_so_far
from tandem.engine._crafting.workshop import BUILDING_TRIES, Region, Workshop
from tandem.games._crafting import faults
from tandem.games._crafting.book import Bag, Recipe, in_words
from tandem.games._crafting.interface import STEPS, Location, stations_around, stations_near

NEVER_CRAFTS, SOMETIMES_CRAFTS, LOSES_ITEMS = "never-crafts", "sometimes-crafts", "loses-items"
IGNORED_TOOL, IGNORED_STATION = "ignored-tool", "ignored-station"
_CIRCLES = 2  # more rounds of a station, to see whether a failure follows it


@dataclass(frozen=True)
class _Case:
    held: Bag
    stations: Sequence[str]
    away_from: str | None = None  # a station


@dataclass(frozen=True)
class _Fault:
    """A craft that went against the book."""

    held: Bag
    near: set[str]
    got: Bag  # with any station that it built
    expected: Bag
    violation: Violation
    steps: Sequence[Step]

    @property
    def symptom(self) -> tuple[Bag, Bag]:
        return self.got - self.expected, self.expected - self.got


class RecipeCheck:
    def __init__(self, workshop: Workshop, product: str, thorough: bool) -> None:
        """A `thorough` check also crafts all over the map, and shrinks what it finds."""
        self._workshop, self._actor, self._rules = workshop, workshop.actor, workshop.rules
        self._product, self._thorough = product, thorough
        self._alternatives = self._rules.recipes[product]
        self._builds = self._rules.is_station(product)
        self._faults: list[_Fault] = []
        self._samples: list[CraftTry] = []  # of the latest case

    def run(self, recipe: Recipe) -> Violation | None:
        """The first fault. A `Setback` means that the recipe could not be checked."""
        usual = _Case(recipe.held, recipe.stations)
        try:
            for case in self._cases(recipe):
                self._samples = []
                try:
                    self._try(case)
                    self._circle(recipe, case)
                except Setback as setback:
                    # A game may give no way to lack a thing, or no room for spare ones.
                    if case == usual or setback.reason == "budget":
                        raise
                if self._faults:
                    break
        except Setback as setback:
            if setback.reason != "no-pick-up":
                raise
            return self._refusal(setback.items[0])
        if not self._faults:
            case = usual
        if self._thorough and not self._builds:
            survey(self._actor, lambda region: self._try(case, region), self._samples)
            for _ in range(_CIRCLES * bool(self._faults)):
                self._circle(recipe, case)
        return self._diagnose(recipe, case) if self._faults else self._toolless(recipe)

    def _circle(self, recipe: Recipe, case: _Case) -> None:
        """On each side of a station: at the end of its reach, or just beyond it."""
        if not self._thorough or self._builds or case.held != recipe.held:
            return
        actor, reach = self._actor, self._rules.reach + bool(case.away_from)
        for station in [case.away_from] if case.away_from else case.stations:
            for east, south in STEPS.values():
                with contextlib.suppress(Setback):
                    self._workshop.hold(case.held, recipe.stations)
                    x, y = nearest(actor, station) or actor.position
                    place, heights = (x + east * reach, y + south * reach), actor.seen["heights"]
                    on_map = 0 <= place[0] < len(heights[0]) and 0 <= place[1] < len(heights)
                    if on_map and self._workshop.gatherer.walk_to([place]):
                        self._note(situation_of(actor, recipe.stations), self._craft())

    def _toolless(self, recipe: Recipe) -> Violation | None:
        """An ingredient that can be picked up without the tools that the book says it takes."""
        actor, gatherer = self._actor, self._workshop.gatherer
        for item in recipe.needs if self._thorough else ():
            if tools := self._rules.gathering.get(item):
                with contextlib.suppress(Setback):
                    actor.reset()
                    gatherer.forget_refusals()
                    held = actor.inventory[item]
                    gatherer.gather(Counter({item: held + 1}))
                    lacking = Counter(tools) - actor.inventory
                    if lacking and actor.inventory[item] > held:
                        cause = f"{item} can be picked up without {in_words(lacking)}."
                        return Violation.of(actor, IGNORED_TOOL, cause)
        return None

    def _cases(self, recipe: Recipe) -> Iterator[_Case]:
        """Too little of each thing, then just enough, and then more than enough."""
        held, stations, workshop = recipe.held, recipe.stations, self._workshop
        for item, count in held.items():
            yield _Case(held - Counter({item: count}), stations)
            if count > 1:
                yield _Case(held - Counter([item]), stations)
        for station in stations:
            yield _Case(held, [other for other in stations if other != station], station)
        yield _Case(held, stations)
        taken = {item for one in self._alternatives for item in one.held}
        spare = workshop.gatherer.stock.keys() - taken - self._rules.gathering.keys()
        wanted = held + Counter([*recipe.needs, *sorted(spare)[:1]])
        with contextlib.suppress(Setback):
            workshop.hold(held)
            workshop.collect(wanted)
            yield _Case(wanted & self._actor.inventory, stations)

    def _refusal(self, item: str) -> Violation:
        self._actor.reset()
        self._workshop.equip(item)
        if self._workshop.gatherer.retrace(item):
            raise Setback("no-room", (item,))
        return Violation.of(self._actor, faults.NO_PICK_UP, f"{item} cannot be picked up.")

    def _try(self, case: _Case, region: Region | None = None) -> None:
        actor, tried = self._actor, set[Location]()

        def suits(place: Location) -> bool:
            if (region and not region(place)) or place in tried:
                return False
            return not case.away_from or case.away_from not in stations_around(
                actor.seen, place, self._rules.reach
            )

        self._workshop.hold(case.held, case.stations, suits if region or case.away_from else None)
        stations = [*case.stations, *filter(None, [case.away_from])]
        situation, fault = situation_of(actor, stations), self._craft()
        while self._builds and fault and fault.got == fault.held and len(tried) < BUILDING_TRIES:
            tried.add(actor.position)
            with contextlib.suppress(Setback):
                self._workshop.provide(case.held, case.stations, suits)
            fault = self._craft()
        self._note(situation, fault)

    def _note(self, situation: dict[str, Any], fault: _Fault | None) -> None:
        self._samples.append(CraftTry(situation, bool(fault)))
        self._faults += [fault] if fault else []

    def _craft(self) -> _Fault | None:
        """It is judged by what is really held and near, whatever was meant to be."""
        actor, where = self._actor, (self._actor.seen, self._actor.position, self._rules.reach)
        held, standing = actor.inventory, actor.stations
        near, around = stations_near(*where), stations_around(*where)
        actor.craft(self._product)
        got, allowed = actor.inventory + (actor.stations - standing), self._allowed(held, near)
        if got in allowed or got in self._allowed(held, around):
            return None
        return _Fault(held, near, got, allowed[0], Violation.of(actor), steps_so_far(actor))

    def _allowed(self, held: Bag, near: set[str]) -> list[Bag]:
        results = (recipe.applied_to(held, near) for recipe in self._alternatives)
        return [result for result in results if result is not None] or [held]

    def _diagnose(self, recipe: Recipe, case: _Case) -> Violation:
        samples = list(self._samples)
        failed = sum(sample.failed for sample in samples)
        always, fault = failed == len(samples), self._shortest(case)
        held, got, expected = fault.held, fault.got, fault.expected
        outcome = "does nothing" if got == held else f"leaves {in_words(got)}"
        due = "do nothing" if expected == held else f"leave {in_words(expected)}"
        by = f", by {' and '.join(sorted(fault.near)) or 'no station'}" * bool(recipe.stations)
        cause = f"With {in_words(held)}{by}, crafting {self._product} {outcome}. It should {due}."
        kind, detail = self._kind(recipe, fault, always)
        violation = replace(fault.violation, kind=kind, cause=cause + detail)
        if always:
            return violation
        return replace(violation, conditions=conditions_of(samples), tries=(failed, len(samples)))

    def _shortest(self, case: _Case) -> _Fault:
        """Of the faults like the first: by the same case after a reset, and then by shrinking."""
        symptom = self._faults[0].symptom

        def best() -> _Fault:
            alike = (one for one in reversed(self._faults) if one.symptom == symptom)
            return min(alike, key=lambda one: len(one.steps))

        def fails_alike() -> bool:
            alike = (fault := self._craft()) and fault.symptom == symptom
            self._faults += [fault] if fault and alike else []
            return bool(alike)

        with contextlib.suppress(Setback):
            self._actor.reset()
            self._try(case)
        if self._thorough and not self._builds:
            shrink_steps(self._workshop.gatherer, best().steps, fails_alike)
        return best()

    def _kind(self, recipe: Recipe, fault: _Fault, always: bool) -> tuple[str, str]:
        held, got, expected = fault.held, fault.got, fault.expected
        if got < held and self._product not in got:
            return LOSES_ITEMS, ""
        recipe = next((one for one in (recipe, *self._alternatives) if one.held <= held), recipe)
        if short := recipe.needs - held:
            ignored = all(item not in held for item in short)
            return faults.IGNORED if ignored else faults.WRONG_COUNT, ""
        if expected == held:
            return IGNORED_TOOL if recipe.held - held else IGNORED_STATION, ""
        if got == held:
            return self._why_nothing(recipe) if always else (SOMETIMES_CRAFTS, "")
        if ((got - expected) + (expected - got)).keys() - held.keys():
            return faults.WRONG_PRODUCT, ""
        return faults.NOT_USED_UP if got > expected else faults.WRONG_COUNT, ""

    def _why_nothing(self, recipe: Recipe) -> tuple[str, str]:
        """What else it takes, on top of the recipe. Another recipe's success would not tell."""
        rivals = {item for other in self._alternatives for item in other.needs} - {*recipe.held}
        available = self._workshop.available(recipe.held)
        stock = Counter({item: count for item, count in available.items() if item not in rivals})
        try:
            self._actor.reset()
            more = discover(self._workshop, self._product, stock, recipe.stations) - recipe.held
        except Setback:
            return NEVER_CRAFTS, ""
        if not more:
            return SOMETIMES_CRAFTS, " At another time it worked."
        kind = faults.EXTRA if more.keys() - recipe.needs.keys() else faults.WRONG_COUNT
        return kind, f" It also takes {in_words(more)}."
