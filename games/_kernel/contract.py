"""The contract between a game and everything that plays it.

A state is a NamedTuple of a class that belongs to one game. Compiled code picks the rules by that
class, which lets one generic search be specialised for each game and still be cached on disk. A
state's fields are words; a game that needs more may add arrays, and must then give a `key`. A move
is a number from 0 to 32,767. Nothing here checks its arguments: `State` does that.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tandem.games._kernel.grid import Board, Cell
from tandem.games._kernel.jit import Ints, kernel

S = TypeVar("S")

MAX_INPUT_WORDS = 128
LANES = 64  # playouts at once
FIRST, SECOND = 0, 1
# An outcome is the first player's score in half points.
ONGOING, SECOND_WINS, DRAW, FIRST_WINS = -1, 0, 1, 2


@kernel
def win_for(player: int) -> int:
    return FIRST_WINS - 2 * player


@dataclass(frozen=True)
class Features(Generic[S]):
    """What a linear evaluation can weigh. Each count is the mover's less the other player's."""

    squares: dict[str, tuple[Cell, ...]]  # families of cells that symmetry makes alike
    others: tuple[str, ...]  # these may be slow to count
    phases: tuple[str, ...]
    # Kernels. The first two give a tuple with a count for each name.
    count_squares: Callable[[S], tuple[int, ...]]
    count_others: Callable[[S], tuple[int, ...]]
    phase: Callable[[S], int]
    # How well the mover has done in a finished game, each from 0 to 1: the margin, and its prizes.
    terminal_scores: Callable[[S], tuple[float, float]]
    terminal_score_names: tuple[str, str]
    standard: tuple[float, ...]  # well-known weights of the squares, to measure players against


@dataclass(frozen=True)
class Facts(Generic[S]):
    """A state as statements that hold or do not."""

    names: Sequence[str]
    holding: Callable[[S], Sequence[int]]


@dataclass(frozen=True, eq=False)
class Rules(Generic[S]):
    version: int  # stored with each match; raise it when the legal moves or their effects change
    start: S
    max_moves: int  # no state has more legal moves
    max_length: int  # no game has more moves

    # The core, as kernels. `legal` and `play` are only asked about unfinished games.
    legal: Callable[[S, Ints], int]  # fills the array and returns the count, at least 1
    play: Callable[[S, int], S]
    mover: Callable[[S], int]  # FIRST or SECOND; the same player may move twice in a row
    outcome: Callable[[S], int]

    # The notation, in plain Python.
    name_move: Callable[[int], str]
    # Why a text that names no legal move is refused, or None if it is no move at all.
    objection: Callable[[S, str], str | None] = lambda _state, _text: None

    # Optional kernels, only asked about unfinished games. `generic` has the fallback of each.
    # From a state and a seed to the outcome of uniformly random play.
    playout: Callable[[S, int], int] | None = None
    # The same for an informed playout, such as one that takes wins.
    decisive_playout: Callable[[S, int], int] | None = None
    # Like `legal`, but most promising first, and without moves that are surely no better than one
    # that it keeps. A quicker win and a slower loss count as better.
    candidates: Callable[[S, Ints], int] | None = None
    # A well-mixed word that differs between states.
    key: Callable[[S], int] | None = None
    # Whether an exact search from here has a fair chance to finish.
    solvable: Callable[[S], bool] | None = None

    features: Features[S] | None = None  # without them, no player can be evolved
    board: Board[S] | None = None
    facts: Facts[S] | None = None  # without them, the bits of the state's words

    # For rule sheets, in plain Python.
    spell: Callable[[S, str], str] = lambda _state, text: text  # as the move is named
    fault: Callable[[S], str | None] = lambda _state: None  # why the rules make no sense here
    cost: int = 1  # about how many times as long a move takes as one of a built-in game

    # A kernel that fills the array with words, each bit of which is an input to a network. It
    # returns their count, which is always the same. Weights stop fitting when this changes.
    inputs: Callable[[S, Ints], int] | None = None
    # In plain Python: the outcome with best play, if a table has it, and otherwise ONGOING.
    known_outcome: Callable[[S], int] | None = None
    say: Callable[[str], str] = lambda move: move  # for rule sheets: a move in words
    # For rule sheets, a kernel: given any state, up to LANES unfinished ones and a seed, it fills
    # the array with the outcome of a random playout from each of those.
    playouts: Callable[[S, list[S], int, Ints], None] | None = None

    def __post_init__(self) -> None:
        state_class = type(self.start)
        # numba tells tuple classes apart by name alone, and would run one game's code on another.
        for known, rules in list(BY_STATE_CLASS.items()):
            shared = known is state_class and rules.play is self.play and self.facts  # by sheets
            if known.__name__ == state_class.__name__ and not shared:
                raise ValueError(f"another game's state is already called {state_class.__name__}")
        BY_STATE_CLASS[state_class] = self


BY_STATE_CLASS: dict[type, Rules[Any]] = {}
