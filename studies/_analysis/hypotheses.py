"""Does a person with the machine (H+M) beat the person alone (H), and the machine alone (M)?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._analysis.arms import Arm, Mask, ScoreGrid
from tandem.studies._protocol.contrasts import ORDER_TOLERANCE
from tandem.studies._stats.inference import ALPHA, Comparison, Difference, holm_by_direction
from tandem.studies._stats.permutation import DRAWS, ConfidenceBounds
from tandem.studies._stats.scales import PERCENT

Rival = Literal["H", "M", "consulted M"]
Verdict = Literal["better", "worse", "no worthwhile gain", "not enough data", "M not played"]
TestDesign = Literal["paired", "between", "controlled"]

_FEWEST_CONTROLS = 3


@dataclass(frozen=True)
class Hypothesis:
    arm: Arm
    rival: Rival
    comparison: Comparison
    alone: str | None = None  # the unassisted condition; None also where the design has none
    design: TestDesign = "between"
    confounded: bool = False  # with practice, since the two modes came at different places

    @property
    def key(self) -> tuple[str, str, Rival, str | None]:
        return self.arm.game, self.arm.condition, self.rival, self.alone

    @property
    def possible(self) -> bool:
        return self.rival != "H" or self.alone is not None

    def __str__(self) -> str:
        return f"H+M > {self.rival}"


@dataclass(frozen=True)
class HypothesisTest:
    hypothesis: Hypothesis
    bounds: ConfidenceBounds | None
    adjusted_p: float | None
    verdict: Verdict

    @property
    def difference(self) -> Difference:
        comparison = self.hypothesis.comparison
        difference = comparison.difference(self.bounds)
        if self.hypothesis.design != "controlled":
            return difference
        together, alone = (float(term.values.mean()) for term in comparison.groups[0])
        return replace(difference, means=(together, alone))


def against_alone(arm: Arm, name: str | None, alone: ScoreGrid) -> Hypothesis:
    """Paired, unless that would leave fewer people than a comparison of those with one mode.

    If the two modes came at different places, practice alone would make a difference. Those who
    played all these places alone show how much, and it is taken off.
    """
    together, helped, unhelped = arm.together, arm.together.played, alone.played
    both, only_helped, only_unhelped = helped & unhelped, helped & ~unhelped, unhelped & ~helped
    pairs = bool(both.sum() >= max(min(only_helped.sum(), only_unhelped.sum()), 1))
    first, second = (both, both) if pairs else (only_helped, only_unhelped)
    shift = together.weights(first) - alone.weights(second)
    skewed = bool(first.any() and second.any() and np.abs(shift).sum() / 2 > ORDER_TOLERANCE)
    terms = together.term(0, 1, first), alone.term(1, -1, second)
    if not pairs:
        between = Comparison([terms[:1], terms[1:]], PERCENT, permuted=True)
        return Hypothesis(arm, "H", between, name, "between", skewed)
    places = np.flatnonzero(np.abs(shift) > 1e-9).tolist()
    controls: Mask = only_unhelped & ~np.isnan(alone.scores[:, places]).any(1)
    if skewed and controls.sum() >= _FEWEST_CONTROLS:
        gains = terms[0], replace(terms[1], side=0)
        practice = [alone.term(1, -shift[place], controls, place) for place in places]
        controlled = Comparison([gains, practice], PERCENT, permuted=True, limit=100)
        return Hypothesis(arm, "H", controlled, name, "controlled")
    return Hypothesis(arm, "H", Comparison([terms], PERCENT), name, "paired", skewed)


def against_machine(arm: Arm, rival: Rival, shares: Mapping[int, float]) -> Hypothesis:
    """M's score is its mean at each number of intervals, weighted by `shares`."""
    groups = [[arm.together.term(0, 1, arm.together.played)]]
    for intervals, share in sorted(shares.items()):
        machine = arm.machine.get(intervals) or ScoreGrid(np.empty((0, 1)))
        groups.append([machine.term(1, -share, machine.played)])
    return Hypothesis(arm, rival, Comparison(groups, PERCENT))


def _hypotheses(arm: Arm) -> Iterator[Hypothesis]:
    for name, alone in arm.alone.items():
        yield against_alone(arm, name, alone)
    if not arm.alone:
        yield against_alone(arm, None, ScoreGrid(np.full_like(arm.together.scores, np.nan)))
    yield against_machine(arm, "M", {INTERVALS: 1})
    if arm.consulted.keys() - {INTERVALS}:
        yield against_machine(arm, "consulted M", arm.consulted)


def judge(arms: Sequence[Arm], worthwhile: float, draws: int = DRAWS) -> list[HypothesisTest]:
    """Every hypothesis in every arm, as one family for Holm's correction."""
    hypotheses = [one for arm in arms for one in _hypotheses(arm)]
    tests, findings = [one.comparison.bounds(draws) for one in hypotheses], []
    for one, bounds, p in zip(hypotheses, tests, holm_by_direction(tests), strict=True):
        verdict: Verdict = "not enough data"
        if one.rival != "H" and not all(len(t.values) for (t,) in one.comparison.groups[1:]):
            verdict = "M not played"
        elif bounds and p is not None and p < ALPHA:
            verdict = "better" if bounds.value > 0 else "worse"
        elif bounds and bounds.interval(ALPHA)[1] < worthwhile:
            verdict = "no worthwhile gain"
        findings.append(HypothesisTest(one, bounds, p, verdict))
    return findings
