"""What the player has seen, and what it has worked out from its own commands."""

from typing import Annotated

from tandem.games._kernel.bits import count
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.record import Floats
from tandem.games._startrek.combat import TORPEDO_ENERGY
from tandem.games._startrek.flight import MOVE_ENERGY
from tandem.games._startrek.geometry import (
    LEFT,
    aim_at,
    along,
    blocks_apart,
    fly,
    heading,
    jump,
    local_stardates,
    steps_at,
)
from tandem.games._startrek.messages import ENGINES, LAST_QUESTION, OUTSIDE, Say
from tandem.games._startrek.state import (
    FULL_ENERGY,
    FULL_TORPEDOES,
    NAV,
    NOWHERE,
    PHA,
    TOR,
    MessageLog,
)

NOTHING = -1  # in place of a verb


class Memory:
    by_distance: bool
    deadline: int
    stardate: float
    klingons_left: int
    base_count: int
    # The chart.
    charted: int
    hostile: int  # the quadrants that are known to hold Klingons
    klingons: Annotated[Ints, 64]
    bases: int
    # The ship. With broken sensors all of this is dead reckoning.
    quadrant: int
    sector: int
    energy: int  # free
    shields: int
    torpedoes: int
    docked: bool
    broken: int  # a bit for each device that refused, and of which no better news has come
    offered: bool  # a repair
    # This quadrant.
    foes: int  # how many
    foe_bits: int  # where, as far as is known
    base_bits: int
    star_bits: int
    weakened: bool  # the Klingons here have fired
    # The last command.
    verb: int
    first: float
    second: float
    decision: int
    disabled: int
    moves: int
    inputs: Annotated[Floats, 17]  # one for each in the vocabulary


@kernel
def forget(memory: Memory, by_distance: bool) -> None:
    """Before a game. A new ship is known to be fully supplied."""
    memory.by_distance, memory.verb, memory.docked = by_distance, NOTHING, False
    memory.charted = memory.hostile = memory.bases = memory.broken = 0
    memory.disabled = memory.moves = memory.shields = memory.decision = 0
    memory.energy, memory.torpedoes = int(FULL_ENERGY), FULL_TORPEDOES


@kernel
def observe(memory: Memory, screen: MessageLog) -> None:
    """If the game has refused the last command, its decision is disabled until another works."""
    last, left, row = screen.lines[screen.count - 1, 0], memory.sector, -1
    if last > LAST_QUESTION:
        memory.disabled = 0
        _reckon(memory)
    elif last != Say.WARP_LIMITED:  # which objects only to the speed
        memory.disabled |= 1 << memory.decision
    memory.offered = last == Say.OFFER
    for index in range(screen.count):
        line = screen.lines[index]
        message, a, b, c, d = line[0], line[1], line[2], line[3], line[4]
        if message == Say.MAP:
            memory.sector, memory.foe_bits, memory.base_bits, memory.star_bits = a, b, c, d
            memory.foes = count(b)
            _chart(memory, memory.quadrant, 100 * count(b) + 10 * count(c))
        elif message == Say.POSITION:
            memory.stardate = a / 10
        elif message == Say.SUPPLIES:
            memory.torpedoes, memory.energy, memory.shields, memory.klingons_left = a, b - c, c, d
        elif message == Say.SCAN_ROW:
            _read_scan(memory, row, a, b, c)
            row += 1
        elif message == Say.ENTERING:
            _enter(memory, a)
        elif message == Say.BLOCKED:
            down, right = heading(memory.first)
            obstacle = along(left, down, right, aim_at(left, a)[1] + 1, 0.0)
            memory.sector, memory.star_bits = a, memory.star_bits | 1 << obstacle
        elif message == Say.BRIEFING:
            memory.klingons_left, memory.stardate, memory.deadline, memory.base_count = a, b, c, d
        else:
            _read_event(memory, message, a, b, c)


@kernel
def _reckon(memory: Memory) -> None:
    """What the last command is known to do. The screen corrects it."""
    if memory.verb == NAV:
        steps = steps_at(memory.second)
        how, sector, _ = fly(memory.sector, memory.first, steps, 0)
        if how == LEFT:
            _, sector, _ = jump(memory.quadrant, memory.sector, memory.first, steps)
        memory.sector, memory.docked, memory.foe_bits = sector, False, 0
        memory.energy = max(0, memory.energy - steps - MOVE_ENERGY)
        memory.stardate += local_stardates(memory.second)
        memory.moves += 1
    elif memory.verb == PHA:
        memory.energy -= int(memory.first)
    elif memory.verb == TOR:
        memory.torpedoes, memory.energy = (
            memory.torpedoes - 1,
            max(0, memory.energy - TORPEDO_ENERGY),
        )


