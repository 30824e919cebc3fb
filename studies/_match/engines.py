"""The engines that people name: levels, profiles and their options."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.catalogue import entry
from tandem.games._core.state import kernels, load

LEVELS = range(1, 9)
DEFAULT_BUDGET = Budget(simulations=100_000)
_PAPER = Settings("classic", Budget(simulations=50_000))
# The same in every match, so that grades can be compared.
_REFEREE = Settings("strong", Budget(simulations=250_000))

_SHEET_PATIENCE, _LEAST_FOR_A_SHEET = 4, 2000

_SWITCH = {"yes": True, "no": False}
_OPTIONS: dict[str, tuple[Callable[[str], Any], str]] = {
    "simulations": (int, "a whole number"),
    "seconds": (float, "a number"),
    "exploration": (float, "a number"),
    "threads": (int, "a whole number"),
    "reuse": (_SWITCH.__getitem__, "yes or no"),
}


@dataclass(frozen=True)
class Engine:
    name: str
    settings: Settings  # with its exploration spelt out, so that a later tuning cannot change it


def engine(
    game: str, text: str, budget: Budget = DEFAULT_BUDGET, others: Sequence[str] = ()
) -> Engine:
    """Read `level3`, `paper` or `strong:seconds=2,threads=2`. A bare profile gets `budget`.

    `others` are names that the caller would have taken too, for the error message.
    """
    name = re.sub(r"\s", "", text.lower())
    base, _, options = name.partition(":")
    levels = {f"{prefix}{n}": n for n in LEVELS for prefix in ("level", "level-", "")}
    if base in levels:
        name = name.replace(base, f"level{levels[base]}", 1)
        simulations = entry(game).levels[levels[base] - 1]
        settings = Settings("strong", Budget(simulations), reuse_tree=True)
    elif base == "paper":
        settings = _PAPER
    elif base == "classic":
        settings = Settings("classic", budget)
    elif base == "strong":
        settings = Settings("strong", budget)
    else:
        known = ", ".join(("level1 to level8", "paper", "classic", "strong", *others))
        raise SettingsError(f"unknown engine {text[:40]!r}: the engines are {known}")
    return _spelt_out(game, name, with_options(settings, options))


def referee(game: str) -> Engine:
    """A rule sheet is slow, so its referee has fewer simulations, by the size of its circuit."""
    if entry(game).source:
        return _spelt_out(game, "referee", _REFEREE)
    usual, cost = _REFEREE.budget.simulations or 0, kernels(load(game)).rules.cost
    budget = Budget(min(max(_SHEET_PATIENCE * usual // cost, _LEAST_FOR_A_SHEET), usual))
    return _spelt_out(game, "referee", replace(_REFEREE, budget=budget))


def _spelt_out(game: str, name: str, settings: Settings) -> Engine:
    exploration = settings.exploration_or(entry(game).exploration)
    return Engine(name, replace(settings, exploration=exploration))


def with_options(settings: Settings, options: str) -> Settings:
    given: dict[str, Any] = {}
    for option in filter(None, options.split(",")):
        key, _, value = option.partition("=")
        if key not in _OPTIONS:
            raise SettingsError(f"unknown engine option {key[:40]!r}: use {', '.join(_OPTIONS)}")
        read, expected = _OPTIONS[key]
        try:
            given[key] = read(value)
        except (KeyError, ValueError):
            raise SettingsError(f"{key} must be {expected}, not {value[:40]!r}") from None
    if "simulations" in given or "seconds" in given:
        given["budget"] = Budget(given.pop("simulations", None), given.pop("seconds", None))
    if "reuse" in given:
        given["reuse_tree"] = given.pop("reuse")
    return replace(settings, **given)
