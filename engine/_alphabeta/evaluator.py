"""A player made of weights, checked. It is cheap to import, and compiles nothing."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tandem.engine._common.errors import SettingsError

if TYPE_CHECKING:
    from tandem.games._kernel.contract import Features

MAX_WEIGHT = 1e6
MAX_DEPTH = 8  # of alpha-beta, which cannot be interrupted: this takes about a second


def features_of(game: str) -> "Features[Any]":
    from tandem.games import Game
    from tandem.games._core.compiled import rules_of  # here, because numba takes a while to load

    features = rules_of(Game(game)).features
    if features is None:
        raise SettingsError(f"{game} has no evaluation features, so it has no evolved players")
    return features


def rich_size(features: "Features[Any]") -> int:
    return len(features.phases) * (len(features.squares) + len(features.others))


@dataclass(frozen=True)
class Evaluator:
    game: str
    weights: tuple[float, ...]  # the squares', or else every feature's for each phase in turn
    depth: int = 1

    def __post_init__(self) -> None:
        features, given = features_of(self.game), len(self.weights)
        plain, rich = len(features.squares), rich_size(features)
        if given not in (plain, rich):
            raise SettingsError(
                f"a player of {self.game} has {plain} or {rich} weights, not {given}"
            )
        if not all(math.isfinite(w) and abs(w) <= MAX_WEIGHT for w in self.weights):
            raise SettingsError(f"a weight must be from {-MAX_WEIGHT:,.0f} to {MAX_WEIGHT:,.0f}")
        if not 1 <= self.depth <= MAX_DEPTH:
            raise SettingsError(f"the depth must be from 1 to {MAX_DEPTH}, not {self.depth}")

    @property
    def rich(self) -> bool:
        return len(self.weights) > len(features_of(self.game).squares)

    @property
    def by_phase(self) -> list[tuple[float, ...]]:
        """One row for each phase, or a single row of the squares' weights."""
        size = len(self.weights) // (len(features_of(self.game).phases) if self.rich else 1)
        return [self.weights[at : at + size] for at in range(0, len(self.weights), size)]


def standard(game: str) -> Evaluator:
    return Evaluator(game, features_of(game).standard)


def aimless(game: str) -> Evaluator:
    """Every move is a tie, and so it plays at random."""
    return Evaluator(game, (0.0,) * len(features_of(game).squares))
