"""One step of XCS: the match set, the prediction array, the action set, and what is learnt."""

import math
from typing import Any, NamedTuple

import numpy as np

from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._xcs.evolution import cover, evolve
from tandem.engine._xcs.population import (
    ACTIVE,
    MAX_ACTIONS,
    TIME,
    TOP,
    Population,
    Slots,
    could_subsume,
    pick,
    release,
    subsumes,
    trim,
    uniform,
)
from tandem.engine._xcs.settings import Parameters
from tandem.engine._xcs.vectors import CHUNK, fitting
from tandem.games._kernel.bits import count, lowest
from tandem.games._kernel.jit import Ints, lean_kernel
from tandem.games._kernel.record import Floats


class Sets(NamedTuple):
    matched: Slots  # (slots,): the match set
    chosen: Slots  # (slots,): the action set that is being formed
    active: Slots  # (slots,): the last action set, up to ACTIVE
    situation: Ints  # (words,): in which that was formed
    # (MAX_ACTIONS,), by action: the match set's fitness, and its prediction times fitness.
    # Only the legal actions' are cleared and read, which is the paper's semantic check.
    weight: Floats
    weighted: Floats


_CHOSEN, _ACTIVE = 1, 2  # in `Population.marks`
_SOME_WEIGHT = 1e-30  # for a new classifier, which may have no fitness at all


def new_sets(pop: Population) -> Sets:
    matched, chosen, active = (np.zeros(len(pop.action), np.uint32) for _ in range(3))
    situation = np.zeros(len(pop.care), np.int64)
    return Sets(matched, chosen, active, situation, np.zeros(MAX_ACTIONS), np.zeros(MAX_ACTIONS))


@lean_kernel
def _vote(pop: Population, sets: Sets, slot: Any) -> None:
    action, weight = pop.action[slot], pop.fitness[slot] + _SOME_WEIGHT
    sets.weight[action] += weight
    sets.weighted[action] += weight * pop.prediction[slot]


@lean_kernel
def _match(pop: Population, sets: Sets, situation: Ints, legal: Slots) -> int:
    """Form the match set and the prediction array, and return the set's size."""
    for action in legal:
        sets.weight[action] = sets.weighted[action] = 0
    size = 0
    top, slots = pop.counters[TOP], len(pop.action)
    for start in range(0, top, 4 * CHUNK):  # a word of hits at a time, for fewer wrong branches
        hits = 0
        for at in range(start, min(start + 4 * CHUNK, top), CHUNK):
            fits = fitting(pop.care, pop.value, at, situation[0])
            word = 1
            while word < len(situation) and fits:
                fits &= fitting(pop.care, pop.value, word * slots + at, situation[word])
                word += 1
            hits |= fits << at - start
        while hits:
            slot = np.uint64(start + lowest(hits))
            hits &= hits - 1
            sets.matched[np.uint64(size)] = slot
            size += 1
            _vote(pop, sets, slot)
    return size


@lean_kernel
def _match_or_cover(
    pop: Population, parameters: Parameters, sets: Sets, situation: Ints, legal: Slots
) -> int:
    """Room is made first, so a population that is too small cannot cover and delete for ever."""
    size, missing = _match(pop, sets, situation, legal), 0
    for action in legal:
        missing += sets.weight[action] == 0
    if not missing:
        return size
    missing = min(missing, parameters.size)
    trim(pop, parameters, parameters.size - missing)
    kept = 0
    for slot in sets.matched[:size]:
        sets.matched[kept] = slot
        kept += pop.numerosity[slot] > 0
    for action in legal:
        if missing and not sets.weight[action]:
            sets.matched[kept] = cover(pop, parameters, situation, action)
            _vote(pop, sets, sets.matched[kept])
            kept, missing = kept + 1, missing - 1
    return kept


