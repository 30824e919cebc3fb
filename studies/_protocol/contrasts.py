"""How a contrast falls on a design: who is compared with themselves, and who with others."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tandem.studies._common.errors import Problem, StudyError
from tandem.studies._common.words import listed
from tandem.studies._protocol.analysis import Contrast
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.occasions import DesignCell, Occasion, planned_occasions, read_cell
from tandem.studies._protocol.variables import Variable, of_scale, variable

_SIGNS = {"a": 1, "b": -1, "c": -1, "d": 1}
_COUNTED = ("trial", "match", "sitting")
ORDER_TOLERANCE = 0.25  # the share of one side that may come at other places than the other
_Places = Sequence[Sequence[Sequence[Occasion]]]  # by slot, and then by part


class _Fault(StudyError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


@dataclass(frozen=True)
class ContrastPart:
    letter: str
    text: str
    cell: DesignCell
    side: int  # the second side is taken off the first
    weight: float


@dataclass(frozen=True)
class ContrastDesign:
    contrast: Contrast
    variable: Variable
    # Each holds the parts that the same people have. Someone who lacks one of them is in none.
    groups: Sequence[Sequence[ContrastPart]]
    permuted: bool  # the groups come in pairs that differ in nothing but what is tested
    confounded: bool  # with practice: everyone meets the conditions in the same order
    # For each slot that is tried: the group, if any, and the occasions of each of its parts.
    slots: Sequence[tuple[int, Sequence[int]] | None]

    @property
    def kind(self) -> str:
        letters = [{part.letter for part in parts} for parts in self.groups]
        if all(own == set().union(*letters) for own in letters):
            return "within"
        return "between" if all(len(own) == 1 for own in letters) else "mixed"

    @property
    def sides(self) -> tuple[str, str]:
        """In words."""
        a, b, c, d = (
            listed([f"“{text}”" for text in getattr(self.contrast, letter)]) for letter in _SIGNS
        )
        return (f"{a} less {b}", f"{c} less {d}") if c else (a, b)


@functools.lru_cache(4)
def _occasions(protocol: FrozenProtocol) -> list[list[Occasion]]:
    return list(planned_occasions(protocol))


def design_of(protocol: FrozenProtocol, contrast: Contrast) -> ContrastDesign:
    """It raises a `StudyError` for a contrast that has a fault."""
    try:
        outcome = variable(protocol, contrast.outcome)
    except StudyError as error:
        raise _Fault("outcome", str(error)) from None
    if bool(contrast.c) != bool(contrast.d):
        raise _Fault("d" if contrast.c else "c", "is missing: an interaction needs both c and d")
    parts = list(_parts(protocol, contrast, outcome))
    slots = [[one for one in theirs if outcome.measured_on(one)] for theirs in _occasions(protocol)]
    places = [[list(filter(part.cell.holds, theirs)) for part in parts] for theirs in slots]
    _check_places(parts, places, outcome, [one for theirs in slots for one in theirs])
    patterns = [tuple(index for index, own in enumerate(theirs) if own) for theirs in places]
    fullest = sorted({p for p in patterns if not any(set(p) < set(other) for other in patterns)})
    shared = Counter(index for pattern in fullest for index in pattern)

    def group(pattern: Sequence[int]) -> list[ContrastPart]:
        own = ((parts[index], shared[index]) for index in pattern)
        return [ContrastPart(p.letter, p.text, p.cell, p.side, p.weight / n) for p, n in own]

    in_pairs = _in_pairs(
        fullest, [[part.weight for part in group(one)] for one in fullest], contrast
    )
    order = in_pairs or fullest
    return ContrastDesign(
        contrast,
        outcome,
        [group(pattern) for pattern in order],
        bool(in_pairs),
        _confounded(
            parts, [own for own, one in zip(places, patterns, strict=True) if one in order]
        ),
        [
            (order.index(pattern), [len(theirs[index]) for index in pattern])
            if pattern in order
            else None
            for pattern, theirs in zip(patterns, places, strict=True)
        ],
    )


def _parts(
    protocol: FrozenProtocol, contrast: Contrast, outcome: Variable
) -> Iterator[ContrastPart]:
    for letter, sign in _SIGNS.items():
        texts, side = getattr(contrast, letter), int(letter in ("cd" if contrast.c else "b"))
        for text in texts:
            try:
                cell = read_cell(protocol, text)
            except StudyError as error:
                raise _Fault(letter, str(error)) from None
            if cell.before_advice:
                _check_first_choice(protocol, letter, cell, outcome)
            yield ContrastPart(letter, text, cell, side, sign / len(texts))


def _check_first_choice(
    protocol: FrozenProtocol, letter: str, cell: DesignCell, outcome: Variable
) -> None:
    if (outcome.kind, outcome.name) != ("play", "accuracy"):
        raise _Fault(letter, "'before advice' is only for accuracy: remove it")
    asking = [one.name for one in protocol.conditions if one.advice == "after-first-choice"]
    if not asking or cell.condition not in (None, *asking):
        raise _Fault(letter, """'before advice' needs advice = "after-first-choice\"""")


