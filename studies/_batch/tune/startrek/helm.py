"""Turning a wish to be somewhere into a course and a warp, past the stars that are known."""

import numpy as np

from tandem.games._kernel.bits import drop_lowest, lowest
from tandem.games._kernel.jit import kernel
from tandem.games._kernel.rng import below, scramble
from tandem.games._startrek.flight import MOVE_ENERGY
from tandem.games._startrek.geometry import AROUND, BLOCKED, CRAWL, STOPPED, aim, aim_at, fly
from tandem.games._startrek.messages import ENGINES, SHIELD_CONTROL
from tandem.games._startrek.state import NAV, SHE
from tandem.studies._batch.tune.startrek.memory import Memory, works

SPARE_ENERGY = 200  # kept out of the shields, in case their control breaks

_CRAWL_STEPS = 2
# Where to arrive in a quadrant, best first: from the middle the Klingons are nearest.
_BERTHS = np.array([27, 36, 29, 34, 19, 44, 24, 31, 3, 59, 9, 14, 49, 54])


@kernel
def order(memory: Memory, verb: int, first: float = 0.0, second: float = 0.0) -> bool:
    memory.verb, memory.first, memory.second = verb, first, second
    return True


@kernel
def _obstacles(memory: Memory) -> int:
    """Klingons will have moved by the time that the ship does."""
    return memory.star_bits | memory.base_bits


@kernel
def _engage(memory: Memory, course: float, steps: int) -> bool:
    needed = steps + MOVE_ENERGY if memory.foes else SPARE_ENERGY
    if memory.energy < needed and memory.shields and works(memory, SHIELD_CONTROL):
        return order(memory, SHE, max(memory.shields // 2, memory.shields - SPARE_ENERGY))
    return order(
        memory, NAV, course, steps / 8 if works(memory, ENGINES) else min(steps / 8, CRAWL)
    )


@kernel
def _within_reach(memory: Memory, steps: int) -> int:
    return steps if works(memory, ENGINES) else min(steps, _CRAWL_STEPS)


@kernel
def head_for(memory: Memory, quadrant: int) -> bool:
    """`quadrant` is next to the ship's."""
    north = 8 * ((memory.quadrant >> 3) - (quadrant >> 3)) + (memory.sector >> 3)
    east = 8 * ((quadrant & 7) - (memory.quadrant & 7)) - (memory.sector & 7)
    for berth in _BERTHS:
        course, steps = aim(north - (berth >> 3), east + (berth & 7))
        steps = _within_reach(memory, steps)
        if fly(memory.sector, course, steps, _obstacles(memory))[0] != BLOCKED:
            return _engage(memory, course, steps)
    return sidestep(memory)


@kernel
def come_alongside(memory: Memory) -> bool:
    """To the nearest sector next to the base that can be reached in a straight line."""
    best_course, fewest = 0.0, 8
    berths = AROUND[lowest(memory.base_bits)] & ~(1 << memory.sector)
    while berths:
        course, steps = aim_at(memory.sector, lowest(berths))
        if steps < fewest and fly(memory.sector, course, steps, _obstacles(memory))[0] == STOPPED:
            best_course, fewest = course, steps
        berths = drop_lowest(berths)
    if fewest == 8:
        return sidestep(memory)
    return _engage(memory, best_course, _within_reach(memory, fewest))


@kernel
def sidestep(memory: Memory) -> bool:
    """A short move inside the quadrant, in a direction that follows no pattern."""
    first = below(scramble(memory.moves), 8)
    for attempt in range(16):
        course, steps = 1.0 + (first + 3 * attempt) % 8, 2 - attempt // 8
        if fly(memory.sector, course, steps, _obstacles(memory))[0] == STOPPED:
            return _engage(memory, course, steps)
    return False