@lean_kernel
def step(
    pop: Population,
    parameters: Parameters,
    sets: Sets,
    situation: Ints,
    legal: Slots,
    p_explore: float,
) -> int:
    """Choose among the legal actions, and return its place. The last step learns from this one."""
    pop.counters[TIME] += 1
    matched = _match_or_cover(pop, parameters, sets, situation, legal)
    # Beginning at a random place settles ties, and is the choice when exploring.
    options = len(legal)
    option = start = chosen = pick(pop, options)
    best = -1.0
    for _ in range(options):
        action = legal[np.uint64(option)]
        expected = sets.weighted[action] / max(sets.weight[action], _SOME_WEIGHT)
        chosen = option if expected > best else chosen
        best = max(best, expected)
        option = option + 1 if option + 1 < options else 0
    chosen = start if uniform(pop) < p_explore else chosen
    size, action = 0, legal[np.uint64(chosen)]
    for index in range(np.uint64(matched)):
        sets.chosen[np.uint64(size)] = sets.matched[index]
        size += pop.action[sets.matched[index]] == action
    for index in range(np.uint64(size)):
        pop.marks[sets.chosen[index]] |= _CHOSEN
    reward(pop, parameters, sets, parameters.gamma * best)
    # That may have bred and deleted. A slot that was freed has lost its marks.
    kept = 0
    for index in range(np.uint64(size)):
        slot = sets.active[np.uint64(kept)] = sets.chosen[index]
        alive = pop.marks[slot] & _CHOSEN != 0
        pop.marks[slot] = _ACTIVE * alive
        kept += alive
    for word in range(np.uint64(len(situation))):
        sets.situation[word] = situation[word]
    pop.counters[ACTIVE] = kept
    return chosen


@lean_kernel
def reward(pop: Population, parameters: Parameters, sets: Sets, payoff: float) -> None:
    """Pay what is left of the last action set, if there is one, and forget it."""
    size = 0
    for index in range(np.uint64(pop.counters[ACTIVE])):
        slot = sets.active[np.uint64(size)] = sets.active[index]
        size += pop.marks[slot] & _ACTIVE != 0
        pop.marks[slot] &= ~_ACTIVE
    pop.counters[ACTIVE] = 0
    if size:
        _update(pop, parameters, sets.active[:size], payoff)
        if parameters.set_subsumption:
            size = _subsume(pop, parameters, sets.active[:size])
        evolve(pop, parameters, sets.active[:size], sets.situation)


@lean_kernel
def _update(pop: Population, parameters: Parameters, niche: Slots, payoff: float) -> None:
    copies, accuracies = 0, 0.0
    for slot in niche:
        copies += pop.numerosity[slot]
    for slot in niche:
        pop.experience[slot] += 1
        rate = max(1 / pop.experience[slot], parameters.beta)  # a plain mean, at first
        pop.prediction[slot] += rate * (payoff - pop.prediction[slot])
        pop.error[slot] += rate * (abs(payoff - pop.prediction[slot]) - pop.error[slot])
        pop.niche[slot] += rate * (copies - pop.niche[slot])
        accuracy = 1.0
        if pop.error[slot] >= parameters.epsilon_0:
            accuracy, ratio = parameters.alpha, parameters.epsilon_0 / pop.error[slot]
            for _ in range(parameters.nu):  # several times quicker than a call to `pow`
                accuracy *= ratio
        pop.votes[slot] = accuracy * pop.numerosity[slot]
        accuracies += pop.votes[slot]
    for slot in niche:
        pop.fitness[slot] += parameters.beta * (pop.votes[slot] / accuracies - pop.fitness[slot])


@lean_kernel
def _subsume(pop: Population, parameters: Parameters, niche: Slots) -> int:
    """The most general trusted classifier takes in those under it. Returns the set's new size."""
    general, fewest = -1, 0
    for slot in niche:
        cared = 0
        for word in range(len(pop.care)):
            cared += count(pop.care[word, slot])
        if could_subsume(pop, parameters, slot) and (general < 0 or cared < fewest):
            general, fewest = slot, cared
    size = 0
    for slot in niche:
        if general >= 0 and subsumes(pop, parameters, general, slot):
            pop.numerosity[general] += pop.numerosity[slot]
            release(pop, slot)
        else:
            niche[size] = slot
            size += 1
    return size


def act(
    pop: Population,
    parameters: Parameters,
    sets: Sets,
    situation: Ints,
    legal: Slots,
    p_explore: float,
) -> int:
    return step(borrowed(pop), parameters, borrowed(sets), situation, legal, p_explore)


def end_episode(pop: Population, parameters: Parameters, sets: Sets, payoff: float) -> None:
    reward(borrowed(pop), parameters, borrowed(sets), payoff)


@lean_kernel
def exploration(parameters: Parameters, failures: int) -> float:
    return parameters.p_explore + parameters.curiosity * math.exp2(-failures / parameters.half_life)
