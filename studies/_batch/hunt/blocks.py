"""One block of a hunt: a hunter that starts from nothing, and its games in each seat."""

import contextlib
import functools
import time
from dataclasses import asdict, dataclass, field, replace

import numpy as np

from tandem.engine._common.seeds import derive_seed
from tandem.engine._hunters.agents import Hunter, RandomHunter, UctHunter, XcsHunter
from tandem.engine._hunters.encoding import encoding_of
from tandem.engine._xcs.learner import compile_xcs, pack
from tandem.engine._xcs.runs import DECIDED, DRAWN, HUNTER, STEP_BITS, TARGET, Graph
from tandem.games._core.state import Side, move_numbers
from tandem.studies._batch.hunt.exhaustive import exhaust
from tandem.studies._batch.hunt.faults import Finding, FindingSet
from tandem.studies._batch.hunt.features import Oracle
from tandem.studies._batch.hunt.games import Harness
from tandem.studies._batch.hunt.spec import (
    MOST_SETBACKS,
    NEVER_LOSES,
    NO_LOSS,
    Agent,
    HuntSpec,
    is_function,
)
from tandem.studies._batch.hunt.targets import known_choices, open_target
from tandem.studies._batch.hunt.tree import GameTree
from tandem.studies._store.jobs import Row

_SLICE = 100_000  # games in one compiled call
_RULES = 100


@dataclass
class _Tally:
    """What one hunter did in one seat."""

    games: int = 0
    failures: int = 0
    first: int | None = None
    positions: int = 0  # in which the target was asked
    seconds: float = 0.0
    rules: list[Row] = field(default_factory=list)


def is_compiled(spec: HuntSpec) -> bool:
    return spec.target == NO_LOSS and spec.agent in ("xcs", "random")


@dataclass(frozen=True)
class HuntBlock:
    spec: HuntSpec

    def __call__(self, number: int) -> Row:
        spec, findings = self.spec, FindingSet()
        with contextlib.closing(open_target(spec)) as target:
            harness = Harness(spec.game, target, Oracle(spec))
            if spec.agent == "exhaustive":
                row = exhaust(spec, harness, findings)
                return row | {"findings": [asdict(one) for one in findings.sorted()]}
            row = self._hunt(spec.agent, number, harness, findings)
            if spec.agent == "xcs":
                others = FindingSet()
                row["random"] = self._hunt("random", number, harness, others)
                for finding in others.sorted():  # what only it found is no less a fault
                    findings.add(finding, games=0)
            shortest = [asdict(harness.shrink(finding)) for finding in findings.sorted()]
        return row | {"findings": shortest}

    def _hunt(self, agent: Agent, number: int, harness: Harness, findings: FindingSet) -> Row:
        """The seats' games are numbered as if they took turns."""
        spec, tallies, seats = self.spec, [], len(self.spec.seats)
        for index, seat in enumerate(spec.seats):
            games = (spec.games + seats - 1 - index) // seats
            seed = derive_seed(spec.seed, "hunt", number, agent, seat)
            run = _compiled if is_compiled(spec) else _stepwise
            tallies.append(
                run(replace(spec, agent=agent, games=games, seed=seed), seat, harness, findings)
            )
        firsts = [seats * (t.first - 1) + n for n, t in enumerate(tallies, 1) if t.first]
        row: Row = {"first_failure": min(firsts, default=None)}
        for key in ("games", "failures", "seconds", "positions"):
            row[key] = sum(getattr(tally, key) for tally in tallies)
        if agent == "xcs" and number == 0:
            row["rules"] = [rule for tally in tallies for rule in tally.rules]
        return row


def _stepwise(spec: HuntSpec, seat: Side, harness: Harness, findings: FindingSet) -> _Tally:
    hunter: Hunter = RandomHunter(spec.seed)
    if spec.agent == "xcs":
        compile_xcs(for_graphs=False)
        hunter = XcsHunter(harness.game, spec.xcs, spec.seed)
    elif spec.agent == "uct":
        hunter = UctHunter(NEVER_LOSES in spec.features, spec.seed)
    tally, asked, limit = _Tally(), set[int](), harness.target.setbacks + MOST_SETBACKS
    began = time.perf_counter()
    while tally.games < spec.games and harness.target.setbacks < limit:
        tally.games += 1
        end, broken = harness.play(hunter.choose, seat, derive_seed(spec.seed, tally.games))
        hunter.learn(bool(broken), end.state.result == "draw")
        asked.update(hash(ply.before) for ply in end.plies if ply.side != seat)
        for finding in broken:
            findings.add(finding)
        if broken:
            tally.failures, tally.first = tally.failures + 1, tally.first or tally.games
    tally.seconds, tally.positions = time.perf_counter() - began, len(asked)
    tally.rules = _rules(hunter, spec, seat) if isinstance(hunter, XcsHunter) else []
    return tally


class _Known:
    """A target that is no black box, as a graph on which compiled code can play."""

    def __init__(self, spec: HuntSpec, seat: Side) -> None:
        choices, game = known_choices(spec), spec.game
        assert choices
        self._oracle, cells = Oracle(spec), encoding_of(game)
        self.tree = tree = GameTree(game, seat, lambda at: [*choices(at.state)], self._oracle)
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

    def _findings(self, written: int) -> list[Finding]:
        node, game = 0, self.tree.positions[0]
        for shift in reversed(range(0, written.bit_length(), STEP_BITS)):
            edge = self.tree.edges[node][(written >> shift) % (1 << STEP_BITS) - 1]
            node, game = edge.to or 0, game.play(str(edge.answer))
        return list(self._oracle.findings(game, self.tree.seat))


_remembered = functools.lru_cache(4)(_Known)


def _compiled(spec: HuntSpec, seat: Side, harness: Harness, findings: FindingSet) -> _Tally:
    # Someone's own feature may be edited while a cluster's worker lives on.
    make = _Known if any(map(is_function, spec.features)) else _remembered
    known = make(replace(spec, agent="random", games=0, seed=0), seat)
    compile_xcs(for_graphs=True)
    hunter, tally = XcsHunter(harness.game, spec.xcs, spec.seed), _Tally()
    for position in known.tree.positions[:10]:
        hunter.meet(position.state)
    seen, learning = np.zeros(len(known.graph.kind), np.int64), spec.agent == "xcs"
    while tally.games < spec.games:
        size, began = min(_SLICE, spec.games - tally.games), time.thread_time()
        failed = hunter.learner.play(known.graph, size, learning, tally.failures, seen)
        tally.seconds += time.thread_time() - began  # of a processor, whatever else it is doing
        if len(places := np.flatnonzero(failed)):
            tally.first = tally.first or tally.games + int(places[0]) + 1
        for written, count in zip(*np.unique(failed[places], return_counts=True), strict=True):
            for finding in known.findings(int(written)):
                findings.add(finding, int(count))
        tally.games, tally.failures = tally.games + size, tally.failures + len(places)
    tally.positions = int(seen[known.graph.kind == TARGET].sum())
    tally.rules = _rules(hunter, spec, seat) if learning else []
    return tally


def _rules(hunter: XcsHunter, spec: HuntSpec, seat: Side) -> list[Row]:
    """Those that most expect a failure, for how well they have been tried."""
    cells = encoding_of(spec.game)
    rules = hunter.learner.rules()
    rules.sort(key=lambda r: -r.prediction * r.fitness * r.experience / (r.experience + 20))
    return [
        asdict(rule)
        | {
            "seat": seat,
            "condition": " / ".join(" ".join(row) for row in cells.rows(rule.condition)),
            "action": hunter.names[rule.action],
        }
        for rule in rules[:_RULES]
    ]
