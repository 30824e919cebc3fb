"""A protocol's faults: values of the wrong kind, and parts that do not fit together."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.errors import SettingsError
from tandem.games import TandemError
from tandem.games._core.state import Game
from tandem.studies._common.errors import AnswerError, Problem
from tandem.studies._common.toml.characters import (
    false_closing_quote,
    first_lookalike,
    named,
    remedy,
)
from tandem.studies._common.toml.partial import sound_part
from tandem.studies._common.toml.problems import MOST_PROBLEMS, problems
from tandem.studies._common.toml.values import TomlSection, given
from tandem.studies._common.words import counted, suggest
from tandem.studies._protocol.assignment import blocks
from tandem.studies._protocol.condition_faults import condition_faults, design_faults, trials_faults
from tandem.studies._protocol.contrasts import contrast_faults
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.model import FrozenProtocol, Group, Protocol
from tandem.studies._protocol.named_tables import as_lists, by_name
from tandem.studies._protocol.players import (
    EVOLVED_KEYS,
    SEARCHES,
    EngineSection,
    NamedAdviser,
    engine_names,
)
from tandem.studies._protocol.questions import KEYS_OF, MAX_SCALE_POINTS, Check, Question, Rating


def faults(protocol: FrozenProtocol) -> list[Problem]:
    """Contrasts rest on the whole design, so they are looked at once that is sound."""
    of_design = itertools.islice(itertools.chain.from_iterable(_rules(protocol)), MOST_PROBLEMS)
    return list(of_design) or list(contrast_faults(protocol))


def table_faults(table: dict[str, Any], sheets: Sequence[Game] = ()) -> list[Problem]:
    """Each faulty value, and then whatever does not fit among the sound ones."""
    return by_name(_table_faults(as_lists(table), sheets), table)


def _table_faults(table: dict[str, Any], sheets: Sequence[Game]) -> list[Problem]:
    try:
        return faults(Protocol.model_validate(table, context=sheets))
    except ValidationError as error:
        shape_faults = list(problems(error.errors(), Protocol, table))
    part = sound_part(Protocol, table, sheets)
    part.model_fields_set.intersection_update(table)
    for rule in _rules(part):
        with contextlib.suppress(AttributeError):  # the rule needs a value that is faulty
            for problem in rule:
                if len(shape_faults) >= MOST_PROBLEMS:
                    return shape_faults
                shape_faults.append(problem)
    return shape_faults


def run_together(values: Iterable[str]) -> str:
    """Says so if curly quotes have made one value of several."""
    for value in values:
        if quote := false_closing_quote(value):
            cause = f"is read as one value, because {named(quote)} does not end it"
            return f"{value[:60]!r} {cause}: {remedy(quote)}"
    return ""


def _rules(protocol: FrozenProtocol) -> Iterator[Iterator[Problem]]:
    """Each reads its values only once it is run, since `protocol` may lack some."""
    yield _repeated_games(protocol)
    yield _sitting_faults(protocol)
    yield design_faults(protocol)
    yield _missing_engines(protocol)
    yield _opponent_keys(protocol)
    yield _opponent_faults(protocol)
    advisers = [("adviser", getattr(protocol, "adviser", None)), *_named(protocol, "advisers")]
    for key, adviser in advisers:
        yield _adviser_faults(protocol, key, adviser)
    for key, trials in _named(protocol, "trials"):
        yield trials_faults(protocol, key, trials)
    for key in (
        "advisers",
        "trials",
        "conditions",
        "groups",
        "checks",
        "questionnaires",
        "ratings",
        "scales",
        "contrasts",
    ):
        yield _repeated_names(key, getattr(protocol, key, ()))
    for key, condition in _entries(protocol, "conditions"):
        yield from condition_faults(protocol, key, condition)
    for key, rating in _entries(protocol, "ratings"):
        yield _unknown_conditions(key, rating, "conditions", protocol)
        yield _rating_faults(key, rating)
    for key, group in _entries(protocol, "groups"):
        for name in ("training", "matches", "optional"):
            yield _unknown_conditions(key, group, name, protocol)
        yield _block_faults(f"{key}.matches", group, protocol)
    for key, check in _entries(protocol, "checks"):
        yield _choice_faults(f"{key}.choices", check)
        yield _answer_faults(f"{key}.answer", check)
    for key, form in _entries(protocol, "questionnaires"):
        yield _repeated_names(f"{key}.questions", getattr(form, "questions", ()))
        yield _unknown_conditions(key, form, "conditions", protocol)
        for place, question in _entries(form, "questions"):
            yield _question_faults(f"{key}.{place}", question)
            yield _expected_faults(f"{key}.{place}.expected", question)


def _entries(section: TomlSection, key: str) -> Iterator[tuple[str, Any]]:
    for number, entry in enumerate(getattr(section, key, ()), 1):
        yield f"{key}[{number}]", entry


def _named(protocol: FrozenProtocol, key: str) -> Iterator[tuple[str, Any]]:
    for place, entry in _entries(protocol, key):
        yield f"{key}.{entry.name}" if hasattr(entry, "name") else place, entry


def _repeats(key: str, names: Iterable[str]) -> Iterator[Problem]:
    for name, count in Counter(names).items():
        if count > 1:
            yield Problem(key, f"has {name!r} {count} times: rename or remove all but one")


def _repeated_names(key: str, entries: Iterable[Any]) -> Iterator[Problem]:
    return _repeats(key, (entry.name for entry in entries if hasattr(entry, "name")))


def _repeated_games(protocol: FrozenProtocol) -> Iterator[Problem]:
    if protocol.design.game_order != "fixed":
        yield from _repeats("design.games", map(str, protocol.design.games))


def _sitting_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    design = protocol.design
    if blocks(design) % design.sittings:
        cause = f"{len(design.games)} games cannot be shared evenly among {design.sittings}"
        yield Problem("design.sittings", f"{cause} sittings: try 1 or {len(design.games)}")


def _missing_engines(protocol: FrozenProtocol) -> Iterator[Problem]:
    conditions = protocol.conditions
    if "opponent" not in protocol.model_fields_set and not all(one.trials for one in conditions):
        yield Problem("opponent", "is missing: add it")
    if any(one.assisted and not one.adviser for one in conditions) and not given(protocol.adviser):
        key = "adviser.engine" if "adviser" in protocol.model_fields_set else "adviser"
        yield Problem(key, "is missing: add it")


def _adviser_faults(protocol: FrozenProtocol, key: str, adviser: Any) -> Iterator[Problem]:
    said = set(given(adviser)) - {"name"} if adviser else set()
    if "engine" in said:
        yield from _player_faults(protocol, key, adviser)
        if "code" in said:
            yield Problem(f"{key}.code", "takes the place of an engine: remove one of the two")
    elif "code" in said:
        if not re.fullmatch(r"(?i).+\.py:\w+", adviser.code):
            yield Problem(f"{key}.code", "must be FILE.py:CLASS, such as mine.py:Adviser")
        elif not adviser.sha256:
            yield Problem(f"{key}.code", "cannot be read: put the file beside the protocol")
        for name in sorted(said & {"simulations", "seconds", "threads", "exploration"}):
            yield Problem(f"{key}.{name}", f'is for an engine: write options = "{name}=…"')
    elif (said or key != "adviser") and adviser.engine == "":
        scripted = isinstance(adviser, NamedAdviser) and adviser.accuracy
        only_scripted = scripted and said <= {"accuracy", "overconfidence"}
        if not only_scripted:
            yield Problem(f"{key}.engine", "is missing: add it")


def _opponent_keys(protocol: FrozenProtocol) -> Iterator[Problem]:
    opponent = protocol.opponent
    for key in given(opponent):
        if key != "engine" and (opponent.engine == "evolved") != (key in EVOLVED_KEYS):
            yield Problem(f"opponent.{key}", f"means nothing to {opponent.engine}: remove it")


def _opponent_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    opponent = protocol.opponent
    if opponent.engine != "evolved":
        yield from _player_faults(protocol, "opponent", opponent)
    elif not opponent.weights:
        yield Problem("opponent.weights", "is missing: choose a saved player")
    else:
        for game in dict.fromkeys(protocol.design.games):
            try:
                engine_for(game, opponent)
            except SettingsError as error:
                yield Problem("opponent", str(error))


def _player_faults(protocol: FrozenProtocol, key: str, player: EngineSection) -> Iterator[Problem]:
    known = engine_names(advising=key != "opponent")
    if player.engine not in known:
        cause = f"cannot be {player.engine[:58]!r}: {suggest(player.engine, known)}"
        if odd := first_lookalike(player.engine):
            cause = f"holds {named(odd)}: {remedy(odd)}"
        yield Problem(f"{key}.engine", cause)
    elif player.engine in SEARCHES:
        yield from _budget_faults(player, key)
        if player.options is not None:
            yield Problem(f"{key}.options", f"means nothing to {player.engine}: remove it")
    else:
        for game in dict.fromkeys(protocol.design.games):
            try:
                engine_for(game, player)
            except TandemError as error:
                yield Problem(key, str(error))
                return


def _budget_faults(player: EngineSection, key: str) -> Iterator[Problem]:
    budgets = [name for name in ("simulations", "seconds") if getattr(player, name) is not None]
    if player.engine.startswith("level"):
        for name in budgets:
            yield Problem(f"{key}.{name}", "a level has its own budget: remove this one")
        if key != "opponent" and player.engine == "level1":
            yield Problem(f"{key}.engine", "level1 does not search: choose a stronger one")
    elif len(budgets) != 1:
        yield Problem(key, "needs exactly one budget: give either simulations or seconds")
    elif key != "opponent" and (player.simulations or INTERVALS) < INTERVALS:
        yield Problem(f"{key}.simulations", f"must be at least {INTERVALS}, one for each interval")


def _unknown_conditions(
    key: str, group: Any, name: str, protocol: FrozenProtocol
) -> Iterator[Problem]:
    known = [condition.name for condition in protocol.conditions]
    used = set().union(*group.matches) if name == "matches" else set(getattr(group, name))
    for one in sorted(used.difference(known)):
        yield Problem(f"{key}.{name}", f"no condition is named {one!r}: {suggest(one, known)}")


def _block_faults(key: str, group: Group, protocol: FrozenProtocol) -> Iterator[Problem]:
    if not all(group.matches):
        yield Problem(key, "has a block with no match: give it at least one")
    if len(group.matches) not in (1, count := blocks(protocol.design)):
        cause = f"has {counted(len(group.matches), 'list')} for {counted(count, 'block')}"
        yield Problem(key, f"{cause}: give one list for all, or one for each")


def _choice_faults(key: str, question: Check | Question) -> Iterator[Problem]:
    if len(question.choices) < 2 or not all(question.choices):
        cause = ["needs at least two choices, and no blank one", run_together(question.choices)]
        yield Problem(key, "; ".join(filter(None, cause)))
    yield from _repeats(key, (choice.casefold() for choice in question.choices))


def _answer_faults(key: str, check: Check) -> Iterator[Problem]:
    if not any(map(check.accepts, check.choices)):
        fix = run_together(check.choices) or suggest(check.answer, check.choices)
        unshared = set(check.answer) ^ set("".join(check.choices))
        if fix.endswith("?") and (character := first_lookalike("".join(sorted(unshared)))):
            fix += f" Only one of them has {named(character)}"
        yield Problem(key, f"is not among the choices: {fix}")


def _question_faults(key: str, question: Question) -> Iterator[Problem]:
    foreign = set().union(*KEYS_OF.values()).difference(KEYS_OF[question.kind])
    for name in sorted(foreign.intersection(given(question))):
        yield Problem(f"{key}.{name}", f"has no meaning in a {question.kind} question: remove it")
    if question.kind == "choice":
        yield from _choice_faults(f"{key}.choices", question)
        return
    low, high = question.low, question.high
    if low is not None and high is not None and low >= high:
        yield Problem(f"{key}.high", "must be above low")
    elif question.kind == "scale":
        if low is None or high is None or low % 1 or high % 1:
            yield Problem(key, "a scale needs whole numbers for low and high, such as 1 and 7")
        elif (high - low) % question.step or (high - low) / question.step >= MAX_SCALE_POINTS:
            cause = f"must lead from low exactly to high in at most {MAX_SCALE_POINTS} points"
            yield Problem(f"{key}.step", cause)


def _rating_faults(key: str, rating: Rating) -> Iterator[Problem]:
    scale = {name: getattr(rating, name) for name in ("low", "high", "step")}
    yield from _question_faults(key, Question(name="rating", text="?", kind="scale", **scale))


def _expected_faults(key: str, question: Question) -> Iterator[Problem]:
    if question.expected and question.kind == "number":
        try:
            question.read(question.expected)
        except AnswerError:
            yield Problem(key, "must be a number within the question's limits")
    elif question.options and all(map(question.fails, question.options)):
        yield Problem(
            key, f"is not among the answers: {suggest(question.expected, question.options)}"
        )
