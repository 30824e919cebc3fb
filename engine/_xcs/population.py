"""The classifiers, as flat arrays, and their birth and death.

A situation is a row of attributes, each of `bits` bits, packed into words from the low end. A
condition is a mask of the bits that it cares about, and their value. A classifier keeps its slot
for life; a free slot has a numerosity of 0, and a value that nothing matches.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tandem.engine._xcs.settings import Parameters
from tandem.engine._xcs.vectors import CHUNK, chunk_sum
from tandem.games._kernel.bits import count, shift_down
from tandem.games._kernel.jit import Ints, lean_kernel
from tandem.games._kernel.record import Floats
from tandem.games._kernel.rng import advance, below

Slots = NDArray[np.uint32]  # unsigned, which spares a test for a negative index at every use

WORD_BITS = 60  # which 1, 2, 3 and 4 all divide
MAX_ACTIONS = 1 << 15
_NEVER = -1
_LOW_BITS = 0x555555555555555  # of each attribute of two bits
_LEAST_FITNESS = 1e-9
# The places in `Population.counters`.
RANDOM, TIME, TOP, COPIES, FREE, ACTIONS, ACTIVE = range(7)


class Population(NamedTuple):
    attributes: int
    bits: int
    balanced: bool  # the attributes that are 1 and those that are 2 differ in count by one at most
    care: Ints  # (words, slots); the last two slots are for offspring that are not yet inserted
    value: Ints  # (words, slots)
    action: Slots  # (slots,), like the next eight
    numerosity: Ints
    experience: Ints
    stamp: Ints  # when the GA last ran in its niche
    marks: Ints  # which action sets it is in
    prediction: Floats
    error: Floats
    fitness: Floats
    niche: Floats  # the mean size of its action sets
    free: Ints  # (slots,): a stack of the free slots below TOP
    votes: Floats  # (slots,): room to work in
    actions: Ints  # (MAX_ACTIONS,): those that have been met, up to ACTIONS
    target: Ints  # (MAX_ACTIONS,): the attribute that an action needs to be 0, or -1
    counters: Ints


def _aligned(kind: Any, *shape: int) -> NDArray[Any]:
    """Zeros that begin on a cache line, since a vector that straddles two is slower to load."""
    room = np.zeros(math.prod(shape) + 8, kind)
    return room[-room.ctypes.data % 64 // 8 :][: math.prod(shape)].reshape(shape)


def new_population(size: int, attributes: int, bits: int, balanced: bool, seed: int) -> Population:
    # A chunk may reach past the last classifier, and must not reach the two offspring.
    slots, words = size + CHUNK + 4, -(-attributes * bits // WORD_BITS)
    counters = np.zeros(ACTIVE + 1, np.int64)
    counters[RANDOM] = seed
    action = np.zeros(slots, np.uint32)
    numerosity, experience, stamp, marks, free = (_aligned(np.int64, slots) for _ in range(5))
    prediction, error, fitness, niche, votes = (_aligned(np.float64, slots) for _ in range(5))
    care, value = _aligned(np.int64, words, slots), _aligned(np.int64, words, slots)
    value[:] = _NEVER
    return Population(
        attributes, bits, balanced, care, value, action, numerosity, experience, stamp, marks,
        prediction, error, fitness, niche, free, votes,
        np.zeros(MAX_ACTIONS, np.int64), np.full(MAX_ACTIONS, -1, np.int64), counters,
    )  # fmt: skip


@lean_kernel
def uniform(pop: Population) -> float:
    """From 0 up to 1."""
    pop.counters[RANDOM] = advance(pop.counters[RANDOM])
    return shift_down(pop.counters[RANDOM], 11) * 2.0**-53


@lean_kernel
def pick(pop: Population, among: int) -> int:
    pop.counters[RANDOM] = advance(pop.counters[RANDOM])
    return below(pop.counters[RANDOM], among)


@lean_kernel
def place(pop: Population, attribute: int) -> tuple[int, int]:
    """Its word, and its bits in that word."""
    start, word = attribute * pop.bits, 0
    while start >= WORD_BITS:
        start, word = start - WORD_BITS, word + 1
    return word, (1 << pop.bits) - 1 << start


@lean_kernel
def is_well_formed(pop: Population, slot: int) -> bool:
    """The syntactic check: the action's cell is not taken, and neither side is two marks ahead."""
    target, at = pop.target[pop.action[slot]], np.uint64(slot)
    word, mask = place(pop, max(target, 0))
    taken = (target >= 0) & (pop.value[np.uint64(word), at] & mask != 0)
    lead = word = 0
    while word < len(pop.value):
        value = pop.value[np.uint64(word), at]
        lead += count(value & _LOW_BITS) - count(value & _LOW_BITS << 1)
        word += 1
    return not taken | (pop.balanced & (abs(lead) > 1))


