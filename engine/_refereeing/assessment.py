"""What the referee finds in one position. Results are -1, 0 and 1, for the player to move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tandem.engine._mcts.analysis import Analysis, MoveStats, Proven

# The chance that the players see one move further. After that, players of level 3 go on.
FORESIGHT = 0.8
LOSS, DRAW, WIN = -1, 0, 1
_PROVEN: dict[int, Proven] = {LOSS: "loss", DRAW: "draw", WIN: "win"}


@dataclass(frozen=True)
class AssessedMove:
    move: str
    q: float
    first_look: float  # Q with no foresight
    at_least: int = LOSS
    at_most: int = WIN
    within: int | None = None  # as in `MoveStats`
    careless: bool = False  # it loses by the end of the opponent's turn, and another does not


@dataclass(frozen=True)
class PracticalStats(MoveStats):
    """Its Q is its estimate, whatever is proven."""

    sound: bool | None = None
    careless: bool = False

    def __post_init__(self) -> None:
        vars(self).update(visits=0, q=self.estimate)


@dataclass(frozen=True)
class Assessment:
    moves: Sequence[AssessedMove]  # every legal move, in the game's order
    depth: int  # in moves, the graded one included; forced moves come on top
    promised: int = LOSS  # some move is proven to get this, though it may not be known which

    @property
    def at_least(self) -> int:
        return max(self.promised, *(one.at_least for one in self.moves))

    @property
    def at_most(self) -> int:
        return max(one.at_most for one in self.moves)

    def sound(self, move: AssessedMove) -> bool | None:
        """Whether it keeps the exact result. That can be known where the result is not."""
        if move.at_most < self.at_least:
            return False
        rival = max((one.at_most for one in self.moves if one is not move), default=LOSS)
        return True if move.at_least >= rival or rival < self.at_least else None

    @cached_property
    def analysis(self) -> Analysis:
        """Its best move is the one with the highest Q that is not known to be a fault."""
        moves = [
            PracticalStats(
                one.move,
                proven=_PROVEN[one.at_least] if one.at_least == one.at_most else None,
                within=one.within,
                estimate=one.q,
                sound=self.sound(one),
                careless=one.careless,
            )
            for one in self.moves
        ]
        best = max(moves, key=lambda s: (s.sound is not False, not s.careless, s.q or 0))
        return Analysis(tuple(moves), best.move)
