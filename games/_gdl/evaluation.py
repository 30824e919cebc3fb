"""Evaluating a propnet. Each of a word's 64 bits is a lane, which can hold a state of its own.

`values` has a word for each literal. After those comes room for one word a fact.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tandem.games._gdl import layout as at
from tandem.games._kernel.bits import shift_down, signed
from tandem.games._kernel.contract import DRAW, FIRST_WINS, SECOND_WINS
from tandem.games._kernel.jit import Ints, kernel, lean_kernel

Propnet = NDArray[np.uint32]

# What can be wrong with a state.
SOUND, SIMULTANEOUS, FIRST_STUCK, SECOND_STUCK, UNCLEAR_GOALS, TOO_LONG, RECURS = range(7)
NO_RESULT = -2


@lean_kernel
def number(propnet: Propnet, place: int) -> int:
    return signed(propnet[np.uint64(place)])


@lean_kernel
def listed(propnet: Propnet, values: Ints, which: int, index: int) -> int:
    """The value of an entry in one of the propnet's lists of literals."""
    return int(values[propnet[np.uint64(number(propnet, which) + index)]])


@lean_kernel
def put(values: Ints, node: int, value: int) -> None:
    """An unsigned index spares the test for a negative one."""
    values[np.uint64(2 * node)], values[np.uint64(2 * node + 1)] = value, ~value


@kernel
def new_values(propnet: Propnet, facts: Ints) -> Ints:
    """With these facts in every lane, and no move made."""
    values = np.empty(2 * number(propnet, at.NODES) + number(propnet, at.FACTS), np.int64)
    put(values, 0, -1)
    for fact in range(number(propnet, at.FACTS)):
        put(values, 1 + fact, -(shift_down(facts[np.uint64(fact >> 6)], fact & 63) & 1))
    for node in range(1 + number(propnet, at.FACTS), number(propnet, at.FIRST_GATE)):
        put(values, node, 0)
    return values


@lean_kernel
def make(propnet: Propnet, values: Ints, move: int, lanes: int) -> None:
    put(values, 1 + number(propnet, at.FACTS) + move, lanes)


@lean_kernel
def _gate(propnet: Propnet, values: Ints, place: Any) -> int:
    one = np.uint64(1)
    second, third = place + one, place + one + one
    return int(
        values[propnet[place]]
        & values[propnet[second]]
        & values[propnet[third]]
        & values[propnet[third + one]]
    )


@lean_kernel
def run(propnet: Propnet, values: Ints, first_part: int, last_part: int) -> None:
    gates = number(propnet, at.GATES) - at.FAN_IN * number(propnet, at.FIRST_GATE)
    for block in range(number(propnet, first_part), number(propnet, last_part + 1), 3):
        start, stop = number(propnet, block), number(propnet, block + 1)
        if not propnet[block + 2]:
            for node in range(start, stop):
                put(values, node, _gate(propnet, values, np.uint64(gates + at.FAN_IN * node)))
            continue
        # Recursion is never through `not`, so from nothing it rises to the least fixed point.
        for node in range(start, stop):
            put(values, node, 0)
        changed = -1
        while changed:
            changed = 0
            for node in range(start, stop):
                value = _gate(propnet, values, np.uint64(gates + at.FAN_IN * node))
                changed |= value ^ values[np.uint64(2 * node)]
                put(values, node, value)


@lean_kernel
def step(propnet: Propnet, values: Ints) -> None:
    """From the moves that are made to the next state. The shared part must be current.

    The new state's legal moves, and whether it ends the game, are worked out too.
    """
    run(propnet, values, at.STEPPING, at.STEPPING)
    spare = 2 * number(propnet, at.NODES)
    for fact in range(number(propnet, at.FACTS)):
        values[np.uint64(spare + fact)] = listed(propnet, values, at.NEXT, fact)
    for fact in range(number(propnet, at.FACTS)):
        put(values, 1 + fact, values[np.uint64(spare + fact)])
    run(propnet, values, at.SHARED, at.INSPECTION)


@lean_kernel
def finished(propnet: Propnet, values: Ints) -> int:
    return int(values[propnet[at.TERMINAL]])


@lean_kernel
def list_moves(propnet: Propnet, values: Ints, lane: int, player: int, moves: Ints) -> int:
    middle, count = number(propnet, at.SECONDS_MOVES), 0
    for move in range(middle * player, number(propnet, at.MOVES) if player else middle):
        moves[np.uint64(count)] = move
        count += shift_down(listed(propnet, values, at.LEGAL, move), lane) & 1
    return count


@lean_kernel
def fault_of(firsts: int, seconds: int) -> int:
    """In an unfinished state where the players have so many moves."""
    if firsts == 0 or seconds == 0:
        return SECOND_STUCK if firsts else FIRST_STUCK
    return SIMULTANEOUS if firsts > 1 and seconds > 1 else SOUND


@lean_kernel
def mover_of(propnet: Propnet, values: Ints, lane: int, firsts: int, seconds: int) -> int:
    """Who has the choice, or else whose one move is not their idle one."""
    idle = values[propnet[at.FIRSTS_IDLE]] & ~values[propnet[at.SECONDS_IDLE]]
    return 1 if seconds > 1 else 0 if firsts > 1 else shift_down(idle, lane) & 1


@lean_kernel
def result_of(propnet: Propnet, values: Ints, lane: int) -> int:
    """After the scoring part has run."""
    lead = firsts = seconds = 0
    for place in range(number(propnet, at.GOALS), number(propnet, at.GATES), 3):
        holds, player = shift_down(values[propnet[place + 2]], lane) & 1, number(propnet, place)
        lead += holds * (1 - 2 * player) * number(propnet, place + 1)
        firsts, seconds = firsts + holds * (1 - player), seconds + holds * player
    return verdict(lead, firsts, seconds)


@lean_kernel
def verdict(lead: int, firsts: int, seconds: int) -> int:
    """NO_RESULT unless each player has exactly one goal value."""
    if firsts != 1 or seconds != 1:
        return NO_RESULT
    return FIRST_WINS if lead > 0 else SECOND_WINS if lead < 0 else DRAW
