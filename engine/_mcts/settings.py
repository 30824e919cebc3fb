"""What a search is asked to do. Everything is checked here, before it reaches a kernel."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

from tandem.engine._common.errors import SettingsError

if TYPE_CHECKING:
    from tandem.engine._mcts.weights import Weights

Profile = Literal["classic", "strong", "learned"]

# Stored with each match. Raise it when a search with the same settings gives other numbers.
SEARCH_VERSION = 1

MAX_SIMULATIONS = 1_000_000_000  # a node counts half points in 32 bits
MAX_SECONDS = 3600
MAX_THREADS = 64
MAX_EXPLORATION = 100
CLASSIC_EXPLORATION = 1.0
LEARNED_EXPLORATION = 0.15


@dataclass(frozen=True)
class Budget:
    """Either simulations, with which a search repeats exactly, or seconds."""

    simulations: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        if (self.simulations is None) == (self.seconds is None):
            raise SettingsError("a budget is either simulations or seconds")
        if self.simulations is not None and not 1 <= self.simulations <= MAX_SIMULATIONS:
            raise SettingsError(
                f"simulations must be from 1 to {MAX_SIMULATIONS:,}, not {self.simulations}"
            )
        if self.seconds is not None and not 0 < self.seconds <= MAX_SECONDS:
            raise SettingsError(
                f"seconds must be above 0 and at most {MAX_SECONDS:,}, not {self.seconds:g}"
            )

    def split(self, parts: int) -> list["Budget"]:
        """Equal parts that add up to this budget."""
        if self.seconds is not None:
            return [Budget(seconds=self.seconds / parts)] * parts
        return [Budget(simulations=n) for n in shares(self.simulations or 0, parts)]


@dataclass(frozen=True)
class WeightsName:
    hash: str
    path: str | None = None  # None: among those that come with Tandem
    held: "Weights | None" = field(default=None, compare=False, repr=False)  # if not yet saved


@dataclass(frozen=True)
class Settings:
    profile: Profile
    budget: Budget
    exploration: float | None = None  # None: the profile's own, which for `strong` is the game's
    threads: int = 1
    reuse_tree: bool = False  # keep what was learnt from one move to the next
    weights: WeightsName | None = None  # without them, `learned` searches as `strong` does

    def __post_init__(self) -> None:
        if self.profile not in get_args(Profile):
            raise SettingsError(
                f"the profile must be classic, strong or learned, not {self.profile!r}"
            )
        if self.weights and self.profile != "learned":
            raise SettingsError(f"{self.profile} takes no weights: only learned does")
        if not 1 <= self.threads <= MAX_THREADS:
            raise SettingsError(f"threads must be from 1 to {MAX_THREADS}, not {self.threads}")
        c = self.exploration
        if c is not None and (math.isnan(c) or not 0 <= c <= MAX_EXPLORATION):
            raise SettingsError(f"exploration must be from 0 to {MAX_EXPLORATION}, not {c:g}")

    def exploration_or(self, tuned: float) -> float:
        if self.exploration is not None:
            return float(self.exploration)
        if self.weights:
            return LEARNED_EXPLORATION
        return CLASSIC_EXPLORATION if self.profile == "classic" else tuned


def shares(total: int, parts: int) -> list[int]:
    return [total // parts + (index < total % parts) for index in range(parts)]
