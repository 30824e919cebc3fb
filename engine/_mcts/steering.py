"""How a person directs the adviser's attention in one position."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from tandem.games import TandemError

PRIORITY = 10.0  # a prioritised move's multiple of the exploration constant

Action = Literal["disable", "enable", "prioritise", "deprioritise"]


class SteeringError(TandemError, ValueError):
    """The adviser cannot be steered like this."""


@dataclass(frozen=True)
class Steering:
    disabled: frozenset[str] = frozenset()  # no simulation starts with these
    prioritised: frozenset[str] = frozenset()

    def check(self, legal: Collection[str]) -> None:
        if unknown := (self.disabled | self.prioritised).difference(legal):
            raise SteeringError(f"{min(unknown)} is not a legal move here")
        if both := self.disabled & self.prioritised:
            raise SteeringError(f"{min(both)} cannot be both disabled and prioritised")
        if len(self.disabled) == len(legal):
            raise SteeringError("at least one move must stay enabled")

    def after(self, action: Action, moves: Iterable[str]) -> "Steering":
        """Disabling a move ends its priority, and prioritising one enables it."""
        chosen = frozenset(moves)
        match action:
            case "disable":
                return Steering(self.disabled | chosen, self.prioritised - chosen)
            case "enable":
                return Steering(self.disabled - chosen, self.prioritised)
            case "prioritise":
                return Steering(self.disabled - chosen, self.prioritised | chosen)
            case "deprioritise":
                return Steering(self.disabled, self.prioritised - chosen)

    def boost(self, move: str) -> float:
        return 0.0 if move in self.disabled else PRIORITY if move in self.prioritised else 1.0


UNSTEERED = Steering()