def _why_empty(cell: DesignCell, outcome: Variable, measured: Sequence[Occasion]) -> str:
    for key in ("trial", "match", "sitting", "questionnaire", "game", "group"):
        wider: dict[str, Any] = {key: None}
        if met := list(filter(replace(cell, **wider).holds, measured)):
            numbers = [getattr(one, key) or 0 for one in met] if key in _COUNTED else []
            return (
                f"its last {key} is {max(numbers)}"
                if any(numbers)
                else f"the {key} does not go with the rest"
            )
    return f"it is measured only {outcome.needs}, and neither training nor optional matches count"


def _check_places(
    parts: Sequence[ContrastPart], places: _Places, outcome: Variable, measured: Sequence[Occasion]
) -> None:
    for index, part in enumerate(parts):
        if not any(theirs[index] for theirs in places):
            cause = _why_empty(part.cell, outcome, measured)
            raise _Fault(part.letter, f"nobody has {outcome.name} in {part.text!r}: {cause}")
        for earlier, other in enumerate(parts[:index]):
            alike = bool(part.cell.before_advice) == bool(other.cell.before_advice)
            if alike and any(set(theirs[index]) & set(theirs[earlier]) for theirs in places):
                cause = f"{part.text!r} and {other.text!r} share some of their data"
                raise _Fault(part.letter, f"{cause}: narrow one of them")


def _in_pairs(
    patterns: Sequence[tuple[int, ...]], weights: Sequence[Sequence[float]], contrast: Contrast
) -> list[tuple[int, ...]]:
    """Each before its mirror image, or nothing. Main effects would widen an interaction's test."""
    half = len(patterns) // 2
    first, second = weights[:half], weights[half:]
    mirrored = [sorted(own) for own in first] == [sorted(-w for w in own) for own in second]
    simple = not contrast.c and len({abs(w) for own in weights for w in own}) == 1
    if not (half and mirrored and (half == 1 or (simple and all(len(p) == 1 for p in patterns)))):
        return []
    return [one for pair in zip(patterns[:half], patterns[half:], strict=True) for one in pair]


def _confounded(parts: Sequence[ContrastPart], places: _Places) -> bool:
    """A contrast that names times is about them, and one within a condition has no order."""
    cells = [part.cell for part in parts]
    if any(c.sitting or c.match or c.trial or c.questionnaire for c in cells):
        return False
    balance = defaultdict[object, float](float)
    for index, part in enumerate(parts):
        met = [theirs[index] for theirs in places if theirs[index]]
        for own in met:
            for one in own:
                balance[one.sitting, one.block, one.match] += part.weight / len(own) / len(met)
    return sum(map(abs, balance.values())) / 2 > ORDER_TOLERANCE


def contrast_faults(protocol: FrozenProtocol) -> Iterator[Problem]:
    """For a protocol that has no other faults."""
    broken = set()
    for number, scale in enumerate(protocol.scales, 1):
        try:
            of_scale(protocol, scale)
        except StudyError as error:
            broken.add(scale.name)
            yield Problem(f"scales[{number}]", str(error))
    for number, contrast in enumerate(protocol.contrasts, 1):
        try:
            if contrast.outcome not in broken:
                _check_sizes(design_of(protocol, contrast))
        except _Fault as fault:
            yield Problem(f"contrasts[{number}].{fault.key}", str(fault))


def widest(design: ContrastDesign) -> float:
    """The most that the contrast can be."""
    scale = design.variable.scale
    return (scale.high - scale.low) * (2 if design.contrast.c else 1)


def _check_sizes(design: ContrastDesign) -> None:
    for key in ("equivalence", "expected", "spread"):
        if abs(getattr(design.contrast, key) or 0) > widest(design):
            raise _Fault(key, f"is beyond {widest(design):g}, the most that this contrast can be")


def _overreaching(protocol: FrozenProtocol, design: ContrastDesign) -> Iterator[str]:
    occasions = [one for theirs in _occasions(protocol) for one in theirs]
    for part in {part.text: part for parts in design.groups for part in parts}.values():
        for key in _COUNTED:
            if numbers := getattr(part.cell, key):
                last = max(getattr(one, key) for one in occasions if part.cell.holds(one))
                if last < numbers[-1]:
                    yield f"{part.text!r} reaches beyond the last {key}, which is {last}"


def contrast_warnings(protocol: FrozenProtocol) -> Iterator[Problem]:
    for number, contrast in enumerate(protocol.contrasts, 1):
        design, key = design_of(protocol, contrast), f"contrasts[{number}]"
        yield from (Problem(key, cause) for cause in _overreaching(protocol, design))
        if design.confounded:
            cause = (
                "its cells come at different points of the session, so practice is mixed into it"
            )
            yield Problem(key, f'{cause}: consider condition_order = "latin", or a control group')
        if design.variable.name == "sound" and protocol.referee.engine != "learned":
            cause = 'only the referee with engine = "learned" says which moves are sound'
            yield Problem(f"{key}.outcome", cause)
