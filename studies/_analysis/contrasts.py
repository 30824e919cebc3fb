"""Testing contrasts, and telling those that were planned from those that were not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tandem.studies._analysis.data import Data
from tandem.studies._analysis.observations import Datum, observations
from tandem.studies._analysis.selection import Selection
from tandem.studies._common.errors import StudyError
from tandem.studies._protocol.analysis import Contrast
from tandem.studies._protocol.contrasts import ContrastDesign, design_of
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import Participant
from tandem.studies._protocol.reading import load
from tandem.studies._stats.inference import ALPHA, Comparison, Difference, holm, term
from tandem.studies._stats.permutation import ConfidenceBounds

ContrastVerdict = Literal["higher", "lower", "equivalent", "inconclusive"]


@dataclass(frozen=True)
class ContrastTest:
    design: ContrastDesign
    comparison: Comparison
    bounds: ConfidenceBounds | None
    p: float | None  # of equivalence, if that is what it tests
    adjusted_p: float | None
    verdict: ContrastVerdict
    in_plan: bool
    unplanned: str  # why it is exploratory; empty if it is not

    @property
    def difference(self) -> Difference:
        return replace(self.comparison.difference(self.bounds), p=self.p)


def place_in(
    design: ContrastDesign, data: Data, person: Participant
) -> tuple[int, list[list[Datum]]] | None:
    """The group whose every part they have, and their observations in each part."""
    times = {bool(part.cell.before_advice) for parts in design.groups for part in parts}
    theirs = {before: observations(data, person, design.variable, before) for before in times}
    for index, parts in enumerate(design.groups):
        cells = [
            [one for one in theirs[bool(part.cell.before_advice)] if part.cell.holds(one.occasion)]
            for part in parts
        ]
        if all(cells):
            return index, cells
    return None


def comparison_of(design: ContrastDesign, data: Data) -> Comparison:
    members: list[dict[str, list[list[Datum]]]] = [{} for _ in design.groups]
    for person in data.selection.people:
        if place := place_in(design, data, person):
            members[place[0]][person.id] = place[1]
    groups = [
        [
            replace(
                term(part.side, [[d.value for d in own[n]] for own in who.values()], part.weight),
                sources=[(person, [d.row for d in own[n]]) for person, own in who.items()],
            )
            for n, part in enumerate(parts)
        ]
        for parts, who in zip(design.groups, members, strict=True)
    ]
    return Comparison(groups, design.variable.scale, design.permuted)


def p_of(contrast: Contrast, bounds: ConfidenceBounds | None) -> float | None:
    if bounds is None:
        return None
    return bounds.p_within(contrast.equivalence) if contrast.equivalence else bounds.p


def verdict_of(
    contrast: Contrast, bounds: ConfidenceBounds | None, adjusted_p: float | None
) -> ContrastVerdict:
    if bounds is None or adjusted_p is None or adjusted_p >= ALPHA:
        return "inconclusive"
    return "equivalent" if contrast.equivalence else "higher" if bounds.value > 0 else "lower"


def departure(selection: Selection, graded: bool = False) -> str:
    """How the options depart from the plan, as far as that touches a test. Empty if not at all."""
    options, plan = selection.options, selection.plan
    causes = {
        "participants were excluded by hand": "excluded" in selection.left_out,
        "the plan does not exclude those who did not finish": options.finished_only
        and not plan.finished_only
        and "unfinished" in selection.left_out,
        "the plan's exclusions were ignored": options.ignore_rules and selection.ruled_out,
        "the plan counts other positions": graded and options.all_positions != plan.all_positions,
        "it uses a regrading, and the plan has the first grades": graded and selection.regrade,
    }
    return next((cause for cause, holds in causes.items() if holds), "")


def _designs(selection: Selection) -> Iterator[tuple[ContrastDesign, str]]:
    """Each once, with why it was not planned."""
    seen: list[object] = []
    planned = [
        one for one in selection.protocols if selection.planned and one.id == selection.planned.id
    ]
    live = {one.protocol.id for one in selection.everyone if one.kind == "live"}
    sources = [(one, "") for one in planned] + [
        (one, f"it was added in {version}" if one.id in live else f"it is from a draft, {version}")
        for one in selection.protocols
        if one not in planned
        for version in [selection.names.version(one)]
    ]
    if (path := selection.options.explore) and sources:
        sources.append(
            (_borrowing(selection.protocols[-1], load(path)), "it is not in the protocol")
        )
    for protocol, why in sources:
        for contrast in protocol.contrasts:
            try:
                design = design_of(protocol, contrast)
            except StudyError as error:
                cause = f"the contrast {contrast.name!r} does not fit the study in the database"
                raise StudyError(f"{cause}: {error}") from None
            if (
                test := (contrast.name, contrast.equivalence, design.groups, design.variable)
            ) not in seen:
                seen.append(test)
                yield design, why


def _borrowing(protocol: FrozenProtocol, other: FrozenProtocol) -> FrozenProtocol:
    return protocol.model_copy(update={"contrasts": other.contrasts, "scales": other.scales})


def contrast_tests(data: Data) -> list[ContrastTest]:
    """Those of the plan are one family, even where a departure makes some of them exploratory."""
    designs, tests = list(_designs(data.selection)), []
    for planned in (True, False):
        family = [(design, why) for design, why in designs if planned != bool(why)]
        tests += _tested_together(family, data)
    return tests


def _tested_together(
    family: Sequence[tuple[ContrastDesign, str]], data: Data
) -> list[ContrastTest]:
    comparisons = [comparison_of(design, data) for design, _ in family]
    bounds = [comparison.bounds() for comparison in comparisons]
    ps = [p_of(design.contrast, own) for (design, _), own in zip(family, bounds, strict=True)]
    return [
        ContrastTest(
            *(design, comparison, own, p, adjusted),
            verdict_of(design.contrast, own, adjusted),
            not why,
            why or departure(data.selection, design.variable.graded),
        )
        for (design, why), comparison, own, p, adjusted in zip(
            family, comparisons, bounds, ps, holm(ps), strict=True
        )
    ]
