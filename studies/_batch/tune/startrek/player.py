"""What the tables may ask about, and the command that each of their decisions comes to."""

import math

from tandem.engine._fuzzy.inference import NO_DECISION, Brain, decide, fuzzify
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.bits import count, drop_lowest, lowest
from tandem.games._kernel.jit import kernel
from tandem.games._kernel.record import Floats
from tandem.games._startrek.geometry import AROUND, aim_at, distance, first_in_line
from tandem.games._startrek.messages import (
    COMPUTER,
    ENGINES,
    LONG_SCAN,
    PHASERS,
    SHIELD_CONTROL,
    TUBES,
)
from tandem.games._startrek.rules import BASE, KLINGONS
from tandem.games._startrek.state import COM, DAM, LRS, NOWHERE, PHA, REPAIR, SHE, TOR, XXX
from tandem.studies._batch.tune.startrek.helm import (
    SPARE_ENERGY,
    come_alongside,
    head_for,
    order,
    sidestep,
)
from tandem.studies._batch.tune.startrek.memory import Memory, works
from tandem.studies._batch.tune.startrek.routes import (
    nearest,
    next_lookout,
    next_prey,
    step_towards,
    unsearched,
)

VOCABULARY = Vocabulary(
    numbers={
        "shield": "energy in the shields",
        "energy": "all energy, with the shields'",
        "time_left": "stardates",
        "unknown_bases": "starbases not yet found",
        "klingon_distance": "quadrants to the nearest known Klingons elsewhere, or 14",
        "base_distance": "quadrants to the nearest known starbase, or 14",
        "torpedoes": "how many are left",
        "klingons_left": "in the whole galaxy",
    },
    booleans={
        "scan_due": "a quadrant next to the ship's is not on the chart",
        "klingon_here": "in this quadrant",
        "outnumbered": "by two or three Klingons here",
        "clear_shot": "a torpedo is left, and nothing known is between it and a Klingon",
        "base_here": "in this quadrant",
        "base_near": "a known starbase is within `detour` quadrants",
        "docked": "at a starbase",
        "crippled": "the engines are broken, or neither weapon can fire",
        "underarmed": "supplies will not do for the Klingons left, or for seven of them",
    },
    decisions={
        "scan": "a long-range scan",
        "raise_shields": "to `shield_one`, or `shield_many` when outnumbered",
        "torpedo": "at the farthest Klingon in the clear",
        "phaser": "with `phaser_one`, `phaser_many` or `phaser_weakened`",
        "manoeuvre": "a short move, in the hope of a clear shot",
        "go_to_klingon": "a quadrant towards known Klingons",
        "explore": "a quadrant towards the unknown, while some Klingons are not found",
        "go_to_starbase": "a quadrant towards the nearest known starbase",
        "seek_starbase": "a quadrant towards the unknown, while some starbases are not found",
        "dock": "move next to the starbase here",
        "repair": "accept the starbase's offer",
        "wait": "a short move, while the crew mends the ship",
    },
    amounts={
        "shield_one": "the shields' level",
        "shield_many": "the shields' level when outnumbered",
        "reserve": "energy that is never put into the shields, 200 at least",
        "phaser_weakened": "energy for each sector of range and each Klingon that has fired",
        "phaser_one": "energy for each sector of range to a lone, fresh Klingon",
        "phaser_many": "energy for each sector of range and each of several fresh Klingons",
        "detour": "how far a starbase may be to count as near",
        "outlying": "the pull of Klingons far from the remaining work",
        "rim": "the extra worth of charting a quadrant on the galaxy's rim",
        "tidiness": "the pull of unknown quadrants far from the remaining work",
    },
)
SCAN, RAISE_SHIELDS, TORPEDO, PHASER, MANOEUVRE, GO_TO_KLINGON = range(6)
EXPLORE, GO_TO_STARBASE, SEEK_STARBASE, DOCK, REPAIR_SHIP, WAIT = range(6, 12)
SHIELD_ONE, SHIELD_MANY, RESERVE, PHASER_WEAKENED, PHASER_ONE = range(5)
PHASER_MANY, DETOUR, OUTLYING, RIM, TIDINESS = range(5, 10)

_ENERGY_A_KILL, _ENERGY_TO_LIVE, _KILLS_AHEAD = 400, 800, 7
_LEAST_VOLLEY = 30  # less energy than this is kept for moving
_MEAN_RANGE = 4.0  # to a Klingon that cannot be seen


@kernel
def sense(memory: Memory, amounts: Floats) -> None:
    """Fill `memory.inputs`, in the vocabulary's order."""
    here, inputs, total = memory.quadrant, memory.inputs, memory.energy + memory.shields
    base, base_distance = nearest(here, memory.bases)
    armed = _can_launch(memory) or (works(memory, PHASERS) and memory.energy > 2 * _LEAST_VOLLEY)
    inputs[0] = memory.shields
    inputs[1] = total
    inputs[2] = memory.deadline - memory.stardate
    inputs[3] = memory.base_count - count(memory.bases)
    inputs[4] = nearest(here, memory.hostile & ~(1 << here))[1]
    inputs[5] = base_distance
    inputs[6] = memory.torpedoes
    inputs[7] = memory.klingons_left
    inputs[8] = works(memory, LONG_SCAN) and AROUND[here] & ~memory.charted != 0
    inputs[9] = memory.foes > 0
    inputs[10] = memory.foes > 1
    inputs[11] = _can_launch(memory) and _target(memory) != NOWHERE
    inputs[12] = base == here
    inputs[13] = base != NOWHERE and base_distance <= amounts[DETOUR]
    inputs[14] = memory.docked
    inputs[15] = not (armed and works(memory, ENGINES))
    kills = memory.torpedoes + (total - _ENERGY_TO_LIVE) // _ENERGY_A_KILL
    inputs[16] = kills < min(memory.klingons_left, _KILLS_AHEAD) or total < _ENERGY_TO_LIVE / 2


