"""The steps of one participant's session, from consent to thanks.

A step's key is stored when it is finished, so a released key never changes.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tandem.engine._common.seeds import derive_seed
from tandem.studies._protocol.assignment import Block, Slot, williams_row
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.questions import Check, Question, Questionnaire, When
from tandem.studies._protocol.trials import TrialPosition, TrialsSection, shuffled

StepKind = Literal[
    "consent", "instructions", "rules", "check", "briefing", "match", "trial", "rest",
    "questionnaire", "farewell", "debriefing", "thanks", "lesson",
]  # fmt: skip


@dataclass(frozen=True)
class PlannedMatch:
    condition: Condition
    number: int  # in its block; training matches are numbered apart
    training: bool = False
    optional: bool = False


@dataclass(frozen=True)
class PlannedTrial:
    number: int  # from 1, in `run`
    practice: bool
    run: Sequence[TrialPosition] = field(compare=False)  # its block's practice, or all the rest

    @property
    def position(self) -> TrialPosition:
        return self.run[self.number - 1]


@dataclass(frozen=True)
class Step:
    key: str
    kind: StepKind
    sitting: int
    block: Block | None = None
    match: PlannedMatch | None = None  # the one that it introduces, is, or asks about
    questionnaire: Questionnaire | None = None
    checks: tuple[Check, ...] = ()
    trial: PlannedTrial | None = None

    @property
    def questions(self) -> Sequence[Question]:
        if self.questionnaire:
            return self.questionnaire.questions
        return [check.question for check in self.checks]

    @property
    def optional(self) -> bool:
        return self.match is not None and self.match.optional

    @property
    def counted(self) -> bool:
        """Whether it ends a match or trials that count, and that cannot be declined."""
        match, trial = self.match, self.trial
        last_trial = bool(trial and not trial.practice and trial.number == len(trial.run))
        required = match is not None and not (match.training or match.optional)
        return required and (self.kind == "match" or last_trial)


def script(protocol: FrozenProtocol, slot: Slot) -> list[Step]:
    last, met = protocol.design.sittings, Counter[tuple[str, str]]()
    steps = [Step("consent", "consent", 1), Step("instructions", "instructions", 1)]
    steps += _asked(protocol, "start", Step("start", "questionnaire", 1), slot.blocks)
    taught: set[object] = set()
    for sitting in range(1, last + 1):
        blocks = [block for block in slot.blocks if block.sitting == sitting]
        for index, block in enumerate(blocks):
            for step in _block(protocol, block, rested=index == 0):
                steps += _on_the_adviser(protocol, step, taught)
                steps += _played(protocol, slot, step, met) if step.kind == "match" else [step]
        ending = Step(f"sitting{sitting}", "questionnaire", sitting)
        steps += _asked(protocol, "after-sitting", ending, blocks)
        if sitting < last:
            steps.append(Step(f"sitting{sitting}/farewell", "farewell", sitting))
    steps += _asked(protocol, "end", Step("end", "questionnaire", last), slot.blocks)
    steps += [Step("debriefing", "debriefing", last)] * bool(protocol.texts.debriefing)
    return [*steps, Step("thanks", "thanks", last)]


def _on_the_adviser(protocol: FrozenProtocol, step: Step, taught: set[object]) -> Iterator[Step]:
    """Before a briefing: the lesson once for each kind of steering, and the checks once."""
    if not (step.kind == "briefing" and step.match and step.match.condition.assisted):
        return
    condition, key = step.match.condition, step.key.removesuffix("briefing")
    lesson = "adviser" in protocol.design.lessons and condition.display == "table"
    if lesson and (tools := frozenset(condition.steering)) not in taught:
        taught.add(tools)
        yield replace(step, key=f"{key}lesson", kind="lesson")
    checks = tuple(check for check in protocol.checks if check.adviser)
    if checks and checks not in taught:
        taught.add(checks)
        yield replace(step, key=f"{key}check", kind="check", checks=checks)


def _played(
    protocol: FrozenProtocol, slot: Slot, step: Step, met: Counter[tuple[str, str]]
) -> list[Step]:
    """A match's step, or those of the trials in its place. `met` counts the earlier blocks."""
    assert step.match
    assert step.block
    trials = protocol.trials_of(step.match.condition)
    if trials is None:
        return [step]
    sets, key = trials.sets_for(step.block.game), (trials.name, step.block.game.name)
    rows = sets[(slot.lap + met[key]) % len(sets)]
    met[key] += 1
    seed = derive_seed(protocol.seed, "order", slot.number, step.key)
    runs = {
        "practice": rows[: trials.practice],
        "trial": _ordered(trials, rows[trials.practice :], slot.lap // len(sets), seed),
    }
    return [
        replace(step, key=f"{step.key}/{name}{number}", kind="trial", trial=trial)
        for name, run in runs.items()
        for number in range(1, len(run) + 1)
        for trial in [PlannedTrial(number, name == "practice", run)]
    ]


def _ordered(
    trials: TrialsSection, rows: list[TrialPosition], lap: int, seed: int
) -> list[TrialPosition]:
    if trials.order == "counterbalanced":
        return [rows[index] for index in williams_row(len(rows), lap)]
    return shuffled(rows, seed) if trials.order == "random" else rows


def remaining(steps: Sequence[Step], finished: Mapping[str, bool]) -> list[Step]:
    """`finished` says of each finished step whether it was declined. The thanks always remain.

    Declining an optional match ends the offers in its block.
    """
    closed = {step.block for step in steps if finished.get(step.key)}
    return [
        step
        for step in steps
        if step.key not in finished and not (step.optional and step.block in closed)
    ]


def _block(protocol: FrozenProtocol, block: Block, rested: bool) -> Iterator[Step]:
    def step(name: str, kind: StepKind, match: PlannedMatch | None = None) -> Step:
        return Step(f"block{block.number}/{name}".rstrip("/"), kind, block.sitting, block, match)

    if not rested:
        yield step("rest", "rest")
    yield step("rules", "rules")
    if "game" in protocol.design.lessons and block.new_game and not block.game.about.description:
        yield step("lesson", "lesson")
    about = (block.game, None) if block.number == 1 else (block.game,)
    checks = tuple(check for check in protocol.checks if check.game in about and not check.adviser)
    if checks and block.new_game:
        yield Step(f"block{block.number}/check", "check", block.sitting, block, checks=checks)
    for number, name in enumerate(block.training, 1):
        match = PlannedMatch(protocol.condition(name), number, training=True)
        yield step(f"training{number}/briefing", "briefing", match)
        yield step(f"training{number}", "match", match)
    for number, name in enumerate(block.counted + block.optional, 1):
        match = PlannedMatch(protocol.condition(name), number, optional=number > len(block.counted))
        if number > 1 and not match.optional:
            yield step(f"match{number}/rest", "rest")
        yield step(f"match{number}/briefing", "briefing", match)
        yield step(f"match{number}", "match", match)
        yield from _asked(
            protocol, "after-match", step(f"match{number}", "questionnaire", match), []
        )
    yield from _asked(protocol, "after-game", step("", "questionnaire"), [block])


def _asked(protocol: FrozenProtocol, when: When, at: Step, about: Sequence[Block]) -> list[Step]:
    met = {name for block in about for name in block.counted}
    met |= {at.match.condition.name} if at.match else set()
    return [
        Step(f"{at.key}/ask:{form.name}", at.kind, at.sitting, at.block, at.match, form)
        for form in protocol.questionnaires
        if form.when == when and (met.intersection(form.conditions) or not form.conditions)
    ]