@kernel
def _enter(memory: Memory, quadrant: int) -> None:
    if memory.verb == NAV:
        took = blocks_apart(memory.quadrant, quadrant) if memory.by_distance else 1
        memory.stardate += took - local_stardates(memory.second)
    memory.quadrant, memory.weakened = quadrant, False
    memory.foes = memory.foe_bits = memory.base_bits = memory.star_bits = 0


@kernel
def _chart(memory: Memory, quadrant: int, code: int) -> None:
    bit = 1 << quadrant
    memory.charted |= bit
    memory.klingons[quadrant] = code // 100
    memory.hostile = memory.hostile | bit if code >= 100 else memory.hostile & ~bit
    memory.bases = memory.bases | bit if code // 10 % 10 else memory.bases & ~bit


@kernel
def _read_scan(memory: Memory, row: int, west: int, middle: int, east: int) -> None:
    for column, code in ((-1, west), (0, middle), (1, east)):
        if code != OUTSIDE:
            _chart(memory, memory.quadrant + 8 * row + column, code)
    if row == 0:
        memory.foes = middle // 100


@kernel
def _read_event(memory: Memory, message: int, a: int, b: int, c: int) -> None:
    if message == Say.HIT:
        memory.shields, memory.weakened = c, True
    elif message == Say.KILLED:
        memory.klingons_left -= 1
        memory.foe_bits &= ~(1 << a)
        _count_foes(memory, memory.foes - 1)
    elif message == Say.SHIELDS:
        memory.energy, memory.shields = memory.energy + memory.shields - a, a
    elif message == Say.COMBAT_AREA:
        known = memory.hostile >> memory.quadrant & 1
        memory.foes = memory.klingons[memory.quadrant] if known else 1
    elif message == Say.BLIND and not memory.charted >> memory.quadrant & 1:
        _chart(memory, memory.quadrant, 100 * memory.foes)
    elif message == Say.DOCKING:
        memory.energy, memory.shields, memory.torpedoes = int(FULL_ENERGY), 0, FULL_TORPEDOES
        memory.docked = True
    elif message == Say.OUT_OF_ORDER or (message == Say.DEVICE and b < 0):
        memory.broken |= 1 << a
    elif message == Say.WARP_LIMITED:
        memory.broken |= 1 << ENGINES
    elif message == Say.REPAIRED or message == Say.IMPROVED or message == Say.DEVICE:
        memory.broken &= ~(1 << a)
    elif message == Say.OVERHAULED:
        memory.broken = 0
    elif message == Say.EDGE:
        memory.sector = a
    elif message == Say.ABSORBED:
        memory.star_bits |= 1 << a
    elif message == Say.BASE_DESTROYED:
        memory.bases &= ~(1 << memory.quadrant)
        memory.base_bits, memory.base_count, memory.docked = 0, memory.base_count - 1, False
    elif message == Say.BASE_BEARING:
        memory.base_bits = _sighted(memory, a, b)
    elif message == Say.KLINGON_BEARING:
        memory.foe_bits |= _sighted(memory, a, b)
    if memory.verb != NAV and (
        message == Say.HIT or message == Say.WOUNDED or message == Say.UNHARMED
    ):
        memory.foe_bits |= 1 << a
    if count(memory.foe_bits) > memory.foes:
        _count_foes(memory, count(memory.foe_bits))


@kernel
def _count_foes(memory: Memory, foes: int) -> None:
    memory.foes = max(foes, 0)
    _chart(memory, memory.quadrant, 100 * memory.foes + 10 * (memory.bases >> memory.quadrant & 1))


@kernel
def _sighted(memory: Memory, course: int, sectors: int) -> int:
    """The bit of the sector at this bearing, which is in hundredths."""
    down, right = heading(course / 100)
    steps = sectors / 100 / (down * down + right * right) ** 0.5
    sector = along(memory.sector, down, right, steps, 0.5)
    return 0 if sector == NOWHERE else 1 << sector


@kernel
def works(memory: Memory, device: int) -> bool:
    return not memory.broken >> device & 1
