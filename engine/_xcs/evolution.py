"""Where new classifiers come from: covering, and the genetic algorithm in a niche."""

from tandem.engine._xcs.population import (
    ACTIONS,
    COPIES,
    RANDOM,
    TIME,
    TOP,
    WORD_BITS,
    Population,
    Slots,
    add,
    copy,
    is_well_formed,
    pick,
    place,
    subsumes,
    trim,
    uniform,
)
from tandem.engine._xcs.settings import Parameters
from tandem.engine._xcs.vectors import CHUNK, holding
from tandem.games._kernel.bits import lowest, shift_down
from tandem.games._kernel.jit import Ints, lean_kernel
from tandem.games._kernel.record import Floats
from tandem.games._kernel.rng import advance

_COVER_ATTEMPTS = 20  # after which the situation is taken whole, which is always well formed
_OFFSPRING_FITNESS = 0.1  # of their parents'


@lean_kernel
def cover(pop: Population, parameters: Parameters, situation: Ints, action: int) -> int:
    """Add a classifier that matches the situation. There must be room for it."""
    new = len(pop.action) - 1
    pop.action[new] = action
    for attempt in range(_COVER_ATTEMPTS + 1):
        limit = int(parameters.p_hash * 2**32) if attempt < _COVER_ATTEMPTS else 0
        seed, left = pop.counters[RANDOM], pop.attributes * pop.bits
        for word in range(len(situation)):
            care = 0
            mask, end = (1 << pop.bits) - 1, 1 << min(left, WORD_BITS)
            while 0 < mask < end:
                seed = advance(seed)
                care |= mask * (shift_down(seed, 32) >= limit)
                mask = mask << pop.bits & end - 1
            pop.care[word, new], pop.value[word, new] = care, situation[word] & care
            left -= WORD_BITS
        pop.counters[RANDOM] = seed
        if is_well_formed(pop, new):
            break
    pop.prediction[new], pop.error[new] = parameters.initial_prediction, parameters.initial_error
    pop.fitness[new], pop.niche[new] = parameters.initial_fitness, 1
    return add(pop, new)


@lean_kernel
def evolve(pop: Population, parameters: Parameters, niche: Slots, situation: Ints) -> None:
    """Breed two classifiers from an action set, if it is time."""
    copies = stamps = 0
    for slot in niche:
        copies += pop.numerosity[slot]
        stamps += pop.numerosity[slot] * pop.stamp[slot]
    if pop.counters[TIME] * copies - stamps <= parameters.theta_ga * copies:
        return
    for slot in niche:
        pop.stamp[slot] = pop.counters[TIME]
    mother, father = _select(pop, niche), _select(pop, niche)
    one, other = len(pop.action) - 2, len(pop.action) - 1
    copy(pop, mother, one)
    copy(pop, father, other)
    pop.fitness[one] /= pop.numerosity[mother]
    pop.fitness[other] /= pop.numerosity[father]
    if uniform(pop) < parameters.chi:
        _cross(pop, one, other)
    for child in range(one, other + 1):
        pop.fitness[child] *= _OFFSPRING_FITNESS
        _mutate(pop, parameters, child, situation)
        if is_well_formed(pop, child):
            _insert(pop, parameters, child, mother, father)
    trim(pop, parameters, parameters.size)


@lean_kernel
def _select(pop: Population, niche: Slots) -> int:
    total = 0.0
    for slot in niche:
        total += pop.fitness[slot]
    left = uniform(pop) * total
    for slot in niche:
        left -= pop.fitness[slot]
        if left < 0:
            return int(slot)
    return int(niche[pick(pop, len(niche))])  # none has any fitness yet


@lean_kernel
def _cross(pop: Population, one: int, other: int) -> None:
    first, second = pick(pop, pop.attributes + 1), pick(pop, pop.attributes + 1)
    for attribute in range(min(first, second), max(first, second)):
        word, mask = place(pop, attribute)
        cares = (pop.care[word, one] ^ pop.care[word, other]) & mask
        values = (pop.value[word, one] ^ pop.value[word, other]) & mask
        pop.care[word, one] ^= cares
        pop.care[word, other] ^= cares
        pop.value[word, one] ^= values
        pop.value[word, other] ^= values
    _average(pop.prediction, one, other)
    _average(pop.error, one, other)
    _average(pop.fitness, one, other)


@lean_kernel
def _average(figures: Floats, one: int, other: int) -> None:
    figures[one] = figures[other] = (figures[one] + figures[other]) / 2


@lean_kernel
def _mutate(pop: Population, parameters: Parameters, child: int, situation: Ints) -> None:
    """It still matches the situation afterwards."""
    seed, limit = pop.counters[RANDOM], int(parameters.mu * 2**32)
    for attribute in range(pop.attributes):
        seed = advance(seed)
        if shift_down(seed, 32) < limit:
            word, mask = place(pop, attribute)
            pop.care[word, child] ^= mask
            pop.value[word, child] = situation[word] & pop.care[word, child]
    pop.counters[RANDOM] = seed
    known = pop.counters[ACTIONS]
    if known > 1 and uniform(pop) < parameters.mu:
        action = pop.actions[pick(pop, known - 1)]
        pop.action[child] = pop.actions[known - 1] if action == pop.action[child] else action


@lean_kernel
def _insert(pop: Population, parameters: Parameters, child: int, mother: int, father: int) -> None:
    """As another copy of a parent that subsumes it or of its twin, or else in a slot of its own."""
    host = -1
    if parameters.ga_subsumption:
        for parent in (father, mother):
            if subsumes(pop, parameters, parent, child):
                host = parent
    care, value = pop.care[0, child], pop.value[0, child]
    for start in range(0, pop.counters[TOP] if host < 0 else 0, CHUNK):
        hits = holding(pop.value, start, value) & holding(pop.care, start, care)
        while hits:
            if _are_twins(pop, start + lowest(hits), child):
                host = start + lowest(hits)
            hits &= hits - 1
    if host < 0:
        add(pop, child)
    else:
        pop.numerosity[host] += 1
        pop.counters[COPIES] += 1


@lean_kernel
def _are_twins(pop: Population, one: int, other: int) -> bool:
    same = pop.action[one] == pop.action[other]
    for word in range(len(pop.care)):
        same &= pop.care[word, one] == pop.care[word, other]
        same &= pop.value[word, one] == pop.value[word, other]
    return bool(same)
