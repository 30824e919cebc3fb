"""Tandem's own world."""

from collections import Counter
from collections.abc import Collection, Sequence

from tandem.games._crafting.book import Bag, CraftingRules
from tandem.games._crafting.interface import CLIMB, STEPS, Location, Observation, stations_near
from tandem.games._crafting.terrain import Terrain


class BlockWorld:
    def __init__(
        self,
        terrain: Terrain,
        scattered: Sequence[tuple[Location, str]],
        rules: CraftingRules,
        stations: Sequence[tuple[Location, str]] = (),
        stuck: Collection[str] = (),  # for a seeded fault: items that cannot be picked up
        kept: Collection[str] = (),  # and products whose ingredients are not used up
    ) -> None:
        self._terrain, self._scattered, self._rules = terrain, scattered, rules
        self._standing, self._stuck, self._kept = stations, stuck, kept
        self.reset()

    def reset(self) -> None:
        self._position, self._inventory = self._terrain.start, Bag()
        self._items: dict[Location, Bag] = {}
        for place, item in self._scattered:
            self._items.setdefault(place, Counter())[item] += 1
        self._stations: dict[Location, list[str]] = {}
        for place, station in self._standing:
            self._stations.setdefault(place, []).append(station)

    def observe(self) -> Observation:
        """Its parts are the world's own, to be read before the next action."""
        return {
            "position": self._position,
            "heights": self._terrain.heights,
            "items": self._items,
            "inventory": self._inventory,
            "stations": self._stations,
        }

    def move(self, direction: str) -> None:
        (x, y), (east, south), heights = self._position, STEPS[direction], self._terrain.heights
        inside = 0 <= y + south < len(heights) and 0 <= x + east < len(heights[0])
        if inside and abs(heights[y + south][x + east] - heights[y][x]) <= CLIMB:
            self._position = x + east, y + south

    def pick_up(self, item: str) -> None:
        """One, from where the agent stands."""
        here = self._items.get(self._position)
        equipped = all(self._inventory[tool] for tool in self._rules.gathering.get(item, ()))
        if here and here[item] and equipped and item not in self._stuck:
            _hand_over(item, here, self._inventory)
            if not here:
                del self._items[self._position]

    def discard(self, item: str) -> None:
        """One, which then lies where the agent stands."""
        if self._inventory[item]:
            _hand_over(item, self._inventory, self._items.setdefault(self._position, Counter()))

    def place(self, station: str) -> None:
        if self._inventory[station]:
            self._inventory -= Counter([station])
            self._stations.setdefault(self._position, []).append(station)

    def craft(self, item: str) -> None:
        """By the first recipe that has all it takes."""
        near = stations_near(self.observe(), self._position, self._rules.reach)
        for recipe in self._rules.recipes.get(item, ()):
            if (after := recipe.applied_to(self._inventory, near)) is not None:
                self._inventory = after + recipe.needs if item in self._kept else after
                return


def _hand_over(item: str, giver: Bag, taker: Bag) -> None:
    giver[item] -= 1
    taker[item] += 1
    if not giver[item]:
        del giver[item]
