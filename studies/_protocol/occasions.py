"""The occasions on which a participant is measured, and the cells that a contrast makes of them."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tandem.studies._common.errors import StudyError
from tandem.studies._common.words import suggest
from tandem.studies._protocol.assignment import Assignment, Slot
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.script import Step, script

_SLOTS_TO_TRY = 120  # more than there can be groups; the factors move on as often as they can
_PARTS = ("group NAME", "game NAME", "sitting N", "match N", "trials N-M", "questionnaire NAME")


@dataclass(frozen=True, slots=True)
class Occasion:
    """A match, a trial or a questionnaire that counts."""

    group: str
    conditions: frozenset[str]  # a questionnaire may be about several, and about several games
    games: frozenset[str]
    sitting: int
    block: int | None
    match: int | None  # in that block
    trial: int | None
    questionnaire: str | None


def occasions(slot: Slot, steps: Sequence[Step]) -> dict[str, Occasion]:
    """By the key of the step. People choose whether to play optional matches, so none is here."""
    by_step = {}
    for step in steps:
        match, trial, form = step.match, step.trial, step.questionnaire
        measures = step.kind == "match" or form or (trial and not trial.practice)
        if not measures or (match and (match.training or match.optional)):
            continue
        blocks = [step.block] if step.block else list(slot.blocks)
        if form and form.when == "after-sitting":
            blocks = [block for block in blocks if block.sitting == step.sitting]
        names = [match.condition.name] if match else [n for one in blocks for n in one.counted]
        by_step[step.key] = Occasion(
            slot.group,
            _set_of(*names),
            _set_of(*(block.game.name for block in blocks)),
            step.sitting,
            step.block.number if step.block else None,
            match.number if match else None,
            trial.number if trial else None,
            form.name if form else None,
        )
    return by_step


@functools.lru_cache(1024)
def _set_of(*names: str) -> frozenset[str]:
    return frozenset(names)


def planned_occasions(protocol: FrozenProtocol) -> Iterator[list[Occasion]]:
    """Those of each slot of a complete design, or of the first slots of a large one."""
    assignment, strata = Assignment(protocol, live=False), max(len(protocol.design.strata), 1)
    for number in range(1, assignment.cycle + 1, strata)[:_SLOTS_TO_TRY]:
        slot = assignment.slot(number)
        yield list(occasions(slot, script(protocol, slot)).values())


@dataclass(frozen=True)
class DesignCell:
    """Some of the occasions. What is None does not matter."""

    condition: str | None = None
    group: str | None = None
    game: str | None = None
    questionnaire: str | None = None
    sitting: range | None = None
    match: range | None = None
    trial: range | None = None
    before_advice: bool | None = None  # takes the first choice in place of the move

    def holds(self, occasion: Occasion) -> bool:
        return (
            (self.condition is None or self.condition in occasion.conditions)
            and (self.game is None or self.game in occasion.games)
            and self.group in (None, occasion.group)
            and self.questionnaire in (None, occasion.questionnaire)
            and (self.sitting is None or occasion.sitting in self.sitting)
            and (self.match is None or (occasion.match or 0) in self.match)
            and (self.trial is None or (occasion.trial or 0) in self.trial)
        )


def read_cell(protocol: FrozenProtocol, text: str) -> DesignCell:
    cell = DesignCell()
    for part in text.split(","):
        key, value = _read_part(protocol, part.strip(), cell)
        if getattr(cell, key) is not None:
            twice = key.replace("before_advice", "time of the choice")
            raise StudyError(f"{text!r} gives the {twice} twice: list several as separate cells")
        cell = replace(cell, **{key: value})
    return cell


def _read_part(protocol: FrozenProtocol, part: str, so_far: DesignCell) -> tuple[str, Any]:
    names = {
        "condition": [one.name for one in protocol.conditions],
        "group": [one.name for one in protocol.groups],
        "game": [game.name for game in protocol.design.games],
        "questionnaire": [one.name for one in protocol.questionnaires],
    }
    kinds = [kind for kind in names if part in names[kind]]
    if kinds:
        return next((kind for kind in kinds if getattr(so_far, kind) is None), kinds[0]), part
    if part in ("before advice", "after advice"):
        return "before_advice", part == "before advice"
    numbers = r"(sitting|match|trial)(?:e?s)? ?(\d{1,4})(?: ?(?:[-\N{EN DASH}]|to) ?(\d{1,4}))?"
    if counted := re.fullmatch(numbers, part):
        first, last = int(counted[2]), int(counted[3] or counted[2])
        if not 1 <= first <= last:
            raise StudyError(f"{part!r} holds nothing: count from 1, the lower number first")
        return counted[1], range(first, last + 1)
    kind, _, name = part.partition(" ")
    if name in names.get(kind, ()):
        return kind, name
    if names.get(kind):
        raise StudyError(f"no {kind} is named {name!r}: {suggest(name, names[kind])}")
    for name in (*names["condition"], *names["group"]):
        if re.fullmatch(
            rf"{re.escape(name)} ({numbers}|(before|after) advice|(group|game) .+)", part
        ):
            raise StudyError(f"{part[:60]!r} needs a comma after {name!r}")
    known = dict.fromkeys([*names["condition"], *names["group"], *_PARTS, "before advice"])
    raise StudyError(f"{part[:60]!r} is no condition, group or time: {suggest(part, known)}")
