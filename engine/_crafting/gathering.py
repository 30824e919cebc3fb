"""Picking up the items that are wanted, by A* routes to the nearest of them."""

import heapq
from collections.abc import Collection, Sequence

import numpy as np
from scipy.ndimage import distance_transform_cdt

from tandem.engine._crafting.actor import Actor, Setback
from tandem.games._crafting.book import Bag
from tandem.games._crafting.interface import CLIMB, STEPS, Location

_PICK_UP_TRIES = 3  # copies that must refuse before an item is given up


def shortest_route(
    heights: Sequence[Sequence[int]],
    start: Location,
    goals: Collection[Location],
    barred: Collection[tuple[Location, str]] = (),
) -> list[str] | None:
    """The moves to the nearest goal that can be reached, without the `barred` moves."""
    if start in goals or not goals:
        return [] if goals else None
    depth, width = len(heights), len(heights[0])
    elsewhere = np.ones((depth, width), bool)
    elsewhere[[y for _, y in goals], [x for x, _ in goals]] = False
    at_least = distance_transform_cdt(elsewhere, "taxicab")
    # Of equally promising places, the one that has come farthest is tried first.
    frontier, ways = [(0, 0, start)], {start: (0, start, "")}
    while frontier:
        _, back, place = heapq.heappop(frontier)
        if place in goals:
            route = []
            while place != start:
                _, place, direction = ways[place]
                route.append(direction)
            return route[::-1]
        x, y = place
        for direction, (east, south) in STEPS.items():
            to, steps = (x + east, y + south), 1 - back
            if (
                0 <= to[0] < width
                and 0 <= to[1] < depth
                and (to not in ways or steps < ways[to][0])
                and abs(heights[to[1]][to[0]] - heights[y][x]) <= CLIMB
                and (place, direction) not in barred
            ):
                ways[to] = steps, place, direction
                heapq.heappush(frontier, (steps + int(at_least[to[1], to[0]]), -steps, to))
    return None


class Gatherer:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.stock = Bag()  # all that lay in the world at the start
        for pile in actor.seen["items"].values():
            self.stock.update(pile)
        self.stock += actor.inventory
        self._barred: set[tuple[Location, str]] = set()  # moves that failed, whatever the map says
        self._refused: dict[str, set[Location]] = {}

    def gather(self, wanted: Bag) -> None:
        """Hold at least these, as far as that can be done."""
        actor = self.actor
        while lacking := {item for item in wanted - actor.inventory if not self._given_up(item)}:
            goals = {
                place: item
                for place, pile in actor.seen["items"].items()
                for item in pile
                if item in lacking and pile[item] and place not in self._refused.get(item, ())
            }
            route = shortest_route(actor.seen["heights"], actor.position, goals, self._barred)
            if route is None:
                return
            item = goals.get(actor.position) if all(map(self._step, route)) else None
            # In some games, walking over an item has already picked it up.
            if item and item in actor.lying_here() and not actor.pick_up(item):
                self._refused.setdefault(item, set()).add(actor.position)

    def walk_to(self, goals: Collection[Location]) -> bool:
        """To the nearest that can be reached, if any can."""
        actor = self.actor
        while route := shortest_route(actor.seen["heights"], actor.position, goals, self._barred):
            all(map(self._step, route))
        return route is not None

    def can_reach(self, goals: Collection[Location]) -> bool:
        seen = self.actor.seen
        return shortest_route(seen["heights"], seen["position"], goals, self._barred) is not None

    def forget_refusals(self) -> None:
        """The inventory may have been full."""
        self._refused.clear()

    def explain(self, lacking: Collection[str]) -> Setback | None:
        """After `gather`: why those of these items that still lie about are not held."""
        lying = {item for pile in self.actor.seen["items"].values() for item in pile if pile[item]}
        left = sorted(lying.intersection(lacking))
        if refusing := [item for item in left if item in self._refused]:
            return Setback("no-pick-up", tuple(refusing))
        return Setback("unreachable", tuple(left)) if left else None

    def retrace(self, item: str) -> bool:
        """Go straight to a copy that was refused. Whether it now comes."""
        self.walk_to(self._refused[item])
        return item not in self.actor.lying_here() or self.actor.pick_up(item)

    def _given_up(self, item: str) -> bool:
        return len(self._refused.get(item, ())) >= _PICK_UP_TRIES

    def _step(self, direction: str) -> bool:
        if not (moved := self.actor.move(direction)):
            (x, y), (east, south) = self.actor.position, STEPS[direction]
            heights = self.actor.seen["heights"]
            # What the map now shows, such as an animal in the way, may be gone later.
            if abs(heights[y + south][x + east] - heights[y][x]) <= CLIMB:
                self._barred.add((self.actor.position, direction))
        return moved
