"""The export's rows of trials, ratings and events."""

import json
from collections.abc import Collection, Iterator
from typing import Any

from sqlite_utils import Database

from tandem.studies._analysis.selection import Selection
from tandem.studies._protocol.participant import Participant
from tandem.studies._sessions.payment import points_for
from tandem.studies._store.events import ScreenPlace
from tandem.studies._store.results import match_log, session_log, trial_grades
from tandem.studies._store.trials import StoredTrial, read_trials

_Rows = Iterator[tuple[str, dict[str, Any]]]  # each with the name of its table


def trial_rows(
    db: Database,
    selection: Selection,
    person: Participant,
    interrupted: Collection[tuple[str, int]],
) -> _Rows:
    grades = trial_grades(db, person.id, selection.regrade)
    for one in read_trials(db, person.id):
        if selection.options.takes("training") or not (one.training or one.trial.practice):
            loss, sound = grades.get(one.match_id, (None, None))
            row = _trial(one) | {
                "version": person.protocol.version,
                "group": person.assigned.group,
                "loss": loss,
                "sound": sound,
                "points": points_for(person, one),
                "interrupted": (one.match_id, one.trial.ply) in interrupted,
            }
            yield "trials", row
            yield from rating_rows(db, person, row)
            for table in ("advice", "steering"):
                yield from (
                    (table, own | {"moves": " ".join(json.loads(own.get("moves", "[]")))})
                    for own in match_log(db, table, one.match_id, None)
                )
            for order, own in enumerate(match_log(db, "aids", one.match_id, None), 1):
                yield "aids", own | {"order": order}


def _trial(one: StoredTrial) -> dict[str, Any]:
    trial = one.trial
    plain = ("match_id", "step", "game", "condition", "assisted", "optional", "advised", "advice")
    choices = ("first_choice", "first_seconds", "move", "mover", "seconds", "right")
    return {name: getattr(one, name) for name in (*plain, *choices)} | {
        "training": one.training or trial.practice,
        "trial": trial.number,
        "position": trial.position,
        "set": trial.set or None,
        "answers": " ".join(trial.right),
        "choices": one.choices,
        "script_right": one.is_right(trial.advice),
        "advice_right": one.is_right(one.advice),
        "first_right": one.is_right(one.first_choice),
    }


def rating_rows(db: Database, person: Participant, about: dict[str, Any]) -> _Rows:
    """`about` is the row of a match or a trial."""
    when = {rating.name: rating.when for rating in person.protocol.ratings}
    for row in match_log(db, "ratings", about["match_id"], None) if when else ():
        yield (
            "ratings",
            {"trial": None, "position": None} | about | row | {"when": when[row["rating"]]},
        )


def event_rows(db: Database, person: Participant) -> _Rows:
    for row in session_log(db, "events", person.id):
        place = json.loads(row["place"]) if row["place"] else [None] * len(ScreenPlace._fields)
        yield (
            "events",
            row | {f"board_{k}": v for k, v in zip(ScreenPlace._fields, place, strict=True)},
        )
