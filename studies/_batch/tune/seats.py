"""One player's part in a game under test: what it sees, when it acts, and what it gets."""

import random
from collections.abc import Mapping
from typing import Any

from tandem.studies._batch.adapters.environments import Gymnasium, PettingZoo
from tandem.studies._batch.adapters.interface import AS_DECLARED, Adapter, Failure, Play
from tandem.studies._batch.adapters.own_class import Own, value_of


class PlayerView:
    """In a developer's own class, where the tables make every decision."""

    def __init__(self, play: Play, seed: int) -> None:
        self.play = play
        self.view: Mapping[str, Any] = {}
        self._total = 0.0
        self._look()

    @property
    def win(self) -> str | None:
        """What counts as one, if the game does not say."""
        return None

    def act(self, action: str) -> None:
        self.play.act(action)
        self._look()

    def _look(self) -> None:
        self.view = self.play.observe()

    def result(self) -> tuple[float, bool]:
        game = self.play.game
        # On the class first: `hasattr` would hide an AttributeError inside a property.
        score, won = (
            value_of(game, name)
            if hasattr(type(game), name) or hasattr(game, name)
            else self.view.get(name)
            for name in ("score", "won")
        )
        if won is None and score is None:
            raise Failure(AS_DECLARED, "the game needs `won` or `score`, to show how a player did")
        return float(bool(won) if score is None else score), bool(won)


class _GymnasiumSeat(PlayerView):
    def _threshold(self) -> float | None:
        return getattr(getattr(self.play.game, "spec", None), "reward_threshold", None)

    @property
    def win(self) -> str | None:
        if "is_success" in self.play.owner.info:
            return None
        least = self._threshold()
        return "a return above 0" if least is None else f"a return of at least {least:g}"

    def _look(self) -> None:
        self.view = seen = self.play.observe()
        self._total += seen.pop("reward")

    def result(self) -> tuple[float, bool]:
        least = self._threshold()
        won = self._total > 0 if least is None else self._total >= least
        return float(self._total), bool(self.play.owner.info.get("is_success", won))


class _FirstSeat(PlayerView):
    """The other players act at random."""

    def __init__(self, play: Play, seed: int) -> None:
        self._dice = random.Random(seed)
        super().__init__(play, seed)

    @property
    def win(self) -> str | None:
        return "a return above 0 for the first player, while any others play at random"

    def result(self) -> tuple[float, bool]:
        return float(self._total), self._total > 0


class _PettingZooSeat(_FirstSeat):
    def _look(self) -> None:
        play = self.play
        mine = play.game.possible_agents[0]
        while True:
            self.view = seen = play.observe()
            self._total += seen.pop("rewards", {}).get(str(mine), 0)
            if seen.pop("agent", mine) == mine or play.over():
                return
            play.act(self._dice.choice(play.actions()))


class _OpenSpielSeat(_FirstSeat):
    def _look(self) -> None:
        play, state = self.play, self.play.game
        while not play.over() and play.owner.player() != 0:
            weights = (
                [odds for _, odds in state.chance_outcomes()] if state.is_chance_node() else None
            )
            play.act(self._dice.choices(play.actions(), weights)[0])
        self._total = state.returns()[0]
        if not play.over():
            kind = state.get_game().get_type()
            if kind.provides_observation_tensor:
                self.view = {"observation": state.observation_tensor(0)}
            elif kind.provides_information_state_tensor:
                self.view = {"observation": state.information_state_tensor(0)}


def seat_for(adapter: Adapter, kind: str) -> type[PlayerView] | None:
    seats = {Own: PlayerView, Gymnasium: _GymnasiumSeat, PettingZoo: _PettingZooSeat}
    return _OpenSpielSeat if kind == "openspiel" else seats.get(type(adapter))
