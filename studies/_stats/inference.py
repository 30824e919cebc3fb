"""Means and differences with their 95% intervals, over units that are independent.

Where every unit has the same value, Student's t would claim certainty. The exact bound of Clopper
and Pearson is used instead: it limits the share of the population that could differ unseen, and
that share could lie at either end of the scale.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

ALPHA = 0.05
FEWEST_TO_TEST = 3
_SAME = 1e-9  # values that differ by less are one value, rounded two ways
_SMALLEST_P = 1e-12

Array = NDArray[np.float64]
Values = Sequence[float] | Array


class Scale(NamedTuple):
    """The least and the most that a value can be."""

    low: float
    high: float

    @property
    def differences(self) -> "Scale":
        return Scale(self.low - self.high, self.high - self.low)


PERCENT = Scale(0, 100)


@dataclass(frozen=True)
class Mean:
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None
    method: Literal["t", "exact", "normal"] | None = None  # None without an interval


@dataclass(frozen=True)
class Difference:
    paired: bool
    n: tuple[int, int]
    means: tuple[float | None, float | None]
    value: float | None = None  # the first mean less the second
    low: float | None = None
    high: float | None = None
    p: float | None = None  # two-sided; None if there were too few to test
    exact: bool = False
    standardised: float | None = None


class _Sample:
    def __init__(self, values: Values, scale: Scale, least_variance: float = 0.0) -> None:
        array = np.asarray(values, float)
        self.n, self.mean, self.scale = len(array), float(array.mean()), scale
        self.constant = bool(np.ptp(array) < _SAME)
        self.variance = 0.0 if self.constant else float(array.var(ddof=1))
        self.error = math.sqrt(max(self.variance, least_variance) / self.n)

    def reach(self, alpha: float) -> tuple[float, float]:
        """How far the interval goes below the mean, and how far above."""
        if self.constant:
            unseen = 1 - (alpha / 2) ** (1 / self.n)
            return unseen * (self.mean - self.scale.low), unseen * (self.scale.high - self.mean)
        half = _t(self.n - 1, alpha) * self.error
        return half, half


def _t(freedom: float, alpha: float) -> float:
    return -float(special.stdtrit(freedom, alpha / 2))


def _average(values: Values) -> float | None:
    return float(np.mean(values)) if len(values) else None


def mean(values: Values, scale: Scale, normal: bool = False) -> Mean:
    """`normal` takes 1.96 standard errors instead of Student's t, as the paper did."""
    if len(values) < 2:
        return Mean(len(values), _average(values))
    sample = _Sample(values, scale)
    down, up = sample.reach(ALPHA)
    method: Literal["t", "exact", "normal"] = "exact" if sample.constant else "t"
    if normal and not sample.constant:
        down = up = -float(special.ndtri(ALPHA / 2)) * sample.error
        method = "normal"
    return Mean(sample.n, sample.mean, sample.mean - down, sample.mean + up, method)


def paired(first: Values, second: Values, scale: Scale) -> Difference:
    """The paired t-test, standardised by the spread of the differences."""
    n, means = (len(first), len(second)), (_average(first), _average(second))
    if len(first) < FEWEST_TO_TEST:
        return _untested(True, n, means)
    sample = _Sample(np.subtract(first, second), scale.differences)
    if sample.constant:
        return Difference(True, n, means, *_by_bounds(sample.mean, sample.reach), exact=True)
    result = _by_t(sample.mean, sample.error, sample.n - 1)
    return Difference(
        True, n, means, *result, False, _g(sample.mean, sample.variance, sample.n - 1)
    )


def independent(
    first: Values, second: Values, scale: Scale, least_variances: tuple[float, float] = (0, 0)
) -> Difference:
    """Welch's test, standardised by the pooled spread.

    If a side is constant, the two sides' intervals are squared and added, after Newcombe.
    """
    n, means = (len(first), len(second)), (_average(first), _average(second))
    if min(n) < FEWEST_TO_TEST:
        return _untested(False, n, means)
    a, b = _Sample(first, scale, least_variances[0]), _Sample(second, scale, least_variances[1])
    value, freedom = a.mean - b.mean, a.n + b.n - 2
    size = _g(value, ((a.n - 1) * a.variance + (b.n - 1) * b.variance) / freedom, freedom)

    def reach(alpha: float) -> tuple[float, float]:
        (a_down, a_up), (b_down, b_up) = a.reach(alpha), b.reach(alpha)
        return math.hypot(a_down, b_up), math.hypot(a_up, b_down)

    if a.constant or b.constant:
        return Difference(False, n, means, *_by_bounds(value, reach), True, size)
    error = math.hypot(a.error, b.error)
    welch = error**4 / (a.error**4 / (a.n - 1) + b.error**4 / (b.n - 1))
    return Difference(False, n, means, *_by_t(value, error, welch), False, size)


def _untested(pairs: bool, n: tuple[int, int], means: tuple[float | None, ...]) -> Difference:
    first, second = means
    value = None if first is None or second is None else first - second
    return Difference(pairs, n, (first, second), value)


def _by_t(value: float, error: float, freedom: float) -> tuple[float, float, float, float]:
    half = _t(freedom, ALPHA) * error
    return value, value - half, value + half, 2 * float(special.stdtr(freedom, -abs(value) / error))


def _by_bounds(
    value: float, reach: Callable[[float], tuple[float, float]]
) -> tuple[float, float, float, float]:
    """The p-value is the level at which the interval just touches zero."""

    def clearance(log_alpha: float) -> float:
        return abs(value) - reach(math.exp(log_alpha))[value < 0]

    if clearance(0) <= _SAME:
        p = 1.0
    elif clearance(math.log(_SMALLEST_P)) >= 0:
        p = _SMALLEST_P
    else:
        p = math.exp(optimize.brentq(clearance, math.log(_SMALLEST_P), 0, xtol=1e-8))
    down, up = reach(ALPHA)
    return value, value - down, value + up, p


def _g(value: float, variance: float, freedom: int) -> float | None:
    """Hedges's g: Cohen's d without its bias in small samples."""
    return value / math.sqrt(variance) * (1 - 3 / (4 * freedom - 1)) if variance else None


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Holm's adjusted p-values. A test that could not be made is no member of the family."""
    made = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    adjusted: list[float | None] = [None] * len(ps)
    highest = 0.0
    for place, (p, index) in enumerate(made):
        adjusted[index] = highest = min(max(highest, p * (len(made) - place)), 1.0)
    return adjusted
