"""What a search has found, and which move it therefore advises."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tandem.engine._mcts.steering import UNSTEERED, Steering
from tandem.games import IllegalMoveError

Proven = Literal["win", "draw", "loss"]
_PROVEN_Q: dict[Proven, float] = {"win": 100.0, "draw": 50.0, "loss": 0.0}
FEWEST_SHOWN = 30  # visits
_INDEPENDENT = 4


@dataclass(frozen=True)
class MoveStats:
    """From the mover's point of view.

    A simulation whose result has since been proven impossible counts as the nearest possible one,
    so all of a proven move's simulations have its proven result.
    """

    move: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    proven: Proven | None = None
    within: int | None = None  # a proven win or loss takes at most this many moves, this included
    # Its Q, from an adviser that does not get that by counting. A proof comes before it.
    estimate: float | None = field(default=None, repr=False)
    least_margin: float = field(default=0.0, repr=False, kw_only=True)
    visits: int = field(init=False)
    q: float | None = field(init=False)  # from 0 to 100, or None while nothing is known

    def __post_init__(self) -> None:
        visits = self.wins + self.draws + self.losses
        q = _PROVEN_Q.get(self.proven) if self.proven else self.estimate
        if q is None and visits:
            q = 100 * (self.wins + self.draws / 2) / visits
        vars(self).update(visits=visits, q=q)

    @property
    def margin(self) -> float | None:
        """About how far Q may yet move, in points. None if it is proven or was not counted.

        It is Agresti and Coull's 95% half-width. Simulations share a tree, so that many of them
        say less than as many independent games would.
        """
        if self.proven or not self.visits:
            return None
        games = min(self.visits, _INDEPENDENT * math.sqrt(self.visits))
        wins, losses = (
            (games * count / self.visits + 2) / (games + 4) for count in (self.wins, self.losses)
        )
        variance = (wins + losses - (wins - losses) ** 2) / (games + 4)
        return max(98 * math.sqrt(variance), self.least_margin)

    @property
    def showable(self) -> bool:
        """Whether its Q has enough behind it to be put before a person."""
        return self.q is not None and (self.margin is None or self.visits >= FEWEST_SHOWN)


@dataclass(frozen=True)
class Analysis:
    """What a search has found so far."""

    moves: Sequence[MoveStats]  # every legal move, in the game's order
    best: str
    steering: Steering = UNSTEERED
    seconds: float = 0.0

    @cached_property
    def simulations(self) -> int:
        return sum(stats.visits for stats in self.moves)

    def share(self, stats: MoveStats) -> float:
        """The move's part of all simulations, from 0 to 1."""
        return stats.visits / max(self.simulations, 1)

    @cached_property
    def too_close(self) -> tuple[str, ...]:
        """The other enabled moves whose Q is within the margins of the best move's."""
        best = self.of(self.best)
        if best.proven in ("win", "loss") or not best.showable:
            return ()
        return tuple(
            stats.move
            for stats in self.moves
            if stats is not best
            and stats.showable
            and stats.move not in self.steering.disabled
            and (best.q or 0) - (stats.q or 0) < math.hypot(best.margin or 0, stats.margin or 0)
            and (best.margin or stats.margin)
        )

    def of(self, move: str) -> MoveStats:
        """Whatever its letter case and the spaces round it."""
        for name in (move, str(move).strip().lower()):
            for stats in self.moves:
                if stats.move == name:
                    return stats
        legal = " ".join(stats.move for stats in self.moves)
        raise IllegalMoveError(f"{move!r:.40} is not among the legal moves here: {legal:.200}")


def advise(enabled: Sequence[MoveStats], prioritised: Collection[str] = ()) -> str:
    """The quickest proven win, else the highest Q with enough visits. Ties go to the first.

    Visits alone would not do: a prioritised move takes most of them, whatever it is worth. For the
    same reason, its visits have no say in how many are enough.
    """
    if wins := [stats for stats in enabled if stats.proven == "win"]:
        return min(wins, key=lambda stats: (stats.within or 0, -(stats.estimate or 0))).move
    hopeful = [stats for stats in enabled if stats.proven != "loss"]
    if not hopeful:
        return max(enabled, key=lambda stats: (stats.within or 0, stats.estimate or 0)).move
    open_ = [stats for stats in hopeful if not stats.proven and stats.visits]
    plain = [stats for stats in open_ if stats.move not in prioritised]
    visits = [stats.visits for stats in plain or open_]
    enough = min(math.isqrt(sum(visits)), max(visits, default=0))
    sound = [stats for stats in hopeful if stats.proven or stats.visits >= enough]
    return max(sound, key=lambda stats: (stats.q or 0, bool(stats.proven), stats.visits)).move
