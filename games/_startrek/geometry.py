"""Courses and paths. The rules use these, and so may a player: they hide nothing."""

import math

import numpy as np

from tandem.games._kernel.jit import kernel
from tandem.games._startrek.state import NOWHERE

SLACK = 1e-9  # added before a floor, so that three steps of a third make a whole sector
CRAWL = 0.2  # the warp of broken engines
STOPPED, BLOCKED, LEFT = range(3)

# Course 1 is east, 3 north, 5 west and 7 south. Between them the steps lie on a square.
_DOWN = np.array([0.0, -1, -1, -1, 0, 1, 1, 1, 0, -1])
_RIGHT = np.array([1.0, 1, 0, -1, -1, -1, 0, 1, 1, 1])


@kernel
def heading(course: float) -> tuple[float, float]:
    """One step's rows and columns, for a course from 1 to 9."""
    at = int(course) - 1
    part = course - 1 - at
    return (
        _DOWN[at] + part * (_DOWN[at + 1] - _DOWN[at]),
        _RIGHT[at] + part * (_RIGHT[at + 1] - _RIGHT[at]),
    )


@kernel
def aim(north: int, east: int) -> tuple[float, int]:
    """The course to a point, and the steps that it takes."""
    steps = max(abs(north), abs(east))
    if steps == 0:
        return 1.0, 0
    if east == steps and north >= 0:
        return 1 + north / steps, steps
    if north == steps:
        return 3 - east / steps, steps
    if east == -steps:
        return 5 - north / steps, steps
    if north == -steps:
        return 7 + east / steps, steps
    return 9 + north / steps, steps


@kernel
def aim_at(start: int, goal: int) -> tuple[float, int]:
    return aim((start >> 3) - (goal >> 3), (goal & 7) - (start & 7))


@kernel
def distance(a: int, b: int) -> float:
    rows, columns = (a >> 3) - (b >> 3), (a & 7) - (b & 7)
    return math.sqrt(rows * rows + columns * columns)


@kernel
def blocks_apart(a: int, b: int) -> int:
    return abs((a >> 3) - (b >> 3)) + abs((a & 7) - (b & 7))


@kernel
def place_at(row: int, column: int) -> int:
    return 8 * row + column if 0 <= row < 8 and 0 <= column < 8 else NOWHERE


@kernel
def along(start: int, down: float, right: float, steps: float, rounding: float) -> int:
    """The sector after so many steps. A ship truncates its position; a torpedo adds 0.5 first."""
    row = math.floor((start >> 3) + steps * down + rounding + SLACK)
    return place_at(row, math.floor((start & 7) + steps * right + rounding + SLACK))


@kernel
def fly(start: int, course: float, steps: int, obstacles: int) -> tuple[int, int, int]:
    """How a flight ends, its last sector in this quadrant, and the sector that blocked it."""
    down, right = heading(course)
    last = start
    for step in range(1, steps + 1):
        sector = along(start, down, right, step, 0.0)
        if sector == NOWHERE:
            return LEFT, last, NOWHERE
        if obstacles >> sector & 1:
            return BLOCKED, last, sector
        last = sector
    return STOPPED, last, NOWHERE


@kernel
def jump(quadrant: int, sector: int, course: float, steps: int) -> tuple[int, int, bool]:
    """Where a flight ends that leaves its quadrant, and whether the galaxy's edge stopped it."""
    down, right = heading(course)
    free_row = math.floor(8 * (quadrant >> 3) + (sector >> 3) + steps * down + SLACK)
    free_column = math.floor(8 * (quadrant & 7) + (sector & 7) + steps * right + SLACK)
    row, column = min(max(free_row, 0), 63), min(max(free_column, 0), 63)
    at_edge = row != free_row or column != free_column
    return 8 * (row >> 3) + (column >> 3), 8 * (row & 7) + (column & 7), at_edge


@kernel
def first_in_line(start: int, course: float, objects: int) -> int:
    """The sector in which a torpedo finds something, or NOWHERE."""
    down, right = heading(course)
    for step in range(1, 8):
        sector = along(start, down, right, step, 0.5)
        if sector == NOWHERE or objects >> sector & 1:
            return sector
    return NOWHERE


@kernel
def steps_at(warp: float) -> int:
    return int(8 * warp + 0.5)


@kernel
def local_stardates(warp: float) -> float:
    return 1.0 if warp >= 1 else int(10 * warp + SLACK) / 10


# For each place, the square of nine that it is the middle of.
AROUND = np.array(
    [sum(1 << b for b in range(64) if distance(a, b) < 1.5) for a in range(64)], np.uint64
).view(np.int64)
