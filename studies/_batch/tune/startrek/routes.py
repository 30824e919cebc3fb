"""Choosing the next quadrant. Distances here are rows plus columns."""

from tandem.games._kernel.bits import count, drop_lowest, lowest, shift_down, word
from tandem.games._kernel.jit import kernel
from tandem.games._startrek.geometry import AROUND, blocks_apart
from tandem.games._startrek.messages import LONG_SCAN
from tandem.games._startrek.state import NOWHERE
from tandem.studies._batch.tune.startrek.memory import Memory, works

FAR = 14  # from corner to corner
_RIM = word(0xFF818181818181FF)
_WEST, _EAST = 0x0101010101010101, word(0x8080808080808080)
_WITH_BIT = tuple(word(sum(1 << p for p in range(64) if p >> bit & 1)) for bit in range(6))


@kernel
def nearest(start: int, places: int) -> tuple[int, int]:
    """One of them and its distance, or NOWHERE and FAR."""
    best, least = NOWHERE, FAR + 1
    while places:
        if blocks_apart(start, lowest(places)) < least:
            best, least = lowest(places), blocks_apart(start, lowest(places))
        places = drop_lowest(places)
    return best, min(least, FAR)


@kernel
def unsearched(memory: Memory) -> int:
    """The quadrants that may hold Klingons that have not been found."""
    known, places = 0, memory.hostile
    while places:
        known += memory.klingons[lowest(places)]
        places = drop_lowest(places)
    return ~memory.charted if known < memory.klingons_left else 0


@kernel
def _middle(places: int) -> tuple[float, float]:
    """Their mean row and column. A place's low three bits are its column, the others its row."""
    rows = columns = 0
    for bit in range(3):
        columns += count(places & _WITH_BIT[bit]) << bit
        rows += count(places & _WITH_BIT[3 + bit]) << bit
    return rows / count(places), columns / count(places)


@kernel
def _remoteness(quadrant: int, middle: tuple[float, float]) -> float:
    return abs((quadrant >> 3) - middle[0]) + abs((quadrant & 7) - middle[1])


@kernel
def next_prey(memory: Memory, outlying: float) -> int:
    """The nearest known Klingons. Those far from the remaining work count as nearer."""
    best, least = NOWHERE, 0.0
    places = memory.hostile & ~(1 << memory.quadrant)
    if not places:
        return NOWHERE
    middle = _middle(places | unsearched(memory))
    while places:
        quadrant = lowest(places)
        cost = blocks_apart(memory.quadrant, quadrant) - outlying * _remoteness(quadrant, middle)
        if best == NOWHERE or cost < least:
            best, least = quadrant, cost
        places = drop_lowest(places)
    return best


@kernel
def _revealed(memory: Memory, quadrant: int, unknown: int, rim: float) -> float:
    seen = unknown & (AROUND[quadrant] if works(memory, LONG_SCAN) else 1 << quadrant)
    return count(seen) + rim * count(seen & _RIM)


@kernel
def next_lookout(memory: Memory, unknown: int, rim: float, tidiness: float) -> int:
    """The quadrant that reveals the most for the way there, with a bonus for remote ones."""
    if not unknown:
        return NOWHERE
    best, most, middle = NOWHERE, 0.0, _middle(unknown | memory.hostile)
    wide = unknown | (unknown & ~_EAST) << 1 | shift_down(unknown & ~_WEST, 1)
    places = (wide | wide << 8 | shift_down(wide, 8)) & ~(1 << memory.quadrant)
    while places:
        quadrant = lowest(places)
        value = _revealed(memory, quadrant, unknown, rim)
        if value:
            value = (value + tidiness * _remoteness(quadrant, middle) ** 2) / blocks_apart(
                memory.quadrant, quadrant
            ) ** 2
            if value > most:
                best, most = quadrant, value
        places = drop_lowest(places)
    return best


@kernel
def step_towards(memory: Memory, goal: int, rim: float, seeking_battle: bool) -> int:
    """Of the two neighbours that lead there, the one that gets more done on the way."""
    here = memory.quadrant
    rows, columns = (goal >> 3) - (here >> 3), (goal & 7) - (here & 7)
    by_row, by_column = here + (8 if rows > 0 else -8), here + (1 if columns > 0 else -1)
    if rows == 0 or columns == 0:
        return by_row if rows else by_column
    unknown, battle = unsearched(memory), 100 if seeking_battle else -100
    margin = _revealed(memory, by_row, unknown, rim) - _revealed(memory, by_column, unknown, rim)
    margin += battle * ((memory.hostile >> by_row & 1) - (memory.hostile >> by_column & 1))
    return by_row if margin > 0 else by_column
