"""Naming a player made of weights: `heuristic`, `champion.toml` or `champion.toml:depth=4`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tandem.engine._alphabeta.evaluator import Evaluator, standard
from tandem.engine._common.errors import SettingsError
from tandem.games._core.state import Game

HEURISTIC = "heuristic"
NAMES = (HEURISTIC, "a saved player's FILE.toml")

_NAME = re.compile(rf"\s*(.*\.toml|{HEURISTIC})\s*(?::([^/\\]*))?", re.IGNORECASE | re.DOTALL)


class Evolved(NamedTuple):
    name: str
    evaluator: Evaluator


def saved_player(path: Path) -> Evolved:
    from tandem.studies._match.saved import read_player  # here, to keep --help quick

    return Evolved(path.name, read_player(path))


def evolved(game: Game, text: str) -> Evolved | None:
    """None if the text names some other kind of player."""
    if not (named := _NAME.fullmatch(text)):
        return None
    path, options = Path(named[1]), re.sub(r"\s", "", named[2] or "").lower()
    player = standard(game.name) if named[1].lower() == HEURISTIC else saved_player(path).evaluator
    if player.game != game.name:
        raise SettingsError(f"{path} plays {player.game}, not {game}")
    if options:
        if not re.fullmatch(r"depth=\d{1,9}", options):
            raise SettingsError(f"{path.name} takes only a depth, as in {path.name}:depth=4")
        player = replace(player, depth=int(options.removeprefix("depth=")))
    return Evolved(path.name, player)
