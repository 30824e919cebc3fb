"""The random subsets and regroupings behind every test.

They are the same in every run, so a figure never wobbles. They come from the stream that R gives
after `set.seed(1)`, so `resources/package/analysis.R` arrives at the same figures.
"""

import functools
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

    def sums(self, values: Array) -> Array:
        padded = np.zeros(-(-len(values) // 8) * 8)
        padded[: len(values)] = values
        sums = np.zeros(self.packed.shape[1])
        for by_byte, row in zip(padded.reshape(-1, 8) @ _BITS, self.packed, strict=False):
            sums += by_byte.take(row)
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


@functools.lru_cache(32)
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
