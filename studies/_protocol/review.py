"""What an experimenter should think about again, in a protocol whose parts fit together."""

from collections.abc import Iterator
from pathlib import Path

from tandem.engine._mcts.settings import Settings
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import Game, as_typed
from tandem.studies._common.errors import CodeError, Problem
from tandem.studies._common.languages import find_language, unknown_messages, untranslated
from tandem.studies._common.words import counted
from tandem.studies._match.own_adviser import allowed_file
from tandem.studies._protocol import presets
from tandem.studies._protocol.assignment import MAX_SLOTS, cycle
from tandem.studies._protocol.contrasts import contrast_warnings
from tandem.studies._protocol.engines import engine_for
from tandem.studies._protocol.faults import run_together
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.players import SEARCHES, AdviserSection
from tandem.studies._protocol.questions import Check, Question
from tandem.studies._protocol.trial_review import trial_warnings

PLACEHOLDER = "[[replace"
# Rough exchange rates, and the advantage at which the adviser alone wins about nine games in ten.
# docs/benchmarks.md has the matches behind them.
_SIMULATIONS_A_SECOND = 1_000_000
_STRONG_IS_WORTH, _LEARNED_IS_WORTH = 4, 64
_OVERWHELMING = 16


def warnings(protocol: FrozenProtocol) -> Iterator[Problem]:
    """For a protocol without faults."""
    games = list(dict.fromkeys(protocol.design.games))
    used = {condition.name for condition in protocol.played}
    yield from size_warnings(protocol)
    yield from _quotes(protocol)
    yield from trial_warnings(protocol)
    yield from contrast_warnings(protocol)
    yield from _plan(protocol)
    advisers = _advisers(protocol)
    advised = [one for one in protocol.played if one.assisted]
    for key, adviser in advisers.items():
        theirs = [one for one in advised if protocol.adviser_of(one) is adviser]
        searches = {protocol.opponent.engine, adviser.engine}.issubset(SEARCHES)
        if searches and any(not one.trials for one in theirs):
            yield from _ceiling(protocol, games, key, adviser)
        if not theirs and key != "adviser":
            yield Problem(key, "no condition has it: use it or remove it")
    for key, player in (("opponent", protocol.opponent), *advisers.items()):
        if player.seconds is not None:
            cause = "a faster computer will field a stronger engine, and no search can be repeated"
            yield Problem(f"{key}.seconds", f"{cause}: consider simulations")
    for number, condition in enumerate(protocol.conditions, 1):
        if condition.name not in used:
            yield Problem(f"conditions[{number}]", "no group plays it: use it or remove it")
    on_rules = [check for check in protocol.checks if not check.adviser]
    for game in games:
        if on_rules and all(check.game != game for check in on_rules):
            fix = "the editor has ready-made ones" if presets.checks([game.name]) else "write one"
            yield Problem("checks", f"none is about {game}: {fix}")
    for number, check in enumerate(protocol.checks, 1):
        if check.game and check.game not in games:
            yield Problem(f"checks[{number}]", f"nobody plays {check.game}, so it is never asked")
        if check.adviser and not any(one.assisted for one in protocol.conditions):
            yield Problem(f"checks[{number}]", "nobody has an adviser, so it is never asked")
        elif check.adviser and check.game:
            yield Problem(f"checks[{number}].game", "means nothing for a check about the adviser")
    for key, text in protocol.texts:
        if PLACEHOLDER in text:
            yield Problem(f"texts.{key}", f"still has a part marked {PLACEHOLDER} …]]: write it")


def _plan(protocol: FrozenProtocol) -> Iterator[Problem]:
    plan, size = protocol.analysis, cycle(protocol)
    if plan.participants and plan.participants % size and size <= MAX_SLOTS:
        cause = f"is no multiple of {size}, so the design will not be balanced"
        yield Problem("analysis.participants", cause)
    checks = any(one.expected for form in protocol.questionnaires for one in form.questions)
    if plan.failed_checks and not checks:
        cause = "no question has an expected answer, so it excludes nobody"
        yield Problem("analysis.failed_checks", cause)


