"""One participant's observations of an outcome."""

from collections.abc import Callable, Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

from tandem.studies._analysis.data import Data, Match
from tandem.studies._analysis.measures import Measures, counts
from tandem.studies._protocol.occasions import Occasion
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.variables import Variable
from tandem.studies._store.trials import StoredTrial

_Raw = Iterator[tuple[str, str, float | None]]  # the step, the row and the value


class Datum(NamedTuple):
    occasion: Occasion
    row: str  # finds it in the export: a match or trial, one of its plies, or a step
    value: float


def percent(happened: bool | int | None) -> float | None:
    return None if happened is None else 100.0 * happened


def _advised(one: StoredTrial, right: bool) -> bool:
    return one.mover == "person" and one.is_right(one.advice) == right


# None where a trial was no chance for it.
OF_TRIALS: Mapping[str, Callable[[StoredTrial], float | None]] = {
    "accuracy": lambda one: percent(one.right),
    "first choice": lambda one: percent(one.is_right(one.first_choice)),
    "time": lambda one: one.seconds if one.mover == "person" else None,
    "reliance": lambda one: percent(
        one.move == one.advice if one.advice and one.mover == "person" else None
    ),
    "over-reliance": lambda one: percent(one.move == one.advice if _advised(one, False) else None),
    "under-reliance": lambda one: percent(not one.right if _advised(one, True) else None),
}


def observations(
    data: Data, person: Participant, variable: Variable, before_advice: bool = False
) -> list[Datum]:
    """Like the other figures, they take finished matches and trials only."""
    matches = [one for one in data.matches_by_person.get(person.id, ()) if one.tested]
    trials = [one for one in data.trials.get(person.id, ()) if one.counts]
    raw: list[tuple[str, str, float | None]] = []
    if variable.kind == "scale":
        raw += _of_scale(data, person, variable)
    elif variable.kind == "rating":
        steps = {one.id: one.step for one in matches} | {one.match_id: one.step for one in trials}
        raw += (
            (steps[one.match_id], f"{one.match_id}:{one.ply}", one.value)
            for one in data.ratings.get(person.id, ())
            if one.rating == variable.name and one.match_id in steps
        )
    else:
        raw += (row for match in matches for row in _of_match(data, match, variable.name))
        name, mark = ("first choice", ":first") if before_advice else (variable.name, "")
        raw += ((one.step, one.match_id + mark, _of_trial(data, one, name)) for one in trials)
    occasions = data.occasions[person.id]
    return [
        Datum(occasions[step], row, value)
        for step, row, value in raw
        if value is not None and step in occasions
    ]


def _of_match(data: Data, match: Match, name: str) -> _Raw:
    if name in ("score", "loss"):
        loss = Measures(data.options).mean_loss
        yield match.step, match.id, match.score if name == "score" else loss(match)
        return
    for turn in match.turns:
        value = turn.seconds if name == "time" else None
        if turn.verdict and counts(turn, data.options):
            if name == "sound":
                value = percent(turn.verdict.sound)
            elif name == "reliance" and turn.help and turn.help.advice:
                value = percent(turn.move == turn.help.advice.move)
        yield match.step, f"{match.id}:{turn.ply}", value


def _of_trial(data: Data, trial: StoredTrial, name: str) -> float | None:
    if name in ("loss", "sound"):
        loss, sound = data.trial_grades.get(trial.match_id, (None, None))
        return loss if name == "loss" else percent(sound)
    return OF_TRIALS[name](trial) if name in OF_TRIALS else None


def item_scores(
    data: Data, person: Participant, variable: Variable
) -> Iterator[tuple[str, list[float]]]:
    """For each submitted form that has every item: its step, and the items with reversals made."""
    answers, ends = data.answers.get(person.id, {}), variable.scale.low + variable.scale.high
    for step in person.steps:
        items = variable.items.get(step.questionnaire.name) if step.questionnaire else None
        if items and step.key in person.finished:
            given = [(answers.get((step.key, item)), turned) for item, turned in items.items()]
            scores = [ends - float(a) if turned else float(a) for a, turned in given if a]
            if len(scores) == len(items):
                yield step.key, scores


def _of_scale(data: Data, person: Participant, variable: Variable) -> _Raw:
    return ((step, step, fmean(scores)) for step, scores in item_scores(data, person, variable))
