"""All that an agent may ask of a world. docs/crafting.md says how another game offers it."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypedDict

Location = tuple[int, int]  # x to the east and y to the south, from 0
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
CLIMB = 1  # blocks that a move can go up or down


class Observation(TypedDict):
    position: Location
    heights: Sequence[Sequence[int]]  # by y, then x
    items: Mapping[Location, Mapping[str, int]]
    inventory: Mapping[str, int]


class World(Protocol):
    """Everything but `observe` takes a tick. What cannot be done simply has no effect."""

    def observe(self) -> Observation: ...
    def move(self, direction: str) -> None: ...
    def pick_up(self, item: str) -> None: ...
    def discard(self, item: str) -> None: ...
    def craft(self, item: str) -> None: ...
    def reset(self) -> None: ...
