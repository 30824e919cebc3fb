"""Seeded ground: hills, walls, low steps, and areas that are sealed off."""

import random
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tandem.games._crafting.interface import CLIMB, Location

SEAL = 5  # the side of a sealed area, with its wall
_WALL = 3
_ATTEMPTS = 200

Heights = NDArray[np.int64]


@dataclass(frozen=True)
class Terrain:
    heights: tuple[tuple[int, ...], ...]
    start: Location
    open_places: list[Location]  # that can be reached from the start
    sealed: list[list[Location]]


def make_terrain(
    size: Location, hills: int, walls: int, seals: int, chance: random.Random
) -> Terrain:
    """For each wall there is also a step. At least half of the ground can be reached."""
    width, depth = size
    start, (y, x) = (width // 2, depth // 2), np.indices((depth, width))
    for attempt in range(_ATTEMPTS):
        heights = np.zeros((depth, width), np.int64)
        for _ in range(hills):
            away = np.hypot(x - chance.randrange(width), y - chance.randrange(depth))
            hill = chance.randint(2, 5) - away // chance.choice((1, 2, 2))
            heights = np.maximum(heights, hill.astype(np.int64))
        # Crowded ground gets fewer walls each time, until it is open enough.
        for rise in (1, _WALL) * (walls * (_ATTEMPTS - 1 - attempt) // (_ATTEMPTS - 1)):
            left, top, length = (
                chance.randrange(width),
                chance.randrange(depth),
                chance.randint(4, 10),
            )
            across, down = chance.choice(((length, 1), (1, length)))
            heights[top : top + down, left : left + across] += rise
        sealed = [_seal(heights, corner) for corner in _corners(size, seals, start, chance)]
        places = _reachable(heights, start)
        if 2 * len(places) >= width * depth:
            break
    return Terrain(tuple(map(tuple, heights.tolist())), start, places, sealed)


def most_seals(size: Location) -> int:
    return min(len(_plots(size, (size[0] // 2, size[1] // 2))), size[0] * size[1] // 100)


def _plots(size: Location, start: Location) -> list[Location]:
    """The corners of squares that touch neither each other nor the start."""
    xs, ys = (range(0, side - SEAL + 1, SEAL + 1) for side in size)
    return [
        (x, y)
        for x in xs
        for y in ys
        if not (0 <= start[0] - x < SEAL and 0 <= start[1] - y < SEAL)
    ]


def _corners(size: Location, count: int, start: Location, chance: random.Random) -> list[Location]:
    return chance.sample(_plots(size, start), count)


def _seal(heights: Heights, corner: Location) -> list[Location]:
    left, top = corner
    heights[top : top + SEAL, left : left + SEAL] = heights.max() + _WALL
    heights[top + 1 : top + SEAL - 1, left + 1 : left + SEAL - 1] = 0
    return [(left + x, top + y) for x in range(1, SEAL - 1) for y in range(1, SEAL - 1)]


def _reachable(heights: Heights, start: Location) -> list[Location]:
    index = np.arange(heights.size).reshape(heights.shape)
    east, south = (np.abs(np.diff(heights, axis=axis)) <= CLIMB for axis in (1, 0))
    one = np.concatenate([index[:, :-1][east], index[:-1][south]])
    other = np.concatenate([index[:, 1:][east], index[1:][south]])
    links = coo_array((np.ones(len(one)), (one, other)), shape=(heights.size, heights.size))
    regions = connected_components(links, directed=False)[1].reshape(heights.shape)
    ys, xs = np.nonzero(regions == regions[start[1], start[0]])
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
