"""Hunting in compiled code, against a target whose choices are known."""

import functools
import time
from dataclasses import replace

import numpy as np

from tandem.engine._hunters.agents import XcsHunter
from tandem.engine._hunters.encoding import encoding_of
from tandem.engine._xcs.learner import compile_xcs, pack
from tandem.engine._xcs.runs import DECIDED, DRAWN, HUNTER, STEP_BITS, TARGET, Graph
from tandem.games._core.state import Side, move_numbers
from tandem.studies._batch.hunt.faults import Finding, FindingSet
from tandem.studies._batch.hunt.harness import Harness
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.results import SeatTally
from tandem.studies._batch.hunt.rules import listed_rules
from tandem.studies._batch.hunt.targets import known_choices
from tandem.studies._batch.hunt.tree import GameTree

_SLICE = 100_000  # games in one compiled call


class _TargetGraph:
    """A target that is no black box, as a graph on which compiled code can play."""

    def __init__(self, parameters: HuntParameters, seat: Side) -> None:
        choices, game = known_choices(parameters), parameters.game
        assert choices
        self._oracle, cells = Oracle(parameters), encoding_of(game)
        # A developer's own feature may read the moves, so each game then needs its own nodes.
        self.tree = tree = GameTree(
            game,
            seat,
            lambda at: [*choices(at.state)],
            self._oracle,
            merging=not parameters.own_features,
        )
        states = [position.state for position in tree.positions]
        kinds = [
            (DRAWN if state.result == "draw" else DECIDED) if state.result
            else TARGET if tree.asked(node) else HUNTER
            for node, state in enumerate(states)
        ]  # fmt: skip
        edges = [
            (move_numbers(state)[str(edge.answer)], edge.to, edge.breaks)
            for state, leaving in zip(states, tree.edges, strict=True)
            for edge in leaving
        ]
        action, to, breaks = np.array(edges, np.int64).T.copy()
        self.graph = Graph(
            np.array(kinds, np.int64),
            np.array([pack(cells.of(state), cells.bits) for state in states]),
            np.cumsum([0, *map(len, tree.edges)], dtype=np.int64),
            action.astype(np.uint32),
            to,
            breaks,
        )
        self.findings = functools.cache(self._findings)

    def _findings(self, path: int) -> list[Finding]:
        node, position = 0, self.tree.positions[0]
        for shift in reversed(range(0, path.bit_length(), STEP_BITS)):
            edge = self.tree.edges[node][(path >> shift) % (1 << STEP_BITS) - 1]
            node, position = edge.to or 0, position.play(str(edge.answer))
        return list(self._oracle.findings(position, self.tree.seat))


_cached_graph = functools.lru_cache(4)(_TargetGraph)


def hunt_compiled(
    parameters: HuntParameters, seat: Side, harness: Harness, findings: FindingSet
) -> SeatTally:
    # Someone's own feature may be edited while a cluster's worker lives on.
    make = _TargetGraph if parameters.own_features else _cached_graph
    known = make(replace(parameters, agent="random", games=0, seed=0), seat)
    compile_xcs(for_graphs=True)
    hunter, tally = XcsHunter(harness.game, parameters.xcs, parameters.seed), SeatTally()
    for position in known.tree.positions[:10]:
        hunter.meet(position.state)
    seen, learning = np.zeros(len(known.graph.kind), np.int64), parameters.agent == "xcs"
    while tally.games < parameters.games:
        size, began = min(_SLICE, parameters.games - tally.games), time.thread_time()
        failed = hunter.learner.play(known.graph, size, learning, tally.failures, seen)
        tally.seconds += time.thread_time() - began  # of a processor, whatever else it is doing
        if len(places := np.flatnonzero(failed)):
            tally.first_failure = tally.first_failure or tally.games + int(places[0]) + 1
        for path, count in zip(*np.unique(failed[places], return_counts=True), strict=True):
            for finding in known.findings(int(path)):
                findings.add(finding, int(count))
        tally.games, tally.failures = tally.games + size, tally.failures + len(places)
    asked = np.flatnonzero(seen * (known.graph.kind == TARGET))
    tally.positions = len({known.tree.positions[node].state for node in asked})
    tally.rules = listed_rules(hunter, harness.game, seat) if learning else []
    return tally