def _advisers(protocol: FrozenProtocol) -> dict[str, AdviserSection]:
    return {"adviser": protocol.adviser} | {
        f"advisers.{one.name}": one for one in protocol.advisers
    }


def sheet_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    """Those that loading can miss, and that would stop a match. It takes seconds for each sheet."""
    from tandem.games._checks.contract_test import check  # numba takes a while to load

    for game in dict.fromkeys(protocol.design.games):
        if game.sheet and (result := check(game, 0)).cause:
            after = f"after {' '.join(result.moves)}" if result.moves else "at the start"
            yield Problem("design.games", f"{as_typed(game)}: {result.cause}, {after}")


def code_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    """Of own advisers that may not run on this computer."""
    advisers = _advisers(protocol)
    for key, adviser in advisers.items():
        try:
            if adviser.code:
                allowed_file(adviser.code, adviser.sha256)
        except CodeError as error:
            yield Problem(f"{key}.code", str(error))


def language_warnings(protocol: FrozenProtocol, folder: Path) -> list[Problem]:
    """`folder` holds the protocol. Raises `FileError` if the language cannot be read."""
    language, causes = find_language(protocol.language, folder), []
    if language.by_model:
        causes.append(
            f"{language.name} is model-translated: have a speaker check a pilot run, and above "
            "all the consent and the withdrawal"
        )
    if count := untranslated(language):
        causes.append(f"{language.name} lacks {counted(count, 'message')}, to be shown in English")
    if unknown := unknown_messages(language):
        causes.append(f"Tandem has no message {unknown[0][:60]!r}, so its translation is not used")
    return [Problem("language", cause) for cause in causes]


def size_warnings(protocol: FrozenProtocol) -> Iterator[Problem]:
    if (size := cycle(protocol)) > MAX_SLOTS:
        yield Problem(
            "design",
            f"needs {size:,} participants to be complete, but a study has at most {MAX_SLOTS:,} "
            "slots, so it can never be balanced: use fewer groups, conditions or games, or fix "
            "an order",
        )


def _quotes(protocol: FrozenProtocol) -> Iterator[Problem]:
    asked: dict[str, Check | Question] = {
        f"checks[{number}]": check for number, check in enumerate(protocol.checks, 1)
    }
    for number, form in enumerate(protocol.questionnaires, 1):
        for place, question in enumerate(form.questions, 1):
            asked[f"questionnaires[{number}].questions[{place}]"] = question
    for key, one in asked.items():
        for name, value in one:
            for text in value if isinstance(value, tuple) else [value]:
                if isinstance(text, str) and (cause := run_together([text])):
                    yield Problem(f"{key}.{name}", cause)


def _ceiling(
    protocol: FrozenProtocol, games: list[Game], key: str, section: AdviserSection
) -> Iterator[Problem]:
    for game in games:
        adviser, opponent = engine_for(game, section), engine_for(game, protocol.opponent)
        advantage = _effort(search_settings(adviser)) / _effort(search_settings(opponent))
        if advantage >= _OVERWHELMING:
            yield Problem(
                key,
                f"searches about {advantage:,.0f} times as much as the opponent in {game}, so it "
                "may win nearly every match alone, leaving nothing to improve: weaken it or "
                f"strengthen the opponent, and measure with "
                f"`tandem arena {game} {adviser.name} {opponent.name}`",
            )


def _effort(settings: Settings) -> float:
    budget = settings.budget
    simulations = budget.simulations or (
        (budget.seconds or 0) * _SIMULATIONS_A_SECOND * settings.threads
    )
    worth = _LEARNED_IS_WORTH if settings.weights else _STRONG_IS_WORTH
    return max(simulations, 1) * (1 if settings.profile == "classic" else worth)
