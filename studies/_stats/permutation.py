"""Permutation tests of means, inverted into bounds at every level of confidence.

Each draw rearranges the data, and gives the one true mean at which that arrangement would look as
extreme as the real one. Sorted, these are the bounds (Hartigan, 1969; Pitman, 1937). Each rises
with every value, so better results never give weaker evidence.

Ties would make such bounds too sure. So they reach at least as far as Clopper and Pearson's, for
a share of the population that differs unseen by one `grain`. A draw that rearranges nothing says
nothing, and there that share is put at the end of the scale.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from tandem.studies._stats.draws import Array, coin_subsets, exchanges

DRAWS = 10_000
_SAME = 1e-9  # values that differ by less are one value, rounded two ways


@dataclass(frozen=True)
class Units:
    """A value from each of some independent units."""

    values: Array  # ascending
    low: float
    high: float
    grain: float
    is_share: bool = False  # each value is a share of tries, one of which is the grain

    @functools.cached_property
    def mean(self) -> float:
        return float(self.values.mean())

    def reach(self, draws: int) -> tuple[Array, Array]:
        """The least that its bounds lie below the mean, and above."""
        unseen = _unseen(len(self.values), draws)
        down, up = self.mean - self.low, self.high - self.mean
        return unseen * min(self.grain, max(down, 0)), unseen * min(self.grain, max(up, 0))

    def extremes(self, draws: int, count: int) -> tuple[Array, Array]:
        """The first so many bounds that hold for any distribution."""
        unseen, least, most = _unseen(len(self.values), draws)[:count], *self.values[[0, -1]]
        return least - unseen * (least - self.low), most + unseen * (self.high - most)


@functools.lru_cache(128)
def _unseen(units: int, draws: int) -> Array:
    return np.asarray(1 - (np.arange(1, draws + 1) / draws) ** (1 / units), float)


@dataclass(frozen=True)
class ConfidenceBounds:
    """At place k from 1, each bound is wrong with a chance of k in their number."""

    value: float
    lows: Array
    highs: Array

    def interval(self, alpha: float) -> tuple[float, float]:
        place = math.ceil(alpha / 2 * len(self.lows) - _SAME) - 1
        return min(float(self.lows[place]), self.value), max(float(self.highs[place]), self.value)

    def p_above(self, null: float = 0) -> float:
        """One-sided: it is small if the true value is above `null`."""
        return max(int(np.count_nonzero(self.lows <= null + _SAME)), 1) / len(self.lows)

    def p_below(self, null: float = 0) -> float:
        return max(int(np.count_nonzero(self.highs >= null - _SAME)), 1) / len(self.highs)

    @property
    def p(self) -> float:
        return min(2 * self.p_above(), 2 * self.p_below(), 1.0)

    def p_within(self, margin: float) -> float:
        """Schuirmann's two one-sided tests of equivalence."""
        return max(self.p_above(-margin), self.p_below(margin))


def one_sample(units: Units, draws: int) -> ConfidenceBounds:
    """The sign-flipping test. It assumes symmetry, so a share also gets Wilson's bounds."""
    subsets, sizes = coin_subsets(len(units.values), draws)
    bounds = _bounds([units], subsets.sums(units.values), sizes)
    if not units.is_share:
        return bounds
    width = units.high - units.low
    share = min(max((units.mean - units.low) / width, 0), 1)
    pull = _z_squared(draws) * (units.grain / width / len(units.values))
    centre, half = share + pull / 2, np.sqrt(pull * (share * (1 - share) + pull / 4))
    lows, highs = (units.low + width * end / (1 + pull) for end in (centre - half, centre + half))
    return ConfidenceBounds(
        bounds.value, np.minimum(bounds.lows, lows), np.maximum(bounds.highs, highs)
    )


@functools.cache
def _z_squared(draws: int) -> Array:
    return np.asarray(special.ndtri(np.minimum(np.arange(1, draws + 1) / draws, 0.5)) ** 2, float)


def two_samples(strata: Sequence[tuple[Units, Units]], draws: int) -> ConfidenceBounds:
    """For the sum of all the means. The second of each pair is negated, so that it is taken off."""
    sizes = tuple((len(a.values), len(b.values)) for a, b in strata)
    sums, counts = np.zeros(draws), np.zeros(draws)
    for (a, b), (changed, pairs) in zip(strata, exchanges(sizes, draws), strict=True):
        weight = 1 / len(a.values) + 1 / len(b.values)
        sums += weight * changed.sums(np.concatenate([a.values, b.values]))
        counts += weight * pairs
    return _bounds([units for pair in strata for units in pair], len(strata) * sums, counts)


def _bounds(samples: Sequence[Units], sums: Array, sizes: Array) -> ConfidenceBounds:
    draws, moved = len(sizes), sizes > 0
    critical = np.sort(sums[moved] / sizes[moved])
    lowest, highest = np.sum([one.extremes(draws, draws - len(critical)) for one in samples], 0)
    value, (down, up) = sum(one.mean for one in samples), _added([s.reach(draws) for s in samples])
    return ConfidenceBounds(
        value,
        np.minimum(np.concatenate([lowest, critical]), value - down),
        np.maximum(np.concatenate([highest, critical[::-1]]), value + up),
    )


def sum_of(parts: Sequence[ConfidenceBounds]) -> ConfidenceBounds:
    """Of independent means that need not be alike in spread: Newcombe's square-and-add."""
    value = sum(one.value for one in parts)
    down, up = _added([(one.value - one.lows, one.highs - one.value) for one in parts])
    return ConfidenceBounds(value, value - down, value + up)


def _added(reaches: Sequence[tuple[Array, Array]]) -> Sequence[Array]:
    if len(reaches) == 1:
        return reaches[0]
    return [
        np.sqrt(sum(np.maximum(one, 0) ** 2 for one in side)) for side in zip(*reaches, strict=True)
    ]
