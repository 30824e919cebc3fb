"""Trying one craft in many places, and saying under which condition it fails."""

import contextlib
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tandem.engine._crafting.actor import Actor, Setback
from tandem.engine._crafting.workshop import Region
from tandem.engine._hunters.conditions import learn_rules
from tandem.games._crafting.interface import Location, steps_between

_PATCHES, _PATCH = 4, 3  # of ground drawn at random, and the steps from each one's centre
_FOLLOWED = 3  # failures, whose rows and columns are tried
_LEAST_FAILURES = 3  # to name a condition


def nearest(actor: Actor, station: str) -> Location | None:
    standing = (at for at, names in actor.seen.get("stations", {}).items() if station in names)
    return min(standing, key=lambda at: steps_between(at, actor.position), default=None)


def _bearing(actor: Actor, station: str) -> dict[str, int]:
    if not (at := nearest(actor, station)):
        return {}
    return {
        f"the distance to {station}": steps_between(at, actor.position),
        f"the distance east of {station}": actor.position[0] - at[0],
        f"the distance south of {station}": actor.position[1] - at[1],
    }


def situation_of(actor: Actor, stations: Sequence[str]) -> dict[str, Any]:
    """What a condition may speak of."""
    (x, y), seen = actor.position, actor.seen
    return {
        "x": x,
        "y": y,
        "the height": float(seen["heights"][y][x]),
        **seen.get("facts", {}),
        **{name: n for station in stations for name, n in _bearing(actor, station).items()},
        **{f"{item} lies here": True for item in actor.lying_here()},
        **{f"the count of {item}": count for item, count in actor.inventory.items()},
        "the count of crafts since the reset": sum(one[0] == "craft" for one in actor.actions),
        "the count of actions since the reset": len(actor.actions),
    }


@dataclass(frozen=True)
class CraftTry:
    situation: dict[str, Any]
    failed: bool

    @property
    def place(self) -> Location:
        return self.situation["x"], self.situation["y"]


def survey(actor: Actor, attempt: Callable[[Region], None], samples: list[CraftTry]) -> None:
    """`attempt` crafts somewhere in a region, and adds to the samples."""

    def visit(region: Region) -> None:
        visited = {sample.place for sample in samples}
        with contextlib.suppress(Setback):
            attempt(lambda place: region(place) and place not in visited)

    for region in _unusual_ground(actor):
        visit(region)
    if not all(sample.failed for sample in samples):
        for x, y in [sample.place for sample in samples if sample.failed][:_FOLLOWED]:
            for offset in (0, 1, -1, 0):
                visit(_line(0, x + offset))
                visit(_line(1, y + offset))


def _line(axis: int, value: int) -> Region:
    return lambda place: place[axis] == value


def _patch(centre: Location) -> Region:
    return lambda place: steps_between(place, centre) <= _PATCH


def _at_height(heights: Sequence[Sequence[int]], height: int) -> Region:
    return lambda place: heights[place[1]][place[0]] == height


def _unusual_ground(actor: Actor) -> Iterator[Region]:
    """The four edges, higher and lower ground than at hand, and anywhere."""
    heights, (x, y), chance = actor.seen["heights"], actor.position, random.Random(0)
    width, depth, level = len(heights[0]), len(heights), heights[y][x]
    yield from (_line(0, 0), _line(1, 0), _line(0, width - 1), _line(1, depth - 1))
    for _ in range(_PATCHES):
        yield _patch((chance.randrange(width), chance.randrange(depth)))
    for step in (1, -1):
        if any(level + step in row for row in heights):
            yield _at_height(heights, level + step)


def conditions_of(samples: list[CraftTry]) -> list[str]:
    """The plainest, of which one holds in every failure and none in any other try."""
    failed, every = [sample.failed for sample in samples], [one.situation for one in samples]
    counts = {name for one in every for name in one if name.startswith("the count of")}
    names = list(dict.fromkeys(name for one in every for name in one))
    if sum(failed) < _LEAST_FAILURES:
        return []
    best: list[str] = []
    # Of equally plain ones, a place is the least likely to fit by accident, unless it is only one.
    bearings = [name for name in names if name.startswith("the distance")]
    one_place = len({sample.place for sample in samples if sample.failed}) == 1
    first = bearings if bearings and one_place else names[:2]
    for known in (first, [name for name in names if name not in counts], names):
        situations = [
            {name: one.get(name, 0) for name in known if name in one or name in counts}
            for one in every
        ]
        rules = learn_rules(situations, failed, 0)
        exact = all(rule.failed == rule.matched > 1 for rule in rules)
        texts = sorted(rule.text for rule in rules)
        # Counts differ in every try, so that a rule for each value would always fit.
        if (
            exact
            and not (known is names and rules[1:])
            and sum(rule.failed for rule in rules) >= sum(failed)
        ):
            best = min(best or texts, texts, key=_tests_in)
    return best


def _tests_in(texts: list[str]) -> int:
    return sum(1 + text.count(" and ") for text in texts)
