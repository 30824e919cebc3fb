"""The thesis's agent. It finds which items a recipe takes, and supposes one of each."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from tandem.engine._crafting.actor import Actor
from tandem.games._crafting.interface import CLIMB, STEPS, Location

RewardPolicy = Literal["p1", "p2"]

_STUCK_AFTER = 4  # ticks without getting nearer
_LONGEST_DETOUR = 12
_DETOURS = 10  # on the way to one item, before it is given up
_ROAMING = 30  # random places to visit, after the desired items, before a round ends anyway


@dataclass(frozen=True)
class Habits:
    policy: RewardPolicy = "p1"
    threshold: float = 0.75
    # The thesis gives no value, and this one comes near its rate of exact recipes.
    goal: float = 30.0


class PaperAgent:
    def __init__(self, actor: Actor, habits: Habits, rng: random.Random) -> None:
        self._actor, self._habits, self._rng = actor, habits, rng
        items = sorted({item for pile in actor.seen["items"].values() for item in pile})
        self.rewards = {item: rng.random() for item in items}  # the reward matrix
        self._collected = 0.0

    def discover(self, product: str) -> list[str]:
        """Each round discards one untested item. Its reward becomes 1 if the craft then fails."""
        actor, rewards, untested = self._actor, self.rewards, set(self.rewards)
        idle = 0
        while untested and idle < len(rewards):
            self._roam(self._habits.threshold, lambda: self._collected > self._habits.goal)
            held = actor.seen["inventory"]
            if (item := next((one for one in held if one in untested), None)) is None:
                idle += 1  # it gives up on items that round after round never turn up
            else:
                actor.discard(item, held[item])
                rewards[item], idle = float(not actor.craft(product)), 0
                untested.remove(item)
            for item in sorted(untested):
                floor = rewards[item] if self._habits.policy == "p1" else 0.0
                rewards[item] = self._rng.uniform(floor, 1)
            actor.reset()
        return [item for item in rewards if item not in untested and rewards[item]]

    def confirm(self, product: str, rule: Literal["reward", "distance"], limit: float) -> bool:
        """In a world of a known recipe's ingredients: roam until the rule says, and craft."""
        actor = self._actor
        self._roam(
            0.0, lambda: (self._collected if rule == "reward" else len(actor.routes[-1])) > limit
        )
        return actor.craft(product)

    def _roam(self, threshold: float, enough: Callable[[], bool]) -> None:
        """Visit the desired items in no particular order, and pick up whatever is on the way."""
        seen, rng, self._collected = self._actor.seen, self._rng, 0.0
        desired = [
            place
            for place, pile in seen["items"].items()
            if any(self.rewards.get(item, 0) > threshold for item in pile)
        ]
        rng.shuffle(desired)
        width, depth = len(seen["heights"][0]), len(seen["heights"])
        anywhere = [(rng.randrange(width), rng.randrange(depth)) for _ in range(_ROAMING)]
        for place in desired + anywhere:
            for direction in self._steer(place):
                self._actor.move(direction)
                for item in self._actor.lying_here():
                    while (
                        self.rewards.get(item)
                        and item in self._actor.lying_here()
                        and self._actor.pick_up(item)
                    ):
                        self._collected += self.rewards[item]
                if enough():
                    return

    def _steer(self, goal: Location) -> Iterator[str]:
        """Straight for the goal, seeing only the next blocks. When stuck, it turns aside."""
        actor, detours, stalled, nearest = self._actor, 0, 0, None
        while actor.position != goal and detours <= _DETOURS:
            east, south = goal[0] - actor.position[0], goal[1] - actor.position[1]
            ways = [
                ("east" if east > 0 else "west", east),
                ("south" if south > 0 else "north", south),
            ]
            ahead = [way for way, far in sorted(ways, key=lambda way: -abs(way[1])) if far]
            distance = abs(east) + abs(south)
            stalled = 0 if nearest is None or distance < nearest else stalled + 1
            nearest = distance
            if stalled < _STUCK_AFTER:
                yield next(filter(self._passable, ahead), ahead[0])
                continue
            compass = list(STEPS)
            aside = compass[(compass.index(ahead[0]) + self._rng.choice((1, -1))) % 4]
            yield from [aside] * self._rng.randint(1, _LONGEST_DETOUR)
            yield ahead[0]
            detours, nearest = detours + 1, None

    def _passable(self, direction: str) -> bool:
        """Only asked of a direction towards the goal, which cannot lead off the map."""
        (x, y), (east, south) = self._actor.position, STEPS[direction]
        heights = self._actor.seen["heights"]
        return abs(heights[y + south][x + east] - heights[y][x]) <= CLIMB
