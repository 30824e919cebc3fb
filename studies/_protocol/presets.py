"""Ready-made protocols, questionnaires and checks of understanding."""

import secrets
import tomllib
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import Any

PRESETS = {
    "quick": "Two matches of Connect Four, one assisted. It takes a few minutes.",
    "pilot1": "Three games once each, assisted or not by person.",
    "pilot2": "One of two games three times, in every pattern with an assisted match.",
    "refined": "Three sittings of five matches, with the second and third assisted.",
    "dunning": "Ten matches of Connect Four, by two displays and three strengths of advice.",
    "reliance": "Puzzles with an adviser that is right in three of four, and confidence ratings.",
    "learning": "Puzzle tests before and after matches, which are assisted or not by person.",
}


_PROFILES = ("classic", "learned")


def resource(name: str) -> Path:
    return Path(str(files("tandem.resources") / "protocols" / name))


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(f"{name}.toml").read_text("utf-8"))


def questionnaires() -> list[dict[str, Any]]:
    return list(_read("questionnaires")["questionnaires"])


def checks(games: Collection[str], lessons: Collection[str] = ()) -> list[dict[str, Any]]:
    """Those about the adviser go with its lesson."""
    return [
        check
        for check in _read("checks")["checks"]
        if ("adviser" in lessons if check.get("adviser") else check["game"] in games)
    ]


def preset(key: str, name: str, seconds: float | None = None) -> dict[str, Any]:
    """The table of a new protocol, with a PIN of its own. `seconds` replaces both budgets."""
    table, shared = _read(key), _read("texts")
    for condition in table["conditions"]:
        if not {"display", "trials"} & condition.keys():  # those explain themselves
            parts = ["assisted" if condition["assisted"] else "unassisted"]
            texts = [shared["conditions"][part] for part in parts + condition.get("steering", [])]
            condition["instructions"] = "\n\n".join(text.strip() for text in texts)
    for trials in table.get("trials", {}).values():
        from tandem.games._core.state import find_game
        from tandem.studies._protocol.position_file import read_positions

        games = [find_game(game) for game in table["design"]["games"]]
        trials["rows"] = read_positions(resource(trials["positions"]), games)
    for role in table.keys() & {"opponent", "adviser"} if seconds is not None else ():
        profile = table[role]["engine"] if table[role]["engine"] in _PROFILES else "strong"
        table[role] = {"engine": profile, "seconds": seconds}
    when = table.pop("ask")
    return table | {
        "name": name,
        "referee": {"engine": "learned"},
        "texts": shared["texts"] | table.get("texts", {}),
        "checks": checks(table["design"]["games"], table["design"].get("lessons", ())),
        "questionnaires": [
            f | {"when": when[f["name"]]} for f in questionnaires() if f["name"] in when
        ]
        + table.get("questionnaires", []),
        "lab": {"pin": f"{secrets.randbelow(10_000):04}"},
    }
