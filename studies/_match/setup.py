"""Everything that is decided before a person's match begins."""

import os
import secrets
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.settings import Budget
from tandem.engine._mcts.steering import Action
from tandem.games._core.catalogue import entry
from tandem.games._core.state import SIDES, Side
from tandem.studies._match.engines import Engine, engine, referee
from tandem.studies._match.evolved import NAMES, Evolved, evolved

Role = Literal["opponent", "adviser", "referee", "stand-in"]
Tool = Literal["disable", "prioritise"]
Timing = Literal["always", "on-request", "after-first-choice"]
Aid = Literal[
    "plot", "rules", "board", "lines", "why-not", "review", "try-again", "practice", "progress",
    "take-back",
]  # fmt: skip

DEFAULT_OPPONENT = "level3"
ADVISER_SECONDS = (3, 9, 30)  # the default first, then the paper's two clocks


@dataclass(frozen=True)
class Seat:
    engine: Engine
    seed: int  # each move's seed is derived from this and the move's number


@dataclass(frozen=True)
class EvolvedSeat:
    """Such a player can play a side, but has no statistics with which to advise or to grade."""

    engine: Evolved
    seed: int


def playing_seat(player: Engine | Evolved, seed: int) -> Seat | EvolvedSeat:
    return EvolvedSeat(player, seed) if isinstance(player, Evolved) else Seat(player, seed)


@dataclass(frozen=True)
class Support:
    """What help a person gets, given an adviser. Free play has all of it; a study chooses."""

    steering: frozenset[Tool] = frozenset(get_args(Tool))
    advice: Timing = "always"
    aids: frozenset[Aid] = frozenset(get_args(Aid))

    def allows(self, action: Action) -> bool:
        return ("disable" if action in ("disable", "enable") else "prioritise") in self.steering


FULL_SUPPORT = Support()


@dataclass(frozen=True)
class MatchSetup:
    game: str
    person: Side
    seed: int
    opponent: Seat | EvolvedSeat | None  # None for two people at one board
    adviser: Seat | None  # None in unassisted play
    referee: Seat
    support: Support = FULL_SUPPORT
    stand_in: Seat | None = None  # an engine that plays the person's side while they watch

    @property
    def seats(self) -> dict[Role, Seat | EvolvedSeat]:
        seats: dict[Role, Seat | EvolvedSeat | None] = {
            "opponent": self.opponent,
            "referee": self.referee,
            "adviser": self.adviser,
            "stand-in": self.stand_in,
        }
        return {role: seat for role, seat in seats.items() if seat}

    @property
    def human_sides(self) -> tuple[Side, ...]:
        return () if self.stand_in else (self.person,) if self.opponent else SIDES

    def player(self, side: Side) -> str:
        """Who plays a side, as it is stored. Only a "person" has their moves graded."""
        if self.opponent is None:
            return "guest"
        return "opponent" if side != self.person else "stand-in" if self.stand_in else "person"


@dataclass(frozen=True)
class Branch:
    """A match that begins from the middle of another. Stored moves are never deleted."""

    cause: Literal["take-back", "play-on"]
    parent_id: str | None  # None for a game that was pasted
    moves: tuple[str, ...]


def default_adviser(seconds: float = ADVISER_SECONDS[0]) -> str:
    """Half of the processors are left to the window and the referee."""
    return f"strong:seconds={seconds:g},threads={min(max((os.cpu_count() or 1) // 2, 1), 4)}"


def free_play(
    game: str,
    person: Side = "first",
    opponent: str | Evolved | None = DEFAULT_OPPONENT,
    adviser: str | None = None,
    seed: int | None = None,
    stand_in: str | None = None,
) -> MatchSetup:
    game = entry(game).name
    seed = secrets.randbits(63) if seed is None else seed
    advising = None
    if adviser is not None:
        chosen = engine(game, adviser, Budget(seconds=ADVISER_SECONDS[0]))
        if (chosen.settings.budget.simulations or INTERVALS) < INTERVALS:
            raise SettingsError(f"the adviser needs at least {INTERVALS} simulations")
        advising = Seat(chosen, derive_seed(seed, "adviser"))

    rival = None
    if opponent is not None:
        player = opponent if isinstance(opponent, Evolved) else _named(game, opponent)
        rival = playing_seat(player, derive_seed(seed, "opponent"))
    watched = Seat(engine(game, stand_in), derive_seed(seed, "stand-in")) if stand_in else None

    return MatchSetup(
        game=game,
        person=person,
        seed=seed,
        opponent=rival,
        stand_in=watched,
        adviser=advising,
        referee=Seat(referee(game), derive_seed(seed, "referee")),
    )


def _named(game: str, name: str) -> Engine | Evolved:
    return evolved(game, name) or engine(game, name, others=NAMES)


def rematch(setup: MatchSetup) -> MatchSetup:
    """The same match with new seeds."""
    seed = derive_seed(setup.seed, "rematch")
    seats: dict[str, Any] = {
        role.replace("-", "_"): replace(seat, seed=derive_seed(seed, role))
        for role, seat in setup.seats.items()
    }
    return replace(setup, seed=seed, **seats)
