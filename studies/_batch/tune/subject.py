"""What the tuner needs of a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import NamedTuple, Protocol

from tandem.engine._fuzzy.reasoner import Reasoner, Reasons
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.record import Floats

Setting = Mapping[str, float]  # a value for each of the game's parameters


class Parameter(NamedTuple):
    """If all three are whole numbers, so is every value."""

    default: float
    least: float
    most: float

    @property
    def whole(self) -> bool:
        return all(isinstance(number, int) for number in self)


@dataclass(frozen=True)
class TraceStep:
    reasons: Reasons
    command: str  # what the decision came to, if the game has commands
    answer: str  # what the game showed


class TunableGame(Protocol):
    version: str | None  # changes when its results do; None if nobody can tell
    noun: str  # for its seeded games
    own_tables: Traversable  # used unless others are named
    vocabulary: Vocabulary
    parameters: dict[str, Parameter]

    def play(
        self, reasoner: Reasoner, players: Floats, setting: Setting, seeds: Sequence[int]
    ) -> Floats:
        """For each row of genes and each seed: the game's score from 0 to 1, and 1 for a win."""

    def trace(self, reasoner: Reasoner, setting: Setting, seed: int) -> Iterator[TraceStep]:
        """One game, by the player that the reasoner has adopted."""
