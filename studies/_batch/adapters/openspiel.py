"""A game of OpenSpiel. Chance is a player like any other, so its rare outcomes get tried."""

import math
from collections.abc import Sequence
from typing import Any

import pyspiel

from tandem.studies._batch.adapters.interface import (
    AS_DECLARED,
    REPEATABLE,
    STANDARD,
    Adapter,
    Failure,
    GameSpec,
    Play,
    play_of,
)
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import one_line
from tandem.studies._common.words import suggest

_TOLERANCE = 1e-5


def adapter_for(spec: GameSpec) -> Adapter:
    return OpenSpiel(spec.name.partition(":")[2].strip())


class _Playing:
    def __init__(self, state: Any) -> None:
        self._state, self._joint = state, list[int]()
        self._named: dict[str, int] | None = None

    @property
    def over(self) -> bool:
        return bool(self._state.is_terminal())

    def player(self) -> int:
        return (
            len(self._joint) if self._state.is_simultaneous_node() else self._state.current_player()
        )

    def _names(self) -> dict[str, int]:
        if self._named is None:
            state, player = self._state, self.player()
            several, self._named = state.is_simultaneous_node(), {}
            legal = state.legal_actions(player) if several else state.legal_actions()
            for action in legal:
                name = f"player {player}: " * several + state.action_to_string(player, action)
                self._named[f"{name} #{action}" if name in self._named else name] = action
            others = range(state.num_players()) if several else ()
            if not legal and any(map(state.legal_actions, others)):
                self._named[f"player {player} waits"] = pyspiel.INVALID_ACTION
        return self._named

    def actions(self) -> list[str]:
        return list(self._names())

    def act(self, name: str) -> None:
        state, action = self._state, self._names().get(name)
        if action is None:
            state.apply_action_with_legality_check(int(name.removeprefix("#")))
        elif not state.is_simultaneous_node():
            state.apply_action(action)
        elif len(joint := [*self._joint, action]) == state.num_players():
            self._joint = []
            state.apply_actions(joint)
        else:
            self._joint = joint
        self._named = None

    def observe(self) -> dict[str, Any]:
        state = self._state
        returns = state.returns() if self.over else None
        return {"player": self.player(), "state": str(state), "returns": returns}


def _require(holds: bool, cause: str, detail: object = "") -> None:
    if not holds:
        raise Failure(AS_DECLARED, cause, one_line(detail))


class OpenSpiel(Adapter):
    declares = True

    def __init__(self, text: str) -> None:
        if (name := text.partition("(")[0]) not in (names := pyspiel.registered_names()):
            raise CodeError(f"OpenSpiel has no game {name!r}: {suggest(name, names)}")
        try:
            self._game = game = pyspiel.load_game(text)
        except pyspiel.SpielError as error:
            raise CodeError(f"cannot load openspiel:{text}: {one_line(error)}") from None
        self._type = kind = game.get_type()
        if kind.dynamics == pyspiel.GameType.Dynamics.MEAN_FIELD:
            raise CodeError(f"openspiel:{text} is a mean-field game, which has no single play")
        if kind.chance_mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:  # it hides its dice
            self.features = tuple(feature for feature in STANDARD if feature != REPEATABLE)
        if kind.chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC:
            at_once = kind.dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
            self.longest = game.max_game_length() * (game.num_players() if at_once else 1)

    def start(self, seed: int) -> Play:
        state = self._game.new_initial_state()
        return play_of(_Playing(state), state)

    def check(self, play: Play, observation: Any) -> None:
        game, state, player = self._game, play.game, observation["player"]
        if returns := observation["returns"]:
            low, high = game.min_utility() - _TOLERANCE, game.max_utility() + _TOLERANCE
            within = all(low <= value <= high for value in returns)
            _require(within, "a return is beyond the game's utilities", returns)
            if (total := game.utility_sum()) is not None:
                adds_up = abs(sum(returns) - total) < _TOLERANCE * max(1, high)
                _require(adds_up, "the returns do not add up to utility_sum", returns)
        elif state.is_chance_node():
            total = sum(chance for _, chance in state.chance_outcomes())
            _require(abs(total - 1) < _TOLERANCE, "the chances do not add up to 1", total)
        elif player >= 0:
            legal = state.legal_actions(player)
            _require(len(set(legal)) == len(legal), "an action is listed twice", legal)
            known = all(0 <= action < game.num_distinct_actions() for action in legal)
            _require(known, "an action is beyond num_distinct_actions", legal)
            if self._type.provides_observation_tensor:
                finite = math.isfinite(sum(state.observation_tensor(player)))
                _require(finite, "the observation tensor is not finite")

    def illegal(self, play: Play) -> Sequence[str]:
        state = play.game
        if state.current_player() < 0 or not hasattr(state, "apply_action_with_legality_check"):
            return ()
        every = set(range(min(self._game.num_distinct_actions(), 1000)))
        return [f"#{action}" for action in sorted(every - set(state.legal_actions()))]