@lean_kernel
def subsumes(pop: Population, parameters: Parameters, general: int, specific: int) -> bool:
    """Whether `general` is trusted, and matches all that `specific` does and more."""
    if not could_subsume(pop, parameters, general) or pop.action[general] != pop.action[specific]:
        return False
    wider = False
    for word in range(len(pop.care)):
        care = pop.care[word, general]
        if care & ~pop.care[word, specific]:
            return False
        if pop.value[word, specific] & care != pop.value[word, general]:
            return False
        wider |= care != pop.care[word, specific]
    return wider


@lean_kernel
def could_subsume(pop: Population, parameters: Parameters, slot: int) -> bool:
    trusted = pop.experience[slot] > parameters.theta_sub
    return bool(trusted and pop.error[slot] < parameters.epsilon_0)


@lean_kernel
def copy(pop: Population, source: int, to: int) -> None:
    """As one inexperienced classifier."""
    old, new = np.uint64(source), np.uint64(to)
    for word in range(np.uint64(len(pop.care))):
        pop.care[word, new], pop.value[word, new] = pop.care[word, old], pop.value[word, old]
    pop.action[new], pop.stamp[new] = pop.action[old], pop.counters[TIME]
    pop.prediction[new], pop.error[new] = pop.prediction[old], pop.error[old]
    pop.fitness[new], pop.niche[new] = pop.fitness[old], pop.niche[old]
    pop.numerosity[new], pop.experience[new] = 1, 0


@lean_kernel
def add(pop: Population, source: int) -> int:
    """Give a copy of `source` a slot. There must be room for one more classifier."""
    if pop.counters[FREE]:
        pop.counters[FREE] -= 1
        slot = pop.free[pop.counters[FREE]]
    else:
        slot = pop.counters[TOP]
        pop.counters[TOP] += 1
    copy(pop, source, slot)
    pop.counters[COPIES] += 1
    return int(slot)


@lean_kernel
def release(pop: Population, slot: int) -> None:
    pop.numerosity[slot] = pop.marks[slot] = pop.care[0, slot] = 0
    pop.value[0, slot], pop.fitness[slot] = _NEVER, 0
    pop.free[pop.counters[FREE]] = slot
    pop.counters[FREE] += 1


@lean_kernel
def trim(pop: Population, parameters: Parameters, most: int) -> None:
    """Delete by roulette down to `most`: from large niches, and the experienced but unfit first."""
    if pop.counters[COPIES] <= most:
        return
    top = pop.counters[TOP]
    mean = _total(pop.fitness, top) / pop.counters[COPIES]
    whole = np.uint64(-(-top // CHUNK) * CHUNK)  # a free slot gets no vote, and no tail is left
    numerosity, fitness, experience, niche = pop.numerosity, pop.fitness, pop.experience, pop.niche
    for slot in range(whole):
        copies = float(np.int32(numerosity[slot]))
        own = max(fitness[slot], _LEAST_FITNESS)
        unfit = (experience[slot] > parameters.theta_del) & (own < parameters.delta * mean * copies)
        pop.votes[slot] = niche[slot] * copies * (mean * copies / own if unfit else 1.0)
    while pop.counters[COPIES] > most:
        left, slot = uniform(pop) * _total(pop.votes, top), 0
        while slot + CHUNK < top:
            stride = chunk_sum(pop.votes, slot)
            if left < stride:
                break
            left, slot = left - stride, slot + CHUNK
        while slot < top - 1 and left >= pop.votes[slot]:
            left -= pop.votes[slot]
            slot += 1
        if pop.numerosity[slot]:  # rounding can carry the wheel past the last vote
            pop.votes[slot] *= 1 - 1 / pop.numerosity[slot]
            pop.numerosity[slot] -= 1
            pop.counters[COPIES] -= 1
            if not pop.numerosity[slot]:
                release(pop, slot)


@lean_kernel
def _total(values: Floats, top: int) -> float:
    """The slots from `top` on hold zeros."""
    total = 0.0
    for start in range(0, top, CHUNK):
        total += chunk_sum(values, start)
    return total
