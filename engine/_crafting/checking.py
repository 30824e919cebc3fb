"""Checking a world against one recipe of its book."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tandem.engine._crafting.actor import Actor, Setback, WorldAction
from tandem.engine._crafting.ddmin import discover
from tandem.engine._crafting.gathering import Gatherer
from tandem.games._crafting import faults
from tandem.games._crafting.book import Bag, Recipe, in_words
from tandem.games._crafting.interface import Location

NEVER_CRAFTS, LOSES_ITEMS = "never-crafts", "loses-items"


@dataclass(frozen=True)
class Violation:
    kind: str
    cause: str
    actions: Sequence[WorldAction]  # from a reset
    steps: Sequence[str]  # the same for people, with each walk as one step
    route: Sequence[Location]

    @staticmethod
    def of(actor: Actor, kind: str, cause: str) -> "Violation":
        steps, last = [], len(actor.actions) - 1
        for index, (method, *arguments) in enumerate(actor.actions):
            if method != "move" or index == last:
                if index and actor.actions[index - 1][0] == "move":
                    steps.append("walk to {},{}".format(*actor.places[index]))
                steps.append(" ".join([method.replace("_", " "), *arguments]))
        return Violation(kind, cause, list(actor.actions), steps, list(actor.routes[-1]))


class RecipeCheck:
    def __init__(self, gatherer: Gatherer, product: str, alternatives: Sequence[Recipe]) -> None:
        self._gatherer, self._actor = gatherer, gatherer.actor
        self._product, self._alternatives = product, alternatives

    def run(self, recipe: Recipe) -> Violation | None:
        """The first fault. A `Setback` means that the recipe could not be checked."""
        try:
            for held in self._trials(recipe):
                if (got := self._craft_from(held)) not in self._allowed(held):
                    return self._diagnose(recipe, held, got)
        except Setback as setback:
            if setback.reason != "no-pick-up":
                raise
            if self._gatherer.retrace(item := setback.items[0]):
                raise Setback("no-room", setback.items) from None
            return Violation.of(self._actor, faults.NO_PICK_UP, f"{item} cannot be picked up.")
        return None

    def _trials(self, recipe: Recipe) -> Iterator[Bag]:
        """Too little of each ingredient, then just enough, and then more than enough."""
        for item, count in recipe.needs.items():
            yield recipe.needs - Counter({item: count})
            if count > 1:
                yield recipe.needs - Counter([item])
        yield recipe.needs
        # Spare items are worth a try, but a world that lacks them has still been checked.
        spare = self._gatherer.stock.keys() - recipe.needs.keys()
        wanted = recipe.needs + Counter([*recipe.needs, *sorted(spare)[:1]])
        self._gatherer.hold(recipe.needs)
        self._gatherer.gather(wanted)
        yield wanted & self._actor.inventory

    def _craft_from(self, held: Bag) -> Bag:
        self._gatherer.hold(held)
        self._actor.craft(self._product)
        return self._actor.inventory

    def _allowed(self, held: Bag) -> list[Bag]:
        results = (recipe.applied_to(held) for recipe in self._alternatives)
        return [result for result in results if result is not None] or [held]

    def _diagnose(self, recipe: Recipe, held: Bag, got: Bag) -> Violation:
        """The sequence is the shortest way to the same inventory, if that shows the fault too."""
        expected, finding = self._allowed(held)[0], Violation.of(self._actor, "", "")
        outcome = "does nothing" if got == held else f"leaves {in_words(got)}"
        due = "do nothing" if expected == held else f"leave {in_words(expected)}"
        cause = f"With {in_words(held)}, crafting {self._product} {outcome}. It should {due}."
        with contextlib.suppress(Setback):
            self._actor.reset()
            if self._craft_from(held) == got:
                finding = Violation.of(self._actor, "", "")
        kind, detail = self._kind(recipe, held, got)
        return replace(finding, kind=kind, cause=cause + detail)

    def _kind(self, recipe: Recipe, held: Bag, got: Bag) -> tuple[str, str]:
        if got < held and self._product not in got:
            return LOSES_ITEMS, ""
        recipe = next((one for one in (recipe, *self._alternatives) if one.needs <= held), recipe)
        if short := recipe.needs - held:
            ignored = all(item not in held for item in short)
            return faults.IGNORED if ignored else faults.WRONG_COUNT, ""
        if got == held:
            return self._why_nothing(recipe)
        expected = self._allowed(held)[0]
        differing = (got - expected) + (expected - got)
        if differing.keys() - held.keys():
            return faults.WRONG_PRODUCT, ""
        return faults.NOT_USED_UP if got > expected else faults.WRONG_COUNT, ""

    def _why_nothing(self, recipe: Recipe) -> tuple[str, str]:
        """What else it takes, on top of the recipe. Another recipe's success would not tell."""
        rivals = {item for other in self._alternatives for item in other.needs} - {*recipe.needs}
        try:
            self._actor.reset()
            more = discover(self._gatherer, self._product, rivals) - recipe.needs
        except Setback:
            return NEVER_CRAFTS, ""
        if not more:
            return NEVER_CRAFTS, " At another time it worked."
        kind = faults.EXTRA if more.keys() - recipe.needs.keys() else faults.WRONG_COUNT
        return kind, f" It also takes {in_words(more)}."
