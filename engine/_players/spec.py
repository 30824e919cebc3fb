"""What decides how a player or an adviser behaves, as plain data."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.settings import Budget, Settings, WeightsName
from tandem.games import State

ALPHA_BETA = "alpha-beta"


class Engine(Protocol):
    """A program that plays one match."""

    def choose(self, state: State) -> str: ...


@dataclass(frozen=True)
class PlayerSpec:
    kind: str
    version: int  # of that kind
    # Spelt out in full, so that no later change to a level or a default alters a stored player.
    parameters: Mapping[str, Any] = field(hash=False)
    name: str = field(default="", compare=False)  # as it was asked for, such as level3

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "version": self.version, "parameters": dict(self.parameters)}

    def having(self, **parameters: Any) -> "PlayerSpec":
        """With these changed, and without those that are None."""
        merged = {**self.parameters, **parameters}
        return replace(self, parameters={k: v for k, v in merged.items() if v is not None})

    def __str__(self) -> str:
        """Such as strong:simulations=70,exploration=0.55. A list stands as its hash."""
        options = (f"{key}={_shown(value)}" for key, value in self.parameters.items())
        return f"{self.kind}:{','.join(options)}".rstrip(":")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return hashlib.sha256(repr([float(n) for n in value]).encode()).hexdigest()[:8]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def search_parameters(settings: Settings) -> dict[str, Any]:
    """Under the names of the options, and without one thread or a fresh tree, which are usual."""
    parameters = {
        "simulations": settings.budget.simulations,
        "seconds": settings.budget.seconds,
        "exploration": settings.exploration,
        "threads": settings.threads if settings.threads > 1 else None,
        "reuse": settings.reuse_tree or None,
        "weights": settings.weights and settings.weights.path,
        "hash": settings.weights and settings.weights.hash,
    }
    return {key: value for key, value in parameters.items() if value is not None}


def search_settings(spec: PlayerSpec) -> Settings:
    """For a spec whose kind is a profile of the search."""
    given: Any = {"profile": spec.kind, **spec.parameters}
    return Settings(
        profile=given["profile"],
        budget=Budget(given.get("simulations"), given.get("seconds")),
        exploration=given.get("exploration"),
        threads=given.get("threads", 1),
        reuse_tree=given.get("reuse", False),
        weights=WeightsName(given["hash"], given.get("weights")) if "hash" in given else None,
    )


def move_seed(seed: int, state: State) -> int:
    """For one move of a match, so that a resumed match goes on as it would have."""
    return derive_seed(seed, len(state.moves) + 1)
