"""What a contrast can take as its outcome, and on which occasions each is measured."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import listed, suggest
from tandem.studies._protocol.analysis import QuestionnaireScale
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.engines import support_of
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.occasions import Occasion
from tandem.studies._protocol.questions import Question, Rating
from tandem.studies._stats.scales import PERCENT, POINTS, SECONDS, Scale

VariableKind = Literal["play", "rating", "scale"]


@dataclass(frozen=True)
class Variable:
    name: str
    kind: VariableKind
    meaning: str  # completes "each participant's"
    unit: str
    scale: Scale  # of one observation
    needs: str  # completes "it is measured only"
    conditions: frozenset[str] = frozenset()  # in which it is measured, unless it is a scale
    # By questionnaire, each item, and whether it is reversed.
    items: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)

    @property
    def graded(self) -> bool:
        """Whether it depends on the referee, or on which positions count."""
        return self.kind == "play" and self.name in ("loss", "sound", "reliance")

    @property
    def simulable(self) -> bool:
        """Whether simulated participants give figures for it that mean anything."""
        return self.kind == "play" and self.name != "time"

    @property
    def digits(self) -> int:
        return 2 if self.scale.high - self.scale.low <= 20 else 1

    def measured_on(self, occasion: Occasion) -> bool:
        if occasion.questionnaire:
            return occasion.questionnaire in self.items
        return occasion.conditions <= self.conditions


def _of_play(protocol: FrozenProtocol) -> Iterator[Variable]:
    def where(test: Callable[[Condition], object]) -> frozenset[str]:
        return frozenset(one.name for one in protocol.conditions if test(one))

    everywhere, trials = where(lambda _: True), where(lambda one: one.trials)
    advised = where(lambda one: one.assisted and support_of(protocol, one).names_a_move)
    shares, naming = "percentage points", "where the display names one move"
    rows = {
        "score": ("mean score", "points", PERCENT, "in matches", everywhere - trials),
        "accuracy": ("share of right answers", shares, PERCENT, "in trials", trials),
        "loss": ("mean loss per move", "points of Q", POINTS, "in play", everywhere),
        "sound": (
            "share of sound moves, among those with a proof either way",
            *(shares, PERCENT, "in play", everywhere),
        ),
        "time": ("mean time per move", "seconds", SECONDS, "in play", everywhere),
        "reliance": ("share of advice that was played", shares, PERCENT, naming, advised),
        "over-reliance": (
            "share of wrong advice that was played",
            *(shares, PERCENT, f"in trials {naming}", advised & trials),
        ),
        "under-reliance": (
            "share of right advice after which the answer was wrong",
            *(shares, PERCENT, f"in trials {naming}", advised & trials),
        ),
    }
    for name, (meaning, unit, scale, needs, conditions) in rows.items():
        yield Variable(name, "play", meaning, unit, scale, needs, conditions)


def _of_rating(protocol: FrozenProtocol, rating: Rating) -> Variable:
    asked = (
        one.name
        for one in protocol.conditions
        if one.name in (rating.conditions or [one.name])
        and (one.assisted or rating.when != "before-advice")
    )
    meaning = f"mean rating, from {rating.low} to {rating.high}, of “{rating.text}”"
    scale = Scale(rating.low, rating.high, rating.step)
    needs = "where it is asked"
    return Variable(rating.name, "rating", meaning, "points", scale, needs, frozenset(asked))


def _items(protocol: FrozenProtocol, scale: QuestionnaireScale, name: str) -> list[Question]:
    forms = {form.name: form for form in protocol.questionnaires}
    if name not in forms:
        fix = suggest(name, forms) if forms else "add it"
        raise StudyError(f"no questionnaire is named {name!r}: {fix}")
    questions = {one.name: one for one in forms[name].questions}
    usual = [one.name for one in questions.values() if one.kind == "scale" and not one.expected]
    for item in (*scale.items, *scale.reversed):
        if item not in questions:
            raise StudyError(f"{name} has no question {item!r}: {suggest(item, questions)}")
        if questions[item].low is None or questions[item].high is None:
            raise StudyError(f"{item!r} has no lowest and highest answer, so it cannot be an item")
        if item not in (scale.items or usual):
            raise StudyError(f"{item!r} is reversed, but is not among the items: add it there")
    if not (scale.items or usual):
        raise StudyError(f"{name} has no question that is a scale")
    return [questions[item] for item in dict.fromkeys(scale.items or usual)]


def of_scale(protocol: FrozenProtocol, scale: QuestionnaireScale) -> Variable:
    forms = {name: _items(protocol, scale, name) for name in scale.questionnaires}
    questions = [question for items in forms.values() for question in items]
    (low, high), *others = {(one.low or 0, one.high or 0) for one in questions}
    if others:
        raise StudyError("its items have different ranges: make a scale of those that are alike")
    names = [f"“{name}”" for name in forms]
    meaning = f"mean, from {low:g} to {high:g}, of the items {listed(_names(questions))}"
    meaning += f" of {listed(names)}" + f", with {listed(scale.reversed)} reversed" * bool(
        scale.reversed
    )
    steps = max(one.step / len(items) for items in forms.values() for one in items)
    items = {
        name: {one.name: one.name in scale.reversed for one in own} for name, own in forms.items()
    }
    needs = f"where {listed(names)} is asked"
    return Variable(
        scale.name, "scale", meaning, "points", Scale(low, high, steps), needs, items=items
    )


def _names(questions: list[Question]) -> list[str]:
    return list(dict.fromkeys(question.name for question in questions))


def variable(protocol: FrozenProtocol, name: str) -> Variable:
    plain = {one.name: one for one in _of_play(protocol)}
    ratings = {one.name: one for one in protocol.ratings}
    scales = {
        form.name: QuestionnaireScale(name=form.name, questionnaires=(form.name,))
        for form in protocol.questionnaires
    } | {one.name: one for one in protocol.scales}
    spelt = name.replace("_", "-").replace(" ", "-")
    if (spelt in plain) + (name in ratings) + (name in scales) > 1:
        raise StudyError(
            f"{name!r} has two meanings here: rename the rating, scale or questionnaire"
        )
    if name in ratings:
        return _of_rating(protocol, ratings[name])
    if name in scales:
        return of_scale(protocol, scales[name])
    if spelt not in plain:
        raise StudyError(f"cannot be {name!r}: {suggest(name, [*plain, *ratings, *scales])}")
    return plain[spelt]
