"""A case: a seed and the actions that follow it. Two kinds of action are the hunt's own."""

import re
from collections.abc import Sequence
from typing import NamedTuple

SEEDS = 2**31
ILLEGAL = "<illegal> "  # before an action that is not on offer
_NEXT_GAME = re.compile(r"<next game (\d{1,10})>")


class Case(NamedTuple):
    seed: int
    actions: Sequence[str]

    def then(self, following: "Case") -> "Case":
        return Case(self.seed, [*self.actions, f"<next game {following.seed}>", *following.actions])

    @property
    def last_game(self) -> "Case":
        for index in reversed(range(len(self.actions))):
            if (seed := next_seed(self.actions[index])) is not None:
                return Case(seed, self.actions[index + 1 :])
        return self


def next_seed(action: str) -> int | None:
    """The seed, if this action begins another game."""
    marker = _NEXT_GAME.fullmatch(action)
    return int(marker[1]) if marker else None
