"""The kinds of player that are built in, and finding any kind by its name."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from tandem.engine._advice.interface import Adviser
from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import SEARCH_VERSION, Budget, Profile, Settings
from tandem.engine._players import openspiel
from tandem.engine._players.kind import PlayerKind, Stop
from tandem.engine._players.plugins import plug_ins
from tandem.engine._players.spec import (
    ALPHA_BETA,
    Engine,
    PlayerSpec,
    search_parameters,
    search_settings,
)
from tandem.games import Game

_SWITCH = {"yes": True, "no": False}
_Readers = dict[str, tuple[Callable[[str], Any], str]]
_SEARCH_OPTIONS: _Readers = {
    "simulations": (int, "a whole number"),
    "seconds": (float, "a number"),
    "exploration": (float, "a number"),
    "threads": (int, "a whole number"),
    "reuse": (_SWITCH.__getitem__, "yes or no"),
}


def _search_options(
    options: Mapping[str, str], budget: Budget, readers: _Readers = _SEARCH_OPTIONS
) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for key, value in options.items():
        if key not in readers:
            known = ", ".join(readers)
            raise SettingsError(f"unknown engine option {key[:40]!r}: use {known}")
        read, expected = readers[key]
        try:
            given[key] = read("".join(value.lower().split()))
        except (KeyError, ValueError):
            raise SettingsError(f"{key} must be {expected}, not {value[:40]!r}") from None
    if given.keys().isdisjoint(("simulations", "seconds")):
        given |= {"simulations": budget.simulations, "seconds": budget.seconds}
    return given


class _SearchKind(PlayerKind):
    advises = True

    @property
    def version(self) -> int:
        return SEARCH_VERSION

    def parameters(self, game: Game, options: Mapping[str, str], budget: Budget) -> dict[str, Any]:
        settings = self._settings(game, options, budget)
        exploration = settings.exploration_or(game.about.exploration)
        return search_parameters(replace(settings, exploration=exploration))

    def _settings(self, game: Game, options: Mapping[str, str], budget: Budget) -> Settings:
        return search_settings(PlayerSpec(self.name, 0, _search_options(options, budget)))

    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        from tandem.engine._players.builtin import SearchPlayer

        return SearchPlayer(search_settings(spec), seed, stop)

    def adviser(self, spec: PlayerSpec, game: Game) -> Adviser:
        from tandem.engine._advice.searching import SearchAdviser

        return SearchAdviser(search_settings(spec))


class _LearnedKind(_SearchKind):
    def _settings(self, game: Game, options: Mapping[str, str], budget: Budget) -> Settings:
        given = _search_options(options, budget, _SEARCH_OPTIONS | {"weights": (str, "a file")})
        if "weights" in given:
            from tandem.engine._mcts.weights import read_weights

            path = Path(options["weights"]).expanduser()
            given |= {"hash": read_weights(game, path).hash, "weights": str(path.resolve())}
        elif game.about.weights:
            given["hash"] = game.about.weights
        return search_settings(PlayerSpec(self.name, 0, given))

    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        _get_ready(spec, game, stop)
        return super().player(spec, game, seed, stop)

    def adviser(self, spec: PlayerSpec, game: Game) -> Adviser:
        _get_ready(spec, game, lambda: False)
        return super().adviser(spec, game)


def _get_ready(spec: PlayerSpec, game: Game, stop: Stop) -> None:
    """So that unfit weights are refused before a match, and compiling is not thinking time."""
    from tandem.engine._mcts.warming import warm_up
    from tandem.engine._mcts.weights import weights_for

    if name := search_settings(spec).weights:
        warm_up(game, stop=stop, learned=True)
        if not stop():
            weights_for(game, name)


class _AlphaBetaKind(PlayerKind):
    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        from tandem.engine._players.builtin import AlphaBetaPlayer

        return AlphaBetaPlayer(evaluator_of(spec, game), seed)


class _ChanceKind(PlayerKind):
    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        from tandem.engine._players.builtin import RandomPlayer, SimulatedNewcomer

        return SimulatedNewcomer(seed) if self.name == "newcomer" else RandomPlayer(seed)


class _OpenSpielKind(PlayerKind):
    def parameters(self, game: Game, options: Mapping[str, str], budget: Budget) -> dict[str, Any]:
        openspiel.require(game.name)
        settings = search_settings(PlayerSpec("classic", 0, _search_options(options, budget)))
        if len(parameters := search_parameters(settings)) > 1:
            raise SettingsError("openspiel takes only simulations or seconds")
        return parameters

    def player(self, spec: PlayerSpec, game: Game, seed: int, stop: Stop) -> Engine:
        return openspiel.OpenSpielPlayer(Budget(**spec.parameters), seed)


BUILT_IN: dict[str, PlayerKind] = {
    kind.name: kind
    for kind in (
        _SearchKind("classic"),
        _SearchKind("strong"),
        _LearnedKind("learned"),
        _ChanceKind("random"),
        _ChanceKind("newcomer"),
        _OpenSpielKind("openspiel"),
        _AlphaBetaKind(ALPHA_BETA),
    )
}


@functools.cache
def kinds() -> dict[str, PlayerKind]:
    return BUILT_IN | {name: kind for name, kind in plug_ins().items() if name not in BUILT_IN}


def _kind_of(spec: PlayerSpec) -> PlayerKind:
    if spec.kind not in kinds():
        raise SettingsError(f"the package that has the engine {spec.kind} is not installed")
    kind = kinds()[spec.kind]
    # Each run of a match stores the version of Tandem's own search.
    if spec.kind not in BUILT_IN and kind.version != spec.version:
        raise SettingsError(
            f"this needs version {spec.version} of the engine {spec.kind}, and version "
            f"{kind.version} is installed"
        )
    return kind


def new_player(spec: PlayerSpec, game: Game, seed: int, stop: Stop = lambda: False) -> Engine:
    return _kind_of(spec).player(spec, game, seed, stop)


def new_adviser(spec: PlayerSpec, game: Game) -> Adviser:
    return _kind_of(spec).adviser(spec, game)


def is_search(spec: PlayerSpec) -> bool:
    return spec.kind in get_args(Profile)


def has_network(spec: PlayerSpec) -> bool:
    return is_search(spec) and search_settings(spec).weights is not None


def evolved_spec(name: str, evaluator: Evaluator) -> PlayerSpec:
    parameters = {"depth": evaluator.depth, "weights": list(evaluator.weights)}
    return PlayerSpec(ALPHA_BETA, BUILT_IN[ALPHA_BETA].version, parameters, name)


def evaluator_of(spec: PlayerSpec, game: Game) -> Evaluator:
    return Evaluator(game.name, tuple(spec.parameters["weights"]), spec.parameters["depth"])
