"""From what people type, such as level3 or strong:seconds=2, to a player spec."""

import re
from collections.abc import Sequence

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.kinds import is_search, kinds
from tandem.engine._players.spec import ALPHA_BETA, PlayerSpec
from tandem.games import Game

LEVELS = range(1, 9)
DEFAULT_BUDGET = Budget(simulations=100_000)
_PAPER_BUDGET = Budget(simulations=50_000)
_LEVEL_NAMES = {f"{prefix}{n}": n for n in LEVELS for prefix in ("level", "level-", "")}


def player_spec(
    game: Game, text: str, budget: Budget = DEFAULT_BUDGET, others: Sequence[str] = ()
) -> PlayerSpec:
    """A bare profile gets `budget`.

    `others` are names that the caller would have taken too, for the error message.
    """
    if not isinstance(text, str):
        raise SettingsError(f"an engine is named by text, not {type(text).__name__}")
    head, _, tail = text.partition(":")
    name = kind = re.sub(r"\s", "", head.lower()).replace("_", "-")
    pairs = (option.partition("=") for option in tail.split(",") if option.strip())
    typed = {key.strip().lower(): value.strip() for key, _, value in pairs}
    options = typed
    if name in _LEVEL_NAMES:
        name, kind, options = f"level{_LEVEL_NAMES[name]}", "strong", {"reuse": "yes"} | typed
        budget = Budget(game.about.levels[_LEVEL_NAMES[name] - 1])
    elif name == "paper":
        kind, budget = "classic", _PAPER_BUDGET
    elif name not in kinds() or name == ALPHA_BETA:
        known = ["level1 to level8", "paper", *(k for k in kinds() if k != ALPHA_BETA), *others]
        raise SettingsError(f"unknown engine {text[:40]!r}: the engines are {', '.join(known)}")
    name = f"{name}:{','.join(f'{key}={value}' for key, value in typed.items())}".rstrip(":")
    chosen = kinds()[kind]
    return PlayerSpec(kind, chosen.version, chosen.parameters(game, options, budget), name)


def adviser_spec(
    game: Game, text: str, budget: Budget = DEFAULT_BUDGET, intervals: int = INTERVALS
) -> PlayerSpec:
    spec = player_spec(game, text, budget)
    if not kinds()[spec.kind].advises:
        raise SettingsError(f"{spec.name} can play, but cannot advise")
    if is_search(spec) and spec.parameters.get("simulations", intervals) < intervals:
        raise SettingsError(f"the adviser needs at least {intervals} simulations")
    return spec
