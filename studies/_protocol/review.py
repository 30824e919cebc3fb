"""Whether a protocol's parts fit together, and what an experimenter should think about again."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tandem.engine._settings import INTERVALS, Settings, SettingsError
from tandem.games._catalogue import as_typed, entry
from tandem.studies._assignment import blocks
from tandem.studies._errors import Problem
from tandem.studies._files import suggest
from tandem.studies._protocol import presets
from tandem.studies._protocol.engines import engine_for, opponent_for
from tandem.studies._protocol.model import EVOLVED_KEYS, Player, Terms
from tandem.studies._protocol.questions import KEYS_OF, MAX_SCALE_POINTS, Question
from tandem.studies._words import counted

PLACEHOLDER = "[[replace"
# Rough exchange rates, and the advantage at which the adviser alone wins about nine games in ten.
# docs/benchmarks.md has the matches behind them.
_SIMULATIONS_A_SECOND = 1_000_000
_STRONG_IS_WORTH = 4
_OVERWHELMING = 16


def faults(terms: Terms) -> Iterator[Problem]:
    yield from _design_faults(terms)
    yield from _opponent_faults(terms)
    yield from _player_faults("adviser", terms.adviser)
    for key in ("conditions", "groups", "checks", "questionnaires"):
        yield from _repeats(key, (item.name for item in getattr(terms, key)))
    yield from _condition_faults(terms)
    yield from _group_faults(terms)
    for number, check in enumerate(terms.checks, 1):
        yield from _question_faults(f"checks[{number}]", check.question)
        if not any(map(check.accepts, check.choices)):
            cause = f"is not among the choices: {suggest(check.answer, check.choices)}"
            yield Problem(f"checks[{number}].answer", cause)
    for number, form in enumerate(terms.questionnaires, 1):
        key = f"questionnaires[{number}].questions"
        yield from _repeats(key, (question.name for question in form.questions))
        for place, question in enumerate(form.questions, 1):
            yield from _question_faults(f"{key}[{place}]", question)


def _repeats(key: str, names: Iterable[str]) -> Iterator[Problem]:
    for name, count in Counter(names).items():
        if count > 1:
            yield Problem(key, f"has {name!r} {count} times: rename or remove all but one")


def _design_faults(terms: Terms) -> Iterator[Problem]:
    design = terms.design
    if design.game_order != "fixed":
        yield from _repeats("design.games", design.games)
    if blocks(design) % design.sittings:
        cause = f"{len(design.games)} games cannot be shared evenly among {design.sittings}"
        yield Problem("design.sittings", f"{cause} sittings: try 1 or {len(design.games)}")


def _opponent_faults(terms: Terms) -> Iterator[Problem]:
    opponent, evolved = terms.opponent, terms.opponent.engine == "evolved"
    for key in opponent.model_dump(exclude={"engine"}, exclude_defaults=True):
        if evolved != (key in EVOLVED_KEYS):
            yield Problem(f"opponent.{key}", f"means nothing to {opponent.engine}: remove it")
    if not evolved:
        yield from _player_faults("opponent", opponent)
    elif not opponent.weights:
        yield Problem("opponent.weights", "is missing: choose a saved player")
    else:
        for game in dict.fromkeys(terms.design.games):
            try:
                opponent_for(game, opponent)
            except SettingsError as error:
                yield Problem("opponent", str(error))


def _player_faults(key: str, player: Player) -> Iterator[Problem]:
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


def _condition_faults(terms: Terms) -> Iterator[Problem]:
    for number, condition in enumerate(terms.conditions, 1):
        wants_adviser = {
            "steering": bool(condition.steering),
            "advice": condition.advice != "always",
            "aids": "plot" in condition.aids,
        }
        for key, wants in wants_adviser.items():
            if wants and not condition.assisted:
                cause = "needs an adviser: make the condition assisted, or remove this"
                yield Problem(f"conditions[{number}].{key}", cause)
        aids, key = set(condition.aids), f"conditions[{number}].aids"
        if "try-again" in aids and "review" not in aids:
            yield Problem(key, "try-again is a part of the review: add review, or remove it")
        looks_back = aids & {"review", "practice"}
        if (idle := aids & {"board", "lines", "why-not"}) and not (
            condition.assisted or looks_back
        ):
            cause = "needs an adviser, a review or practice: add one, or remove it"
            yield Problem(key, f"{min(idle)} {cause}")


def _group_faults(terms: Terms) -> Iterator[Problem]:
    known, count = [condition.name for condition in terms.conditions], blocks(terms.design)
    for number, group in enumerate(terms.groups, 1):
        scored = sum(group.matches, ())
        lists = {"training": group.training, "matches": scored, "optional": group.optional}
        for key, names in lists.items():
            for name in sorted(set(names).difference(known)):
                cause = f"no condition is named {name!r}: {suggest(name, known)}"
                yield Problem(f"groups[{number}].{key}", cause)
        key = f"groups[{number}].matches"
        if not all(group.matches):
            yield Problem(key, "has a block with no match: give it at least one")
        if len(group.matches) not in (1, count):
            cause = f"has {counted(len(group.matches), 'list')} for {counted(count, 'block')}"
            yield Problem(key, f"{cause}: give one list for all, or one for each")


def _question_faults(key: str, question: Question) -> Iterator[Problem]:
    given = question.model_dump(exclude_defaults=True)
    foreign = set().union(*KEYS_OF.values()).difference(KEYS_OF[question.kind])
    for name in sorted(foreign.intersection(given)):
        yield Problem(f"{key}.{name}", f"has no meaning in a {question.kind} question: remove it")
    low, high = question.low, question.high
    if question.kind == "choice":
        if len(question.choices) < 2 or not all(question.choices):
            yield Problem(f"{key}.choices", "needs at least two choices, and no blank one")
        yield from _repeats(f"{key}.choices", (choice.casefold() for choice in question.choices))
    elif low is not None and high is not None and low >= high:
        yield Problem(f"{key}.high", "must be above low")
    elif question.kind == "scale":
        if low is None or high is None or low % 1 or high % 1:
            yield Problem(key, "a scale needs whole numbers for low and high, such as 1 and 7")
        elif (high - low) % question.step or (high - low) / question.step >= MAX_SCALE_POINTS:
            cause = f"must lead from low exactly to high in at most {MAX_SCALE_POINTS} points"
            yield Problem(f"{key}.step", cause)


def warnings(terms: Terms) -> Iterator[Problem]:
    """For a protocol without faults."""
    games = list(dict.fromkeys(terms.design.games))
    used = {
        name
        for group in terms.groups
        for names in (group.training, *group.matches, group.optional)
        for name in names
    }
    if terms.opponent.engine != "evolved" and any(terms.condition(n).assisted for n in used):
        yield from _ceiling(terms, games)
    for key, player in (("opponent", terms.opponent), ("adviser", terms.adviser)):
        if player.seconds is not None:
            cause = "a faster computer will field a stronger engine, and no search can be repeated"
            yield Problem(f"{key}.seconds", f"{cause}: consider simulations")
    for number, condition in enumerate(terms.conditions, 1):
        if condition.name not in used:
            yield Problem(f"conditions[{number}]", "no group plays it: use it or remove it")
    for game in games:
        if terms.checks and all(check.game != game for check in terms.checks):
            fix = "the editor has ready-made ones" if presets.checks([game]) else "write one"
            yield Problem("checks", f"none is about {game}: {fix}")
    for number, check in enumerate(terms.checks, 1):
        if check.game and check.game not in games:
            yield Problem(f"checks[{number}]", f"nobody plays {check.game}, so it is never asked")
    for key, text in terms.texts:
        if PLACEHOLDER in text:
            yield Problem(f"texts.{key}", f"still has a part marked {PLACEHOLDER} …]]: write it")


def sheet_faults(terms: Terms) -> Iterator[Problem]:
    """Those that loading can miss, and that would stop a match. It takes seconds for each sheet."""
    from tandem.games._check import check  # here, because numba takes a while to load

    for game in dict.fromkeys(terms.design.games):
        if not entry(game).source and (found := check(game, 0)).cause:
            after = f"after {' '.join(found.moves)}" if found.moves else "at the start"
            yield Problem("design.games", f"{as_typed(game)}: {found.cause}, {after}")


def _ceiling(terms: Terms, games: list[str]) -> Iterator[Problem]:
    for game in games:
        adviser, opponent = engine_for(game, terms.adviser), engine_for(game, terms.opponent)
        advantage = _effort(adviser.settings) / _effort(opponent.settings)
        if advantage >= _OVERWHELMING:
            yield Problem(
                "adviser",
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
    return max(simulations, 1) * (_STRONG_IS_WORTH if settings.profile == "strong" else 1)
