"""An agent's hands: it acts in a world, counts the ticks, and remembers what it did."""

from collections import Counter
from typing import Literal

from tandem.games._crafting.book import Bag
from tandem.games._crafting.interface import Location, World

SetbackReason = Literal[
    "unreachable",
    "no-pick-up",
    "no-room",
    "no-discard",
    "budget",
    "not-stocked",
    "broken",
    "not-made",
    "no-station",
    "no-way",
    "ended",
]
WorldAction = tuple[str, ...]  # the name of a world's method, and its argument


class Setback(Exception):
    """Why an agent cannot go on."""

    def __init__(self, reason: SetbackReason, items: tuple[str, ...] = ()) -> None:
        self.reason, self.items = reason, items


class Crash(Exception):
    """A world's action has failed outright, which is a finding and not bad input."""

    actor: "Actor"


class Actor:
    def __init__(self, world: World, budget: int) -> None:
        self._world, self._budget = world, budget
        world.reset()
        self.seen, self.ticks = world.observe(), 0
        self.actions: list[WorldAction] = []  # since the last reset
        self.places: list[Location] = []  # where each of those was done
        self.routes: list[list[Location]] = [[self.position]]  # one from each reset

    @property
    def position(self) -> Location:
        return self.seen["position"]

    @property
    def inventory(self) -> Bag:
        return +Counter(self.seen["inventory"])

    @property
    def stations(self) -> Bag:
        """On the whole map."""
        return Counter(name for names in self.seen.get("stations", {}).values() for name in names)

    def lying_here(self) -> list[str]:
        return sorted(self.seen["items"].get(self.position, ()))

    def move(self, direction: str) -> bool:
        before = self.position
        self._act("move", direction)
        if self.position == before:
            return False
        self.routes[-1].append(self.position)
        return True

    def pick_up(self, item: str) -> bool:
        before = self.seen["inventory"].get(item, 0)
        self._act("pick_up", item)
        return self.seen["inventory"].get(item, 0) > before

    def discard(self, item: str, count: int) -> None:
        for _ in range(count):
            self._act("discard", item)

    def craft(self, item: str) -> bool:
        """Whether anything came of it, besides a loss."""
        before = self.inventory + self.stations
        self._act("craft", item)
        after = self.inventory + self.stations
        return after != before and (bool(after - before) or item in after)

    def place(self, station: str) -> None:
        self._act("place", station)

    def take(self, action: WorldAction) -> None:
        if action[0] == "move":
            self.move(action[1])
        else:
            self._act(*action)

    def reset(self) -> None:
        self._act("reset")
        self.actions, self.places = [], []
        self.routes.append([self.position])

    def _act(self, method: str, *argument: str) -> None:
        if self.ticks == self._budget:
            raise Setback("budget")
        if self.seen.get("over") and method != "reset":
            raise Setback("ended")
        self.ticks += 1
        self.actions.append((method, *argument))
        self.places.append(self.position)
        try:
            getattr(self._world, method)(*argument)
            self.seen = self._world.observe()
        except Crash as crash:
            crash.actor = self
            raise
