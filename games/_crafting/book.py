"""Recipes. A shape does not matter here: only how many of what go in and come out."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Bag = Counter[str]


@dataclass(frozen=True)
class Recipe:
    needs: Bag
    gives: Bag  # the product, and whatever is left over, such as empty buckets
    tools: tuple[str, ...] = ()  # held, and not used up
    stations: tuple[str, ...] = ()  # that must stand near

    @property
    def held(self) -> Bag:
        """All that must be in the inventory."""
        return self.needs + Counter(self.tools)

    def applied_to(self, inventory: Bag, near: Collection[str] = ()) -> Bag | None:
        ready = self.held <= inventory and all(station in near for station in self.stations)
        return inventory - self.needs + self.gives if ready else None


Recipes = Mapping[str, Sequence[Recipe]]  # each product's alternatives


@dataclass(frozen=True)
class CraftingRules:
    recipes: Recipes = field(default_factory=dict)
    gathering: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # tools, for each item
    reach: int = 1  # steps to a station

    def is_station(self, item: str) -> bool:
        return any(item in one.stations for each in self.recipes.values() for one in each)

    def tech_tree(self, found: Iterable[str]) -> tuple[set[str], dict[str, Recipe]]:
        """All that can be had from what lies about, and the first way to make each product."""
        found, had, ways = set(found), set[str](), dict[str, Recipe]()
        known = -1
        while known < len(had) + len(ways):
            known = len(had) + len(ways)
            had |= {item for item in found if had.issuperset(self.gathering.get(item, ()))}
            for product, alternatives in self.recipes.items():
                for one in alternatives:
                    if had.issuperset([*one.needs, *one.tools, *one.stations]):
                        ways.setdefault(product, one)
                        had.update(one.gives)
        return had, ways


def in_words(bag: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted(bag.items())) or "nothing"
