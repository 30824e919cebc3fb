"""Getting ready to craft: gathering, making what cannot be found, and going to the stations."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from tandem.engine._crafting.actor import Actor, Setback
from tandem.engine._crafting.gathering import Gatherer
from tandem.games._crafting.book import Bag, CraftingRules, Recipe
from tandem.games._crafting.interface import Location, stations_near

Region = Callable[[Location], bool]

BUILDING_TRIES = 8  # places. Where there is room to build is a game's own business
_ROUNDS = 12  # in which making one thing may use up another


class Workshop:
    def __init__(self, actor: Actor, rules: CraftingRules) -> None:
        self.actor, self.rules, self.gatherer = actor, rules, Gatherer(actor)
        self._standing = set(actor.stations)
        self._discards = True  # until it is seen not to
        self._making: list[str] = []

    @cached_property
    def _ways(self) -> dict[str, Recipe]:
        return self.rules.tech_tree([*self.gatherer.stock, *self._standing])[1]

    def available(self, wanted: Bag) -> Bag:
        """All that lies in the world, and as many of these as must be made."""
        lacking = wanted - self.gatherer.stock
        made = Counter({item: wanted[item] for item in lacking if item in self._ways})
        return self.gatherer.stock | made

    def hold(self, wanted: Bag, stations: Sequence[str] = (), at: Region | None = None) -> None:
        """Hold these by the stations, and as little else as the game allows.

        A world that has run out of something is reset, and so is one that cannot discard.
        """
        actor = self.actor
        while True:
            if actor.actions and not self._discards and actor.inventory - wanted:
                actor.reset()
            if fresh := not actor.actions:
                self.gatherer.forget_refusals()
            try:
                self.provide(wanted, stations, at)
                if self._discard(actor.inventory - wanted, wanted) or fresh:
                    return
            except Setback as setback:
                if fresh or setback.reason == "budget":
                    raise
            actor.reset()

    def _discard(self, spare: Bag, wanted: Bag) -> bool:
        before = self.actor.inventory
        for item, count in spare.items() if self._discards else ():
            self.actor.discard(item, count)
        if spare and self.actor.inventory == before:
            self._discards = False
        return not self.actor.inventory - wanted

    def provide(self, wanted: Bag, stations: Sequence[str] = (), at: Region | None = None) -> None:
        """Hold at least these, by the stations."""
        if at and (region := self._places((), at)) and not self.gatherer.can_reach(region):
            for item in list(self.rules.gathering)[:1]:  # a tool that gathers may also dig
                self.equip(item)
        self._obtain(wanted)
        tried, tries = set[Location](), itertools.count()
        while (stations or at) and not self.gatherer.walk_to(self._places(stations, at)):
            if not stations or next(tries) == BUILDING_TRIES * len(stations):
                raise Setback("no-station" if stations else "no-way", tuple(stations))
            self._build(wanted, stations, at, tried)

    def collect(self, wanted: Bag) -> None:
        """As many of these as can be had."""
        try:
            self._obtain(wanted)
        except Setback as setback:
            if setback.reason in ("budget", "ended"):
                raise
            self.gatherer.gather(wanted)

    def equip(self, item: str) -> None:
        """With what it takes to pick that up."""
        if tools := self.rules.gathering.get(item):
            with self._under_way(item):
                self._obtain(Counter(tools))

    @contextlib.contextmanager
    def _under_way(self, item: str) -> Iterator[None]:
        """Meanwhile the item is not sought for its own sake again, which would never end."""
        self._making.append(item)
        try:
            yield
        finally:
            self._making.pop()

    def _obtain(self, wanted: Bag) -> None:
        actor, gatherer = self.actor, self.gatherer
        for _ in range(_ROUNDS):
            for item in wanted - actor.inventory:
                if item in gatherer.stock and item not in self._making:
                    self.equip(item)
            gatherer.gather(wanted)
            if not (lacking := wanted - actor.inventory):
                return
            if any(item not in self._ways or item in self._making for item in lacking):
                break
            for item in lacking:
                self._make(item, wanted[item])
        raise gatherer.explain(lacking) or Setback("not-stocked", tuple(sorted(lacking)))

    def _make(self, item: str, count: int) -> None:
        recipe = self._ways[item]
        with self._under_way(item):
            while (held := self.actor.inventory[item]) < count:
                self.provide(recipe.held, recipe.stations)
                self.actor.craft(item)
                if self.actor.inventory[item] <= held:
                    raise Setback("not-made", (item,))

    def _places(self, stations: Collection[str], at: Region | None) -> set[Location]:
        """In the region, and near every one of the stations."""
        seen, reach = self.actor.seen, self.rules.reach
        xs, ys = range(len(seen["heights"][0])), range(len(seen["heights"]))
        places = set(itertools.product(xs, ys))
        if stations:
            around = list(itertools.product(range(-reach, reach + 1), repeat=2))
            places &= {(x + a, y + b) for x, y in seen.get("stations", {}) for a, b in around}
            places = {one for one in places if stations_near(seen, one, reach) >= {*stations}}
        return set(filter(at, places))

    def _build(
        self, keep: Bag, stations: Sequence[str], at: Region | None, tried: set[Location]
    ) -> None:
        """One more of the stations, by as many of the others as stand together."""
        actor = self.actor
        count = next(
            (n for n in range(len(stations) - 1, 0, -1) if self._places(stations[:n], at) - tried),
            0,
        )
        station = stations[count]
        recipe = None if station in self._making else self._ways.get(station)
        if not recipe and station not in self.gatherer.stock:
            raise Setback("no-station", (station,))
        if station in self.gatherer.stock + actor.inventory:
            recipe = None
        self._obtain(keep + (recipe.held if recipe else Counter([station])))
        beside = stations[:count]
        if recipe and recipe.stations:  # a game may build it on the spot, or hand it over
            with self._under_way(station):
                self.provide(keep + recipe.held, recipe.stations)
            actor.craft(station)
            if actor.inventory[station] <= keep[station]:
                return
            recipe = None
        if not self.gatherer.walk_to((places := self._places(beside, at)) - tried):
            if not beside:
                raise Setback("no-way")
            tried |= places
            return
        tried.add(actor.position)
        if recipe:
            actor.craft(station)
        if actor.inventory[station] > keep[station]:
            actor.place(station)
