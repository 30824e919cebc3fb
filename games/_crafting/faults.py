"""Faults that can be seeded in the crafting of one product."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tandem.games._crafting.book import Recipe

IGNORED, EXTRA, WRONG_COUNT = "ignored-ingredient", "extra-ingredient", "wrong-count"
WRONG_PRODUCT, NOT_USED_UP, NO_PICK_UP = "wrong-product", "not-used-up", "no-pick-up"
FAULTS = (IGNORED, EXTRA, WRONG_COUNT, WRONG_PRODUCT, NOT_USED_UP, NO_PICK_UP)


@dataclass(frozen=True)
class Crafting:
    """How a world really crafts the product."""

    recipes: Sequence[Recipe]
    stuck: tuple[str, ...] = ()
    keeps_ingredients: bool = False


def with_fault(
    fault: str | None,
    product: str,
    recipes: Sequence[Recipe],
    stocked: Recipe,
    stranger: str,
    chance: random.Random,
) -> Crafting:
    """It strikes an ingredient of the `stocked` recipe. No recipe has the `stranger` in it."""
    victim = chance.choice(sorted(stocked.needs))
    change = chance.choice((1, -1)) if stocked.needs[victim] > 1 else 1

    def broken(recipe: Recipe) -> Recipe:
        needs, gives = recipe.needs.copy(), recipe.gives.copy()
        if fault == IGNORED:
            del needs[victim]
        elif fault == EXTRA:
            needs[stranger] = 1
        elif fault == WRONG_COUNT and victim in needs:
            needs[victim] += change
        elif fault == WRONG_PRODUCT:
            gives = Counter({stranger if name == product else name: n for name, n in gives.items()})
        return replace(recipe, needs=+needs, gives=gives)

    stuck = (victim,) if fault == NO_PICK_UP else ()
    return Crafting([broken(recipe) for recipe in recipes], stuck, fault == NOT_USED_UP)