@kernel
def choose(memory: Memory, brain: Brain) -> None:
    """Leave the next command in `memory`. With no decision left, it is to resign."""
    sense(memory, brain.amounts)
    fuzzify(brain, memory.inputs)
    while True:
        memory.decision = decide(brain, memory.disabled)
        if memory.decision == NO_DECISION:
            order(memory, XXX)
            return
        if _carry_out(memory, brain.amounts):
            return
        memory.disabled |= 1 << memory.decision


@kernel
def _can_launch(memory: Memory) -> bool:
    return memory.torpedoes > 0 and works(memory, TUBES)


@kernel
def _target(memory: Memory) -> int:
    """The farthest Klingon that a torpedo would hit: phasers do better against the near ones."""
    best, farthest, foes = NOWHERE, 0.0, memory.foe_bits
    objects = memory.foe_bits | memory.base_bits | memory.star_bits
    while foes:
        foe = lowest(foes)
        clear = first_in_line(memory.sector, aim_at(memory.sector, foe)[0], objects) == foe
        if clear and distance(memory.sector, foe) > farthest:
            best, farthest = foe, distance(memory.sector, foe)
        foes = drop_lowest(foes)
    return best


@kernel
def _carry_out(memory: Memory, amounts: Floats) -> bool:
    """False if the player can tell that the decision is of no use now."""
    decision = memory.decision
    if decision == SCAN:
        due = AROUND[memory.quadrant] & ~memory.charted != 0
        return due and works(memory, LONG_SCAN) and order(memory, LRS)
    if decision == RAISE_SHIELDS:
        wanted = amounts[SHIELD_MANY if memory.foes > 1 else SHIELD_ONE]
        reserve = max(amounts[RESERVE], SPARE_ENERGY)
        level = int(min(wanted, memory.energy + memory.shields - reserve))
        return (
            level > memory.shields and works(memory, SHIELD_CONTROL) and order(memory, SHE, level)
        )
    if decision in (TORPEDO, PHASER):
        return _fight(memory, amounts)
    if decision in (MANOEUVRE, WAIT):
        hopeful = memory.foes > 0 and _can_launch(memory) and _target(memory) == NOWHERE
        return (hopeful or decision == WAIT) and sidestep(memory)
    if decision == DOCK:
        if memory.docked or not memory.bases >> memory.quadrant & 1:
            return False
        if memory.base_bits:
            return come_alongside(memory)
        return works(memory, COMPUTER) and order(memory, COM, BASE)
    if decision == REPAIR_SHIP:
        due = memory.docked and memory.broken != 0
        return due and order(memory, REPAIR if memory.offered else DAM)
    return _travel(memory, amounts)


@kernel
def _fight(memory: Memory, amounts: Floats) -> bool:
    if memory.foes == 0:
        return False
    if not memory.foe_bits and works(memory, COMPUTER):
        return order(memory, COM, KLINGONS)
    if memory.decision == TORPEDO:
        target = _target(memory) if _can_launch(memory) else NOWHERE
        return target != NOWHERE and order(memory, TOR, aim_at(memory.sector, target)[0])
    sectors, foes = 0.0 if memory.foe_bits else _MEAN_RANGE, memory.foe_bits
    while foes:
        sectors = max(sectors, distance(memory.sector, lowest(foes)))
        foes = drop_lowest(foes)
    fresh = PHASER_MANY if memory.foes > 1 else PHASER_ONE
    wanted = amounts[PHASER_WEAKENED if memory.weakened else fresh] * sectors * memory.foes
    amount = min(max(math.ceil(wanted), _LEAST_VOLLEY), memory.energy - _LEAST_VOLLEY)
    return amount >= _LEAST_VOLLEY and works(memory, PHASERS) and order(memory, PHA, amount)


@kernel
def _travel(memory: Memory, amounts: Floats) -> bool:
    decision = memory.decision
    if decision == GO_TO_KLINGON:
        goal = next_prey(memory, amounts[OUTLYING])
    elif decision == GO_TO_STARBASE:
        goal = nearest(memory.quadrant, memory.bases)[0]
    else:
        missing = ~memory.charted if count(memory.bases) < memory.base_count else 0
        unknown = unsearched(memory) if decision == EXPLORE else missing
        goal = next_lookout(memory, unknown, amounts[RIM], amounts[TIDINESS])
    if goal in (NOWHERE, memory.quadrant):
        return False
    seeking_battle = decision in (GO_TO_KLINGON, EXPLORE)
    return head_for(memory, step_towards(memory, goal, amounts[RIM], seeking_battle))
