"""Recipes. A shape does not matter here: only how many of what go in and come out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Bag = Counter[str]


@dataclass(frozen=True)
class Recipe:
    needs: Bag
    gives: Bag  # the product, and whatever is left over, such as empty buckets

    def applied_to(self, inventory: Bag) -> Bag | None:
        return inventory - self.needs + self.gives if self.needs <= inventory else None


Recipes = Mapping[str, Sequence[Recipe]]  # each product's alternatives


def in_words(bag: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(bag.items())) or "nothing"
