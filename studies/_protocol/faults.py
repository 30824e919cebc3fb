"""A protocol's faults: values of the wrong kind, and parts that do not fit together."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.errors import SettingsError
from tandem.games import TandemError
from tandem.games._core.state import Game
from tandem.studies._common.errors import Problem
from tandem.studies._common.toml.characters import (
    false_closing_quote,
    first_lookalike,
    named,
    remedy,
)
from tandem.studies._common.toml.partial import sound_part
from tandem.studies._common.toml.problems import MOST_PROBLEMS, problems
from tandem.studies._common.toml.values import TomlSection
from tandem.studies._common.words import counted, suggest
from tandem.studies._protocol.assignment import blocks
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.model import (
    EVOLVED_KEYS,
    SEARCHES,
    Condition,
    EngineSection,
    FrozenProtocol,
    Group,
    Protocol,
    engine_names,
)
from tandem.studies._protocol.questions import KEYS_OF, MAX_SCALE_POINTS, Check, Question


def faults(protocol: FrozenProtocol) -> list[Problem]:
    return list(itertools.islice(itertools.chain.from_iterable(_rules(protocol)), MOST_PROBLEMS))


def table_faults(table: dict[str, Any], sheets: Sequence[Game] = ()) -> list[Problem]:
    """Each faulty value, and then whatever does not fit among the sound ones."""
    try:
        return faults(Protocol.model_validate(table, context=sheets))
    except ValidationError as error:
        shape_faults = list(problems(error.errors(), Protocol, table))
    for rule in _rules(sound_part(Protocol, table, sheets)):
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
    yield _opponent_keys(protocol)
    yield _opponent_faults(protocol)
    yield _player_faults(protocol, "adviser")
    for key in ("conditions", "groups", "checks", "questionnaires"):
        yield _repeated_names(key, getattr(protocol, key, ()))
    for key, condition in _entries(protocol, "conditions"):
        for name in ("steering", "advice", "aids"):
            yield _needs_adviser(key, condition, name)
        yield _aid_faults(f"{key}.aids", condition)
    for key, group in _entries(protocol, "groups"):
        for name in ("training", "matches", "optional"):
            yield _unknown_conditions(key, group, name, protocol)
        yield _block_faults(f"{key}.matches", group, protocol)
    for key, check in _entries(protocol, "checks"):
        yield _choice_faults(f"{key}.choices", check)
        yield _answer_faults(f"{key}.answer", check)
    for key, form in _entries(protocol, "questionnaires"):
        yield _repeated_names(f"{key}.questions", getattr(form, "questions", ()))
        for place, question in _entries(form, "questions"):
            yield _question_faults(f"{key}.{place}", question)


def _entries(section: TomlSection, key: str) -> Iterator[tuple[str, Any]]:
    for number, entry in enumerate(getattr(section, key, ()), 1):
        yield f"{key}[{number}]", entry


def _given(section: TomlSection) -> list[str]:
    """The keys that differ from their defaults."""
    return [key for key, value in section if value != type(section).model_fields[key].default]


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


def _opponent_keys(protocol: FrozenProtocol) -> Iterator[Problem]:
    opponent = protocol.opponent
    for key in _given(opponent):
        if key != "engine" and (opponent.engine == "evolved") != (key in EVOLVED_KEYS):
            yield Problem(f"opponent.{key}", f"means nothing to {opponent.engine}: remove it")


def _opponent_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    opponent = protocol.opponent
    if opponent.engine != "evolved":
        yield from _player_faults(protocol, "opponent")
    elif not opponent.weights:
        yield Problem("opponent.weights", "is missing: choose a saved player")
    else:
        for game in dict.fromkeys(protocol.design.games):
            try:
                engine_for(game, opponent)
            except SettingsError as error:
                yield Problem("opponent", str(error))


def _player_faults(protocol: FrozenProtocol, key: str) -> Iterator[Problem]:
    player, known = getattr(protocol, key), engine_names(advising=key == "adviser")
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
        if key == "adviser" and player.engine == "level1":
            yield Problem("adviser.engine", "level1 does not search: choose a stronger one")
    elif len(budgets) != 1:
        yield Problem(key, "needs exactly one budget: give either simulations or seconds")
    elif key == "adviser" and (player.simulations or INTERVALS) < INTERVALS:
        yield Problem("adviser.simulations", f"must be at least {INTERVALS}, one for each interval")


def _needs_adviser(key: str, condition: Condition, name: str) -> Iterator[Problem]:
    wants = "plot" in condition.aids if name == "aids" else name in _given(condition)
    if wants and not condition.assisted:
        cause = "needs an adviser: make the condition assisted, or remove this"
        yield Problem(f"{key}.{name}", cause)


def _aid_faults(key: str, condition: Condition) -> Iterator[Problem]:
    aids = set(condition.aids)
    if "try-again" in aids and "review" not in aids:
        yield Problem(key, "try-again is a part of the review: add review, or remove it")
    looks_back = aids & {"review", "practice"}
    if (idle := aids & {"board", "lines", "why-not"}) and not (condition.assisted or looks_back):
        cause = "needs an adviser, a review or practice: add one, or remove it"
        yield Problem(key, f"{min(idle)} {cause}")


def _unknown_conditions(
    key: str, group: Group, name: str, protocol: FrozenProtocol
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
    for name in sorted(foreign.intersection(_given(question))):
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
