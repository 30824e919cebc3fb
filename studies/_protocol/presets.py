"""Ready-made protocols, questionnaires and checks of understanding."""

import secrets
import tomllib
from collections.abc import Collection
from importlib.resources import files
from typing import Any

PRESETS = {
    "quick": "Two matches of Connect Four, one assisted. It takes a few minutes.",
    "pilot1": "Three games once each, assisted or not by person.",
    "pilot2": "One of two games three times, in every pattern with an assisted match.",
    "refined": "Three sittings of five matches, with the second and third assisted.",
}


def _read(name: str) -> dict[str, Any]:
    path = files("tandem.resources").joinpath("protocols", f"{name}.toml")
    return tomllib.loads(path.read_text("utf-8"))


def questionnaires() -> list[dict[str, Any]]:
    return list(_read("questionnaires")["questionnaires"])


def checks(games: Collection[str]) -> list[dict[str, Any]]:
    return [check for check in _read("checks")["checks"] if check["game"] in games]


def preset(key: str, name: str, seconds: float | None = None) -> dict[str, Any]:
    """The table of a new protocol, with a PIN of its own. `seconds` replaces both budgets."""
    table, shared = _read(key), _read("texts")
    for condition in table["conditions"]:
        parts = ["assisted" if condition["assisted"] else "unassisted"]
        texts = [shared["conditions"][part] for part in parts + condition.get("steering", [])]
        condition["instructions"] = "\n\n".join(text.strip() for text in texts)
    if seconds is not None:
        for role in ("opponent", "adviser"):
            profile = "classic" if table[role]["engine"] == "classic" else "strong"
            table[role] = {"engine": profile, "seconds": seconds}
    when = table.pop("ask")
    return table | {
        "name": name,
        "referee": {"engine": "learned"},
        "texts": shared["texts"],
        "checks": checks(table["design"]["games"]),
        "questionnaires": [form | {"when": when[form["name"]]} for form in questionnaires()],
        "lab": {"pin": f"{secrets.randbelow(10_000):04}"},
    }
