"""All that an agent may ask of a world. docs/crafting.md says how another game offers it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NotRequired, Protocol, TypedDict

Location = tuple[int, int]  # x to the east and y to the south, from 0
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
CLIMB = 1  # blocks that a move can go up or down


class Observation(TypedDict):
    position: Location
    heights: Sequence[Sequence[int]]  # by y, then x
    items: Mapping[Location, Mapping[str, int]]
    inventory: Mapping[str, int]
    stations: NotRequired[Mapping[Location, Collection[str]]]
    over: NotRequired[bool]  # such as by the player's death
    facts: NotRequired[Mapping[str, object]]  # whatever else the world tells, such as the time


def steps_between(one: Location, other: Location) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def stations_near(seen: Observation, place: Location, reach: int) -> set[str]:
    there = seen.get("stations", {}).items()
    return {name for at, names in there if steps_between(at, place) <= reach for name in names}


def stations_around(seen: Observation, place: Location, reach: int) -> set[str]:
    """As `stations_near`, but a diagonal is one step. Games differ on that."""
    (x, y), there = place, seen.get("stations", {}).items()
    return {n for (a, b), names in there if max(abs(a - x), abs(b - y)) <= reach for n in names}


class World(Protocol):
    """Everything but `observe` takes a tick. What cannot be done simply has no effect."""

    def observe(self) -> Observation: ...
    def move(self, direction: str) -> None: ...
    def pick_up(self, item: str) -> None: ...
    def discard(self, item: str) -> None: ...
    def craft(self, item: str) -> None: ...
    def place(self, station: str) -> None: ...
    def reset(self) -> None: ...
