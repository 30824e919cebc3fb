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


def _contrast(outcome, a, b, **more):
    return {"name": outcome, "outcome": outcome, "a": a, "b": b} | more


ITEM = {"text": "Is it so?", "kind": "scale", "low": 1, "high": 5}
PLANNED = {
    "design": {"condition_order": "fixed"},
    "referee": {"engine": "learned", "simulations": 1000},
    "conditions": [
        {"name": name, "assisted": True, "trials": "puzzles", "adviser": "fallible"}
        | {"display": "best", "advice": advice}
        for name, advice in {"guided": "always", "second": "after-first-choice"}.items()
    ]
    + [{"name": "helped", "assisted": True}, {"name": "alone", "assisted": False}],
    "groups": [
        {"name": "one", "matches": ["guided", "second", "alone", "helped"]},
        {"name": "two", "matches": ["second", "guided", "alone", "alone"]},
    ],
    "ratings": [SURE | {"low": 0, "high": 100, "step": 10}],
    "questionnaires": [
        {"name": "views", "title": "Views", "when": "after-match"}
        | {"questions": [ITEM | {"name": "likes"}, ITEM | {"name": "doubts"}]},
        {"name": "last", "title": "Last", "when": "end"}
        | {"questions": [{"name": "comment", "text": "Well?", "kind": "text"}]},
    ],
    "scales": [{"name": "trust", "questionnaires": "views", "reversed": "doubts"}],
    "contrasts": [
        _contrast("accuracy", "second", "second, before advice"),
        _contrast("loss", "guided", "alone"),
        _contrast("sound", "guided", "alone"),
        _contrast("time", "guided, trials 1-4", "guided, trials 5-8"),
        _contrast("reliance", "helped", "guided, two"),
        _contrast("over-reliance", "guided", "second", equivalence=60),
        _contrast("under-reliance", "guided, one", "second, one", c="guided, two", d="second, two"),
        _contrast("sure", ["guided", "second"], "alone"),
        _contrast("trust", "guided", "second"),
        _contrast("score", ["helped", "match 3, one"], "match 4, two"),
    ],
}


def write_planned(folder, **changes):
    """Trials and matches, with a contrast on each kind of outcome. Its positions have a path."""
    return write_trials(
        folder, trials={"positions": str(folder / "puzzles.csv")}, **PLANNED | changes
    )
