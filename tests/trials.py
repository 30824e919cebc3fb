"""Small studies of trials, on positions of tic-tac-toe whose answers are plain."""

import tomlkit

from tandem.studies._protocol.reading import load
from tests.protocols import tiny

# The first player is to move in each, and has both right and wrong moves.
POSITIONS = {
    "p1": "b2 b1",
    "p2": "a1 b1",
    "p3": "a1 c3",
    "p4": "a1 b2 a2 a3",
    "p5": "b2 a1 c1 a3",
    "p6": "a1 a2 b1 b2",
    "p7": "b1 b2 a3 c3",
    "p8": "c1 b2 a2 b1",
}
CSV = "id,moves\n" + "".join(f"{key},{moves}\n" for key, moves in POSITIONS.items())
SURE = {"name": "sure", "text": "How sure are you?"}


def write_trials(folder, condition=None, trials=None, adviser=None, csv=CSV, **changes):
    """One block of trials with a scripted adviser. Each argument is merged into its section."""
    guided = {"name": "guided", "assisted": True, "trials": "puzzles", "adviser": "fallible"}
    guided = {
        k: v for k, v in (guided | {"display": "best"} | (condition or {})).items() if v is not None
    }
    table = tiny(
        **{
            "conditions": [guided],
            "groups": [{"name": "all", "matches": ["guided"]}],
            "questionnaires": [],
        }
        | changes
    )
    table["advisers"] = {"fallible": adviser or {"accuracy": 0.75}}
    table["trials"] = {"puzzles": {"positions": "puzzles.csv"} | (trials or {})}
    (folder / "puzzles.csv").write_text(csv, "utf-8")
    (folder / "study.toml").write_text(tomlkit.dumps(table), "utf-8")
    return folder / "study.toml"


def write_match(folder, condition, **changes):
    """One match of Connect Four."""
    return write_trials(
        folder,
        {"trials": None, "adviser": None} | condition,
        csv="id,moves\np1,4 4",
        **{"design": {"games": ["connect4"]}} | changes,
    )


def protocol_of_trials(folder, **changes):
    return load(write_trials(folder, **changes))
