"""A case in which a world contradicts its book, and the shortest way to it."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tandem.engine._crafting.actor import Actor, Setback, WorldAction
from tandem.engine._crafting.gathering import Gatherer
from tandem.engine._hunters.shrinking import shrink
from tandem.games._crafting.interface import Location

_REPLAYS = 30  # for one finding. Each takes a reset, which in a real game is slow

Step = tuple[Location, WorldAction]  # walk there, and do that


@dataclass(frozen=True)
class Violation:
    kind: str
    cause: str
    actions: Sequence[WorldAction]  # from a reset
    steps: Sequence[str]  # the same for people, with each walk as one step
    route: Sequence[Location]
    conditions: Sequence[str] = ()  # it was seen whenever one of them held, and never else
    tries: tuple[int, int] | None = None  # that failed, and in all, if some did not fail

    @staticmethod
    def of(actor: Actor, kind: str = "", cause: str = "") -> "Violation":
        steps, last = [], len(actor.actions) - 1
        for index, (method, *arguments) in enumerate(actor.actions):
            if method != "move" or index == last:
                if index and actor.actions[index - 1][0] == "move":
                    steps.append("walk to {},{}".format(*actor.places[index]))
                steps.append(" ".join([method.replace("_", " "), *arguments]))
        return Violation(kind, cause, list(actor.actions), steps, list(actor.routes[-1]))


def steps_so_far(actor: Actor) -> list[Step]:
    """Without the walks. The last move before a craft stays, as it sets where a player faces."""
    methods = [action[0] for action in actor.actions]
    return [
        step
        for step, method, then in zip(
            zip(actor.places, actor.actions, strict=True), methods, [*methods[1:], ""], strict=False
        )
        if method != "move" or then in ("craft", "place")
    ]


def shrink_steps(gatherer: Gatherer, steps: Sequence[Step], last_fails: Callable[[], bool]) -> None:
    """`last_fails` takes the last step's action, and keeps what it needs of a failure."""
    actor, replays = gatherer.actor, itertools.count()

    def fails(before: Sequence[Step]) -> Sequence[Step] | None:
        with contextlib.suppress(Setback):
            actor.reset()
            for place, action in before:
                if not gatherer.walk_to([place]):
                    return None
                actor.take(action)
            if gatherer.walk_to([steps[-1][0]]) and last_fails():
                return before
        return None

    shrink(steps[:-1], fails, lambda: next(replays) >= _REPLAYS)
