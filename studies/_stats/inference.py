"""Means and differences with their 95% intervals, over units that are independent."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from tandem.studies._stats.draws import Array
from tandem.studies._stats.permutation import (
    DRAWS,
    ConfidenceBounds,
    Units,
    one_sample,
    sum_of,
    two_samples,
)
from tandem.studies._stats.scales import Scale

ALPHA = 0.05

Values = Sequence[float] | Array


@dataclass(frozen=True)
class Mean:
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    method: Literal["permutation", "normal"] | None = None  # None without an interval


@dataclass(frozen=True)
class Difference:
    paired: bool
    n: tuple[int, int]
    means: tuple[float | None, float | None]
    value: float | None = None  # the first mean less the second
    low: float | None = None
    high: float | None = None
    p: float | None = None  # two-sided; None if a group has nobody in it
    exact: bool = False  # it is one permutation test, and not a sum of several
    standardised: float | None = None


@dataclass(frozen=True)
class Term:
    """A weighted part of each unit's value: the mean of some of its observations."""

    side: int  # 0 if it is part of the first mean, and 1 if of the one that is taken off
    weight: float
    values: Array
    counts: Array  # of each unit's observations
    # For a package: each unit's name, and those of its observations.
    sources: Sequence[tuple[str, Sequence[str]]] = ()


Terms = Sequence[Term]  # of one group of units


@dataclass(frozen=True)
class Comparison:
    """The sum of every term's weighted mean."""

    groups: Sequence[Terms]
    scale: Scale  # of an observation
    permuted: bool = False  # whether the groups come in pairs whose units could change places
    limit: float = math.inf  # of the size of the true value

    def units(self, terms: Terms) -> Units:
        ends = [sorted(term.weight * end for end in self.scale[:2]) for term in terms]
        grain = sum(abs(term.weight) * float(np.mean(1 / term.counts)) for term in terms)
        return Units(
            np.sort(np.sum([term.weight * term.values for term in terms], 0)),
            sum(low for low, _ in ends),
            sum(high for _, high in ends),
            grain * self.scale.step,
            len(terms) == 1 and self.scale.step == self.scale.high - self.scale.low,
        )

    def bounds(self, draws: int = DRAWS) -> ConfidenceBounds | None:
        if not (self.groups and all(len(terms[0].values) for terms in self.groups)):
            return None
        return bounds_of(list(map(self.units, self.groups)), self.permuted, draws)

    def difference(self, bounds: ConfidenceBounds | None) -> Difference:
        """`bounds` are its own."""
        pairs, (first, second) = len(self.groups) == 1, map(self._side, (0, 1))
        n, means = (first[0], second[0]), (first[1], None if second[1] is None else 0 - second[1])
        if bounds is None:
            return Difference(pairs, n, means)
        figures = np.clip([bounds.value, *bounds.interval(ALPHA)], -self.limit, self.limit)
        value, low, high = map(float, figures)
        exact = pairs or self.permuted
        return Difference(pairs, n, means, value, low, high, bounds.p, exact, self._g(bounds.value))

    def _side(self, side: int) -> tuple[int, float | None]:
        groups = [own for terms in self.groups if (own := [t for t in terms if t.side == side])]
        sizes = [len(terms[0].values) for terms in groups]
        if not (sizes and all(sizes)):
            return sum(sizes), None
        return sum(sizes), sum(t.weight * float(t.values.mean()) for own in groups for t in own)

    def _g(self, value: float) -> float | None:
        """Hedges's g: Cohen's d without its bias in small samples."""
        samples = [self.units(terms).values for terms in self.groups]
        freedom = sum(len(values) - 1 for values in samples)
        squares = sum(len(values) * float(values.var()) for values in samples)
        if len(samples) > 2 or freedom < 2 or squares < 1e-12:
            return None
        return value / math.sqrt(squares / freedom) * (1 - 3 / (4 * freedom - 1))


def bounds_of(groups: Sequence[Units], permuted: bool, draws: int) -> ConfidenceBounds:
    """For the sum of the groups' means."""
    if permuted:
        return two_samples(list(zip(groups[::2], groups[1::2], strict=True)), draws)
    parts = [one_sample(units, draws) for units in groups]
    return sum_of(parts) if parts[1:] else parts[0]


def term(side: int, observations: Sequence[Values], weight: float | None = None) -> Term:
    """From each unit's observations. By default the second side is taken off the first."""
    return Term(
        side,
        1 - 2 * side if weight is None else weight,
        np.array([math.fsum(own) / len(own) for own in observations], float),
        np.array([len(own) for own in observations], float),
    )


def mean(observations: Sequence[Values], scale: Scale) -> Mean:
    """Of the units' own means. A unit without observations is left out."""
    own = term(0, [theirs for theirs in observations if len(theirs)])
    bounds = Comparison([[own]], scale).bounds()
    if bounds is None or len(own.values) < 2:
        return Mean(len(own.values), bounds.value if bounds else None)
    return Mean(len(own.values), bounds.value, *bounds.interval(ALPHA), "permutation")


def normal_mean(values: Values, scale: Scale) -> Mean:
    """With 1.96 standard errors, as the paper has it, unless that would be no interval at all."""
    if len(set(values)) < 2:
        return mean([[value] for value in values], scale)
    centre, error = float(np.mean(values)), float(np.std(values, ddof=1)) / math.sqrt(len(values))
    half = NormalDist().inv_cdf(1 - ALPHA / 2) * error
    return Mean(len(values), centre, centre - half, centre + half, "normal")


def paired(first: Sequence[Values], second: Sequence[Values], scale: Scale) -> Difference:
    comparison = Comparison([[term(0, first), term(1, second)]], scale)
    return comparison.difference(comparison.bounds())


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Holm's adjusted p-values. A test that could not be made is no member of the family."""
    made = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    adjusted: list[float | None] = [None] * len(ps)
    highest = 0.0
    for place, (p, index) in enumerate(made):
        adjusted[index] = highest = min(max(highest, p * (len(made) - place)), 1.0)
    return adjusted


def holm_by_direction(tests: Sequence[ConfidenceBounds | None]) -> list[float | None]:
    """Holm's correction of the gains at half the level, and of the losses at the other half.

    Otherwise a clear loss in one test would help a gain in another, and a better result could
    take that help away.
    """
    above = holm([one.p_above() if one else None for one in tests])
    below = holm([one.p_below() if one else None for one in tests])
    return [
        None if up is None or down is None else min(2 * up, 2 * down, 1.0)
        for up, down in zip(above, below, strict=True)
    ]
