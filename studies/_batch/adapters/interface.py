"""The interface of a game under test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

NO_CRASH, IN_TIME, NEVER_STUCK, ENDS = "no-crash", "in-time", "never-stuck", "ends"
REPEATABLE, AS_DECLARED, REFUSES_ILLEGAL = "repeatable", "as-declared", "refuses-illegal"
STANDARD = (NO_CRASH, IN_TIME, NEVER_STUCK, ENDS, REPEATABLE, AS_DECLARED)


class Failure(Exception):
    """A feature is broken. Failures of one feature and cause are one finding."""

    def __init__(self, feature: str, cause: str, detail: str = "") -> None:
        super().__init__(feature, cause, detail)
        self.feature, self.cause, self.detail = feature, cause, detail


class Play(NamedTuple):
    """One game in progress. Players who move at once take their turns here one by one.

    It holds functions, so that a plain class is called with nothing in between.
    """

    actions: Callable[[], Any]
    act: Callable[[str], Any]
    observe: Callable[[], Any]
    over: Callable[[], Any]
    game: Any  # what the developer's own checks are given
    owner: Any = None  # the adapter's own object, whose methods these are


@dataclass(frozen=True)
class GameSpec:
    name: str  # as it was typed
    # What the adapter needs from files that Tandem has read: prompts, amounts or a stock.
    # Or a setting of the game's parameters.
    extras: dict[str, Any] = field(default_factory=dict)


class Adapter:
    features: Sequence[str] = STANDARD  # that are checked unless the developer says otherwise
    longest: int | None = None  # the most steps in a game, if the game declares that
    steps = 10_000  # after which a game is left
    resets = False  # `reset` begins again on the same object
    reuses = False  # and that is how games follow each other, since a new object is slow to make
    forfeits = False  # an illegal action ends the game
    declares = False  # `check` has something to check
    transparent = False  # the attributes of `Play.game` are its state

    def start(self, seed: int) -> Play:
        raise NotImplementedError

    def reset(self, play: Play, seed: int) -> Play:
        return self.start(seed)

    def close(self, play: Play) -> None:
        """Frees what the game holds outside this process."""

    def check(self, play: Play, observation: Any) -> None:
        """Raises `Failure` if something is not as the game declares."""

    def illegal(self, play: Play) -> Sequence[str] | None:
        """Actions that are not allowed now. None stands for any that is not on offer."""
        return None

    def all_actions(self) -> Sequence[str]:
        """Those that the game declares, if it does."""
        return ()

    def sources(self) -> Sequence[Path]:
        """The Python files that hold the game's rules."""
        return ()


def play_of(game: Any, given: Any = None) -> Play:
    """For an object of the interface that docs/hunting-games.md describes."""
    over = game.over if callable(game.over) else lambda: game.over
    return Play(game.actions, game.act, game.observe, over, game if given is None else given, game)
