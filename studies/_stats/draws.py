"""The random subsets and regroupings behind every test.

They are the same in every run, so a figure never wobbles. They come from the stream that R gives
after `set.seed(1)`, so `resources/package/analysis.R` arrives at the same figures.
"""

import functools
import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0).astype(float)  # 8 by 256
_DRAWS_AT_ONCE = 500


@dataclass(frozen=True)
class Subsets:
    """One subset of the units for each draw. That of the first draw is empty."""

    packed: NDArray[np.uint8]  # a bit for each unit, down the rows; a column for each draw

    @functools.cached_property
    def _before(self) -> NDArray[np.int32]:
        """How many units of each subset are in the rows above each row."""
        totals = np.zeros((len(self.packed) + 1, self.packed.shape[1]), np.int32)
        np.cumsum(np.bitwise_count(self.packed), 0, out=totals[1:])
        return totals

    def sums(self, values: Array) -> Array:
        """Scores are mostly tied, so rows whose units all have one value are taken together."""
        eights = np.zeros((-(-len(values) // 8), 8))
        eights.flat[: len(values)] = values
        shared = np.where(np.ptp(eights, 1) == 0, eights[:, 0], np.nan).tolist()
        sums, row = np.zeros(self.packed.shape[1]), 0
        for value, run in itertools.groupby(shared):  # no NaN equals another
            first, row = row, row + len(list(run))
            if math.isnan(value):
                sums += (eights[first] @ _BITS).take(self.packed[first].astype(np.intp))
            elif value:
                sums += value * (self._before[row] - self._before[first])
        return sums


def _stream() -> np.random.MT19937:
    """R fills the twister's state from a congruential generator, after 51 steps of it."""
    words = [1]
    for _ in range(51 + 624):
        words.append((69069 * words[-1] + 1) % 2**32)
    stream = np.random.MT19937()
    key = np.array(words[-624:], np.uint32)
    stream.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": 624}}
    return stream


@functools.lru_cache(16)
def _coins(rows: int, draws: int) -> Subsets:
    stream = _stream()
    packed = np.stack(
        [np.packbits(stream.random_raw((8, draws)) < 2**31, 0)[0] for _ in range(rows)]
    )
    packed[:, 0] = 0
    return Subsets(packed)


@functools.lru_cache(128)
def coin_subsets(units: int, draws: int) -> tuple[Subsets, Array]:
    """Each unit is in or out by a coin. Also the size of each subset."""
    subsets = _coins(2 ** (units // 8).bit_length(), draws)  # fewer units use its first rows
    return subsets, subsets.sums(np.ones(units))


@functools.lru_cache(8)
def exchanges(sizes: tuple[tuple[int, int], ...], draws: int) -> list[tuple[Subsets, Array]]:
    """For each pair of groups, those who change sides by lot, and how many pairs do."""
    stream, strata = _stream(), []
    for first, second in sizes:
        parts = []
        for start in range(0, draws, _DRAWS_AT_ONCE):
            lots = stream.random_raw((min(_DRAWS_AT_ONCE, draws - start), first + second))
            lots = lots * np.uint64(first + second) + np.arange(first + second, dtype=np.uint64)
            in_first = lots <= np.partition(lots, first - 1)[:, [first - 1]]
            parts.append(np.packbits(in_first != (np.arange(first + second) < first), 1))
        packed = np.ascontiguousarray(np.concatenate(parts).T)
        packed[:, 0] = 0
        strata.append((Subsets(packed), Subsets(packed).sums(np.ones(first))))
    return strata
