"""The test data, loaded."""

import json
from pathlib import Path

from tandem.games._core.catalogue import entries

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests/data"
GAMES = list(entries())


def vectors(game):
    return json.loads((DATA / "games" / f"{game}.json").read_text("utf-8"))


def solved_connect4():
    return json.loads((DATA / "connect4-solved.json").read_text("utf-8"))
