"""Faults in a protocol's conditions, trials and allocation. `faults` runs these rules."""

from collections import Counter
from collections.abc import Iterator

from tandem.studies._common.errors import Problem
from tandem.studies._common.toml.values import given
from tandem.studies._common.words import suggest
from tandem.studies._protocol.answering import accuracy_of
from tandem.studies._protocol.assignment import MAX_SLOTS, cycle
from tandem.studies._protocol.conditions import Condition, idle_because
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.trials import TrialsSection

_AFTER_A_MATCH = {"review", "try-again", "practice", "progress", "take-back"}


def condition_faults(
    protocol: FrozenProtocol, key: str, condition: Condition
) -> Iterator[Iterator[Problem]]:
    for name in given(condition):
        yield _idle_key(key, condition, name)
    yield _aid_faults(f"{key}.aids", condition)
    yield _unknown_name(protocol, f"{key}.adviser", condition, "adviser", "advisers")
    yield _unknown_name(protocol, f"{key}.trials", condition, "trials", "trials")
    yield _display_faults(protocol, key, condition)
    yield _script_faults(protocol, key, condition)


class _Attributes(dict[str, object]):
    """So that a faulty value is missed as an attribute, which `faults` expects."""

    def __missing__(self, key: str) -> object:
        raise AttributeError(key)


def _idle_key(key: str, condition: Condition, name: str) -> Iterator[Problem]:
    if cause := idle_because(_Attributes(condition), name):
        yield Problem(f"{key}.{name}", cause)


def _unknown_name(
    protocol: FrozenProtocol, key: str, condition: Condition, name: str, among: str
) -> Iterator[Problem]:
    wanted, known = getattr(condition, name), [one.name for one in getattr(protocol, among)]
    if wanted and wanted not in known:
        fix = suggest(wanted, known) if known else "add that table"
        yield Problem(key, f"there is no [{among}.{wanted}]: {fix}")


def _aid_faults(key: str, condition: Condition) -> Iterator[Problem]:
    aids = set(condition.aids)
    if "plot" in aids and (cause := idle_because(_Attributes(condition), "steering")):
        yield Problem(key, cause if not condition.assisted else f"plot {cause}")
    if "try-again" in aids and "review" not in aids:
        yield Problem(key, "try-again is a part of the review: add review, or remove it")
    if condition.trials and (idle := aids & _AFTER_A_MATCH):
        yield Problem(
            key, f"{min(idle)} is not supported in trials, which have feedback: remove it"
        )
    has_table = condition.assisted and condition.display == "table"
    if (idle := aids & {"board", "lines", "why-not", "reasons"}) and not aids & {
        "review",
        "practice",
    }:
        lack = 'display = "table"' if condition.assisted else "an adviser"
        if not has_table:
            yield Problem(
                key, f"{min(idle)} needs {lack}, a review or practice: add one, or remove it"
            )


def _display_faults(protocol: FrozenProtocol, key: str, condition: Condition) -> Iterator[Problem]:
    if not condition.assisted:
        return
    adviser, display = protocol.adviser_of(condition), condition.display
    for name in ("delay", "interval_seconds"):
        if condition.time_limit and getattr(condition, name) >= condition.time_limit:
            yield Problem(f"{key}.{name}", "must be below the time_limit, or it is never over")
    if display == "contrast" and condition.advice != "after-first-choice":
        yield Problem(f"{key}.display", 'contrast needs advice = "after-first-choice"')
    if display == "alert" and condition.critical is None:
        yield Problem(
            f"{key}.critical", "is missing: an alert is for critical positions, as with 20"
        )
    if display == "none" and condition.control == "person":
        yield Problem(f"{key}.display", "none is for shared control: choose one, or be unassisted")
    if display == "line" and not (adviser.engine or adviser.code):
        yield Problem(f"{key}.display", "line needs an adviser with an engine, to expect the moves")
    if (
        "why-not" in condition.aids
        and display == "table"
        and (adviser.overconfidence or accuracy_of(protocol, condition))
    ):
        cause = "why-not would contradict a scripted or overconfident adviser: remove it"
        yield Problem(f"{key}.aids", cause)
    trials = protocol.trials_of(condition)
    limited = trials and (trials.choices == "two" or any(row.choices for row in trials.rows))
    if condition.steering and (limited or condition.control == "narrowed"):
        yield Problem(f"{key}.steering", "is not supported where only some moves can be played")


def _script_faults(protocol: FrozenProtocol, key: str, condition: Condition) -> Iterator[Problem]:
    if accuracy_of(protocol, condition) and not condition.trials:
        cause = "a scripted accuracy is not supported in a match: give the condition trials"
        yield Problem(f"{key}.adviser", cause)
    if accuracy_of(protocol, condition) and condition.steering:
        yield Problem(f"{key}.steering", "a scripted adviser cannot be steered: remove this")


def trials_faults(protocol: FrozenProtocol, key: str, trials: TrialsSection) -> Iterator[Problem]:
    if not trials.rows:
        cause = "cannot be read" if trials.positions else "is missing: name a CSV file"
        yield Problem(f"{key}.positions", cause)
        return
    known = list(dict.fromkeys(row.set.lower() for row in trials.rows))
    if unknown := [name for name in trials.sets if name.lower() not in known]:
        fix = suggest(unknown[0], known) if any(known) else "it has no column headed set"
        yield Problem(f"{key}.sets", f"the file has no set {unknown[0]!r}: {fix}")
        return
    if len(known) > 1 and "" in known:
        yield Problem(f"{key}.positions", "some rows have no set: give every row one, or none")
    for game in dict.fromkeys(protocol.design.games):
        fewest = min(map(len, trials.sets_for(game)), default=0)
        if not fewest:
            yield Problem(f"{key}.positions", f"has no position of {game}")
        elif fewest <= trials.practice:
            yield Problem(
                f"{key}.practice", f"must be below {fewest}, to leave a trial that counts"
            )


def design_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    design = protocol.design
    if design.stratify and len(design.strata) < 2:
        yield Problem("design.strata", "needs the column's values, at least two")
    if design.strata and not design.stratify:
        yield Problem("design.stratify", "is missing: name the roster's column that has the strata")
    for stratum, count in Counter(one.casefold() for one in design.strata).items():
        if count > 1:
            yield Problem("design.strata", f"has {stratum!r} {count} times: remove all but one")
    if "adviser" in design.lessons and not any(
        one.assisted and one.display == "table" for one in protocol.conditions
    ):
        cause = 'the lesson on the adviser needs a condition with display = "table": remove it'
        yield Problem("design.lessons", cause)
    if "game" in design.lessons and all(game.about.description for game in design.games):
        yield Problem("design.lessons", "only the built-in games have a lesson: remove game")
    if design.gap_hours and design.sittings == 1:
        yield Problem("design.gap_hours", "needs several sittings: add one, or remove this")
    if design.screen_out and not any(
        question.expected for form in protocol.questionnaires for question in form.questions
    ):
        yield Problem("design.screen_out", "needs a question with an expected answer")
    if design.allocation == "random" and cycle(protocol) > MAX_SLOTS:
        cause = (
            f"a random block would need more than {MAX_SLOTS:,} slots: use fewer groups or orders"
        )
        yield Problem("design.allocation", cause)
    if design.stratify and not getattr(getattr(protocol, "lab", None), "roster", True):
        yield Problem("lab.roster", "is missing: design.stratify names a column of it")
