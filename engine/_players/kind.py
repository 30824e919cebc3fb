"""What each kind of player provides."""

from collections.abc import Callable, Mapping
from typing import Any

from tandem.engine._advice.interface import Adviser
from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.spec import Engine, PlayerSpec
from tandem.games import Game

Stop = Callable[[], bool]


class PlayerKind:
    """Only `player` and `adviser` may compile anything, so import what they need inside them."""

    advises = False

    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def version(self) -> int:
        """Stored with each match. It rises when the same parameters give other moves."""
        return 1

    def parameters(self, game: Game, options: Mapping[str, str], budget: Budget) -> dict[str, Any]:
        """From the options as they were typed. `budget` serves if they have none."""
        if options:
            raise SettingsError(f"{self.name} takes no options")
        return {}

    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        """Unless a kind has a way of its own, it plays its own advice."""
        from tandem.engine._players.builtin import LoneAdviser

        return LoneAdviser(self.adviser(spec, game), seed, stop)

    def adviser(self, spec: PlayerSpec, game: Game) -> Adviser:
        raise SettingsError(f"{spec.name or self.name} can play, but cannot advise")
