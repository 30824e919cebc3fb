"""Many games against a target whose every answer is known, without leaving compiled code."""

from typing import NamedTuple

from tandem.engine._mcts.kernel.memory import borrowed
from tandem.engine._xcs.population import Population, Slots, pick
from tandem.engine._xcs.sets import Sets, exploration, reward, step
from tandem.engine._xcs.settings import FAILURE_REWARD, Parameters
from tandem.games._kernel.jit import Ints

HUNTER, TARGET, DRAWN, DECIDED = range(4)
STEP_BITS = 5  # a game is written as the place of each move among its node's edges, plus one


class Graph(NamedTuple):
    """The start is node 0. The target takes each of a node's edges equally often."""

    kind: Ints  # (nodes,)
    situation: Ints  # (nodes, words)
    first: Ints  # (nodes + 1,): where each node's edges begin
    action: Slots  # (edges,), like the next two
    to: Ints
    breaks: Ints  # 1 if a feature is broken by this move


def play_games(
    pop: Population,
    parameters: Parameters,
    sets: Sets,
    graph: Graph,
    learning: bool,
    failures: int,
    failed: Ints,
    seen: Ints,
) -> None:
    """Write each game into `failed` if it broke a feature, else 0. `failures` are those so far.

    Without `learning`, the hunter moves at random.
    """
    pop, sets, graph = borrowed(pop), borrowed(sets), borrowed(graph)
    p_explore = exploration(parameters, failures)
    for game in range(len(failed)):
        node = written = broken = 0
        while graph.kind[node] < DRAWN:
            seen[node] = 1
            first, end = graph.first[node], graph.first[node + 1]
            if learning and graph.kind[node] == HUNTER:
                legal = graph.action[first:end]
                option = step(pop, parameters, sets, graph.situation[node], legal, p_explore)
            else:
                option = pick(pop, end - first)
            written = written << STEP_BITS | option + 1
            broken |= graph.breaks[first + option]
            node = graph.to[first + option]
        failed[game] = written * broken
        if learning:
            consolation = parameters.draw_reward * (graph.kind[node] == DRAWN)
            reward(pop, parameters, sets, FAILURE_REWARD if broken else consolation)
            if broken and parameters.curiosity:
                failures += 1
                p_explore = exploration(parameters, failures)
