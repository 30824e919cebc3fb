"""The steps of one participant's session, from consent to thanks.

A step's key is stored when it is finished, so a released key never changes.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tandem.studies._protocol.assignment import Block, slot
from tandem.studies._protocol.model import Condition, FrozenProtocol
from tandem.studies._protocol.questions import Check, Question, Questionnaire, When

StepKind = Literal[
    "consent", "instructions", "rules", "check", "briefing", "match", "rest", "questionnaire",
    "farewell", "thanks",
]  # fmt: skip


@dataclass(frozen=True)
class PlannedMatch:
    condition: Condition
    number: int  # in its block; training matches are numbered apart
    training: bool = False
    optional: bool = False


@dataclass(frozen=True)
class Step:
    key: str
    kind: StepKind
    sitting: int
    block: Block | None = None
    match: PlannedMatch | None = None  # the one that it introduces, is, or asks about
    questionnaire: Questionnaire | None = None
    checks: tuple[Check, ...] = ()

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
        """Whether it is a match that everyone in this slot must play, and that counts."""
        match = self.match
        return self.kind == "match" and match is not None and not (match.training or match.optional)


def script(protocol: FrozenProtocol, slot_number: int) -> list[Step]:
    blocks, last = slot(protocol, slot_number).blocks, protocol.design.sittings
    steps = [Step("consent", "consent", 1), Step("instructions", "instructions", 1)]
    steps += _asked(protocol, "start", Step("start", "questionnaire", 1))
    for sitting in range(1, last + 1):
        for index, block in enumerate(block for block in blocks if block.sitting == sitting):
            steps += _block(protocol, block, rested=index == 0)
        steps += _asked(
            protocol, "after-sitting", Step(f"sitting{sitting}", "questionnaire", sitting)
        )
        if sitting < last:
            steps.append(Step(f"sitting{sitting}/farewell", "farewell", sitting))
    steps += _asked(protocol, "end", Step("end", "questionnaire", last))
    return [*steps, Step("thanks", "thanks", last)]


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
    about = (block.game, None) if block.number == 1 else (block.game,)
    checks = tuple(check for check in protocol.checks if check.game in about)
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
        yield from _asked(protocol, "after-match", step(f"match{number}", "questionnaire", match))
    yield from _asked(protocol, "after-game", step("", "questionnaire"))


def _asked(protocol: FrozenProtocol, when: When, at: Step) -> list[Step]:
    return [
        Step(f"{at.key}/ask:{form.name}", at.kind, at.sitting, at.block, at.match, form)
        for form in protocol.questionnaires
        if form.when == when
    ]
