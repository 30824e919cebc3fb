"""Every game that a target can be drawn into, for a game that is small enough."""

import math
import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tandem.games._core.state import Game, Side, State, other
from tandem.studies._batch.hunt.faults import Fault, FindingSet
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._common.errors import HuntError
from tandem.studies._match.loop import Position

MOST_POSITIONS = 200_000
_PROBES = 20

# The target's answers to a position, each as likely as another.
Answers = Callable[[Position], list[str | Fault]]


@dataclass(frozen=True)
class Edge:
    answer: str | Fault
    to: int | None  # None after a fault
    breaks: bool


@dataclass(frozen=True)
class ExactCounts:
    games: int
    failing: int
    random: Fraction  # the chance that a feature is broken, for a hunter who moves at random
    best: Fraction  # and for the best hunter


class GameTree:
    """The start is node 0.

    With `merging`, games that reach the same position share a node, which has the moves of a
    shortest one.
    """

    def __init__(
        self, game: Game, seat: Side, answers: Answers, oracle: Oracle, merging: bool = True
    ) -> None:
        _refuse_if_large(game, seat)
        self.seat, self._oracle = seat, oracle
        self.positions, self.edges = [Position(game.start())], list[list[Edge]]()
        known: dict[State, int] = {game.start(): 0}
        waiting = deque(self.positions)
        while waiting:
            position, edges = waiting.popleft(), []
            state = position.state
            asked = state.result is None and state.to_move != seat
            for answer in answers(position) if asked else state.legal_moves():
                if isinstance(answer, Fault):
                    edges.append(Edge(answer, None, True))
                    continue
                after = position.play(answer)
                if not merging or after.state not in known:
                    known[after.state] = len(self.positions)
                    self.positions.append(after)
                    waiting.append(after)
                breaks = bool(oracle.broken(state, answer, other(seat)))
                edges.append(Edge(answer, known[after.state], breaks))
            self.edges.append(edges)
            if len(self.positions) > MOST_POSITIONS:
                raise _too_large(game)

    def asked(self, node: int) -> bool:
        return bool(self.edges[node]) and self.positions[node].state.to_move != self.seat

    def exact(self) -> ExactCounts:
        known: dict[int | None, ExactCounts] = {}

        def below(node: int | None) -> ExactCounts:
            if node is None or not self.edges[node]:
                return ExactCounts(1, 0, Fraction(0), Fraction(0))
            if node not in known:
                parts = []
                for edge in self.edges[node]:
                    part, sure = below(edge.to), Fraction(1)
                    parts.append(
                        ExactCounts(part.games, part.games, sure, sure) if edge.breaks else part
                    )
                bests = [part.best for part in parts]
                known[node] = ExactCounts(
                    games=sum(part.games for part in parts),
                    failing=sum(part.failing for part in parts),
                    random=sum((part.random for part in parts), Fraction(0)) / len(parts),
                    best=sum(bests, Fraction(0)) / len(parts) if self.asked(node) else max(bests),
                )
            return known[node]

        return below(0)

    def add_findings(self, findings: FindingSet) -> None:
        """From a shortest game to each move that breaks a feature."""
        for position, edges in zip(self.positions, self.edges, strict=True):
            for answer in (edge.answer for edge in edges if edge.breaks):
                if isinstance(answer, Fault):
                    breaches = self._oracle.findings(position, self.seat, answer)
                else:
                    breaches = self._oracle.findings(position.play(answer), self.seat)
                for finding in breaches:
                    findings.add(finding, games=0)


def _refuse_if_large(game: Game, seat: Side) -> None:
    """By Knuth's estimate of the hunter's choices, before any time is spent on the target."""
    rng, sizes = random.Random(0), []
    for _ in range(_PROBES):
        state, choices = game.start(), []
        while moves := state.legal_moves():
            choices.append(len(moves) if state.to_move == seat else 1)
            state = state.play(moves[int(rng.random() * len(moves))])
        sizes.append(math.prod(choices))
    if max(sizes) > MOST_POSITIONS:
        raise _too_large(game)


def _too_large(game: Game) -> HuntError:
    return HuntError(
        f"{game.name} is too large to search exhaustively: the limit is {MOST_POSITIONS:,} "
        "positions; use --agent uct"
    )
