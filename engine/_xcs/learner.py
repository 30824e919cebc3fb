"""XCS as Python sees it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tandem.engine._xcs.population import ACTIONS, TOP, WORD_BITS, new_population
from tandem.engine._xcs.runs import Graph, play_games
from tandem.engine._xcs.sets import act, end_episode, new_sets
from tandem.engine._xcs.settings import Parameters
from tandem.games._kernel.cache import specialise
from tandem.games._kernel.jit import Ints

_WORDS, _ACTIONS = np.zeros(1, np.int64), np.zeros(1, np.uint32)


@dataclass(frozen=True)
class Classifier:
    condition: tuple[int | None, ...]  # None for an attribute that it does not care about
    action: int
    prediction: float
    error: float
    fitness: float
    numerosity: int
    experience: int


@functools.cache
def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    pop = new_population(1, 1, 1, False, 0)
    graph = Graph(_WORDS, _WORDS[None], _WORDS, _ACTIONS, _WORDS, _WORDS)
    rest: dict[Callable[..., Any], tuple[Any, ...]] = {
        act: (_WORDS, _ACTIONS, 0.0),
        end_episode: (0.0,),
        play_games: (graph, False, 0, _WORDS, _WORDS),
    }
    return specialise(function, pop, Parameters(1), new_sets(pop), *rest[function])


def compile_xcs(for_graphs: bool) -> None:
    for function in (play_games,) if for_graphs else (act, end_episode):
        _compiled(function)


def pack(attributes: Sequence[int], bits: int) -> Ints:
    whole = sum(value << bits * index for index, value in enumerate(attributes))
    starts = range(0, len(attributes) * bits, WORD_BITS)
    return np.array([whole >> start & (1 << WORD_BITS) - 1 for start in starts], np.int64)


class Learner:
    def __init__(
        self, parameters: Parameters, attributes: int, bits: int, seed: int, balanced: bool = False
    ) -> None:
        """With `balanced`, attributes are 0, 1 or 2, and the 1s and 2s differ by one at most."""
        self.parameters = parameters
        self._pop = new_population(parameters.size, attributes, bits, balanced, seed)
        self._own = self._pop, parameters, new_sets(self._pop)
        self._known: set[int] = set()

    def introduce(self, action: int, needs_empty: int | None = None) -> None:
        """Mutation may choose the action from now on. It may need an attribute to be 0."""
        if action not in self._known:
            self._pop.actions[len(self._known)] = action
            self._pop.target[action] = -1 if needs_empty is None else needs_empty
            self._known.add(action)
            self._pop.counters[ACTIONS] = len(self._known)

    def act(self, attributes: Sequence[int], legal: Sequence[int], p_explore: float) -> int:
        for action in legal:
            self.introduce(action)
        situation, actions = pack(attributes, self._pop.bits), np.array(legal, np.uint32)
        return int(actions[_compiled(act)(*self._own, situation, actions, float(p_explore))])

    def end_episode(self, payoff: float) -> None:
        _compiled(end_episode)(*self._own, float(payoff))

    def play(self, graph: Graph, games: int, learning: bool, failures: int, seen: Ints) -> Ints:
        failed = np.zeros(games, np.int64)
        _compiled(play_games)(*self._own, graph, learning, failures, failed, seen)
        return failed

    def rules(self) -> list[Classifier]:
        pop, mask = self._pop, (1 << self._pop.bits) - 1
        places = [divmod(index * pop.bits, WORD_BITS) for index in range(pop.attributes)]
        return [
            Classifier(
                condition=tuple(
                    int(pop.value[word, slot] >> at & mask)
                    if pop.care[word, slot] >> at & 1
                    else None
                    for word, at in places
                ),
                action=int(pop.action[slot]),
                prediction=float(pop.prediction[slot]),
                error=float(pop.error[slot]),
                fitness=float(pop.fitness[slot]),
                numerosity=int(pop.numerosity[slot]),
                experience=int(pop.experience[slot]),
            )
            for slot in np.flatnonzero(pop.numerosity[: pop.counters[TOP]])
        ]
