"""What the tuner needs of a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import NamedTuple, Protocol

from typing_extensions import TypedDict

from tandem.engine._fuzzy.reasoner import Reasoner, Reasons
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.games._kernel.record import Floats

Setting = Mapping[str, float]  # a value for each of the game's parameters
NAME, RESERVED = "[a-z][a-z0-9_]{0,39}", ("else", "any", "decision")  # in tables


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


def fitness_of(results: Floats, win: str | None) -> Floats:
    """From scores and wins, on the last axis. A `win` that Tandem had to define adds nothing.

    A threshold would reward a player who often just reaches it, and does worse on the whole.
    """
    fitness: Floats = results[..., 0] if win else results.sum(axis=-1)
    return fitness


class CrashedGame(TypedDict):
    """A game that raised an exception, or broke its interface. It counts as lost."""

    feature: str  # as a hunt names it
    cause: str
    detail: str
    seed: int
    setting: dict[str, int | float]
    amounts: dict[str, float]
    decisions: list[str]  # with those that were refused; the last may be the one that failed


def cause_of(crash: CrashedGame) -> str:
    return ": ".join(filter(None, [crash["cause"], crash["detail"]]))


class TunableGame(Protocol):
    version: str | None  # changes when its results do; None if nobody can tell
    noun: str  # for its seeded games
    own_tables: Traversable | None  # used unless others are named
    vocabulary: Vocabulary
    parameters: dict[str, Parameter]
    # For a game whose scores are not from 0 to 1 by themselves: those that count as 0 and as 1.
    returns: tuple[float, float] | None
    win: str | None  # what counts as one, if the game does not say
    crashes: dict[str, CrashedGame]  # the shortest of each cause, in the games played so far

    def affordable(self, reasoner: Reasoner, setting: Setting) -> int:
        """How many games a run has time for. It is counted and not timed, so that runs repeat."""

    def play(
        self, reasoner: Reasoner, players: Floats, setting: Setting, seeds: Sequence[int]
    ) -> Floats:
        """For each row of genes and each seed: the game's score from 0 to 1, and 1 for a win."""

    def trace(self, reasoner: Reasoner, setting: Setting, seed: int) -> Iterator[TraceStep]:
        """One game, by the player that the reasoner has adopted."""
