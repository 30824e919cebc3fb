"""From what people type, such as level3 or strong:seconds=2, to a player spec."""

import re
from collections.abc import Sequence

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.kinds import is_search, kinds
from tandem.engine._players.spec import ALPHA_BETA, PlayerSpec
from tandem.games import Game
from tandem.games._core.catalogue import Entry

LEVELS = range(1, 9)  # those of `strong`, which every game has
ALL_LEVELS = range(1, 11)
DEFAULT_BUDGET = Budget(simulations=100_000)
_PAPER_BUDGET = Budget(simulations=50_000)
_LEVEL_NAMES = {f"{prefix}{n}": n for n in ALL_LEVELS for prefix in ("level", "level-", "")}


def levels_of(about: Entry) -> range:
    return ALL_LEVELS[: len(LEVELS) + len(about.learned_levels)]


def _span(game: Game) -> str:
    return f"level1 to level{levels_of(game.about)[-1]}"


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
        level = _LEVEL_NAMES[name]
        if level not in levels_of(game.about):
            raise SettingsError(f"unknown engine {name!r}: {game} has {_span(game)}")
        kind, options = "strong" if level in LEVELS else "learned", {"reuse": "yes"} | typed
        name = f"level{level}"
        budget = Budget((*game.about.levels, *game.about.learned_levels)[level - 1])
    elif name == "paper":
        kind, budget = "classic", _PAPER_BUDGET
    elif name not in kinds() or name == ALPHA_BETA:
        known = [_span(game), "paper", *(k for k in kinds() if k != ALPHA_BETA), *others]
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
