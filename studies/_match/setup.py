"""Everything that is decided before a person's match begins."""

import os
import secrets
from dataclasses import dataclass, replace
from typing import Any, Literal

from tandem.engine._advice.explanation import for_explaining
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._players.kinds import evolved_spec, is_search
from tandem.engine._players.naming import adviser_spec
from tandem.engine._players.spec import PlayerSpec, search_settings
from tandem.games._core.state import SIDES, Game, Side, find_game
from tandem.studies._match.engines import engine, referee
from tandem.studies._match.evolved import Evolved
from tandem.studies._match.support import FULL_SUPPORT, Support
from tandem.studies._match.trial import TrialSetup

Role = Literal["opponent", "adviser", "referee", "stand-in"]

DEFAULT_OPPONENT = "level3"
ADVISER_SECONDS = (3, 9, 30)  # the default first, then the paper's two clocks


@dataclass(frozen=True)
class Seat:
    engine: PlayerSpec
    seed: int  # each move's seed is derived from this and the move's number


@dataclass(frozen=True)
class MatchSetup:
    game: Game
    person: Side
    seed: int
    opponent: Seat | None  # None for two people at one board, and in a trial
    adviser: Seat | None  # None in unassisted play
    referee: Seat
    support: Support = FULL_SUPPORT
    stand_in: Seat | None = None  # an engine that plays the person's side while they watch
    trial: TrialSetup | None = None  # the match is then one move, from its position

    @property
    def seats(self) -> dict[Role, Seat]:
        seats: dict[Role, Seat | None] = {
            "opponent": self.opponent,
            "referee": self.referee,
            "adviser": self.adviser,
            "stand-in": self.stand_in,
        }
        return {role: seat for role, seat in seats.items() if seat}

    @property
    def human_sides(self) -> tuple[Side, ...]:
        return () if self.stand_in else (self.person,) if self.opponent or self.trial else SIDES

    def player(self, side: Side) -> str:
        """Who plays a side, as it is stored. Only a "person" has their moves graded."""
        if self.human_sides == SIDES:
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
    return f"learned:seconds={seconds:g},threads={min(max((os.cpu_count() or 1) // 2, 1), 4)}"


def free_play(
    game: str | Game,
    person: Side = "first",
    opponent: str | Evolved | None = DEFAULT_OPPONENT,
    adviser: str | None = None,
    seed: int | None = None,
    stand_in: str | None = None,
) -> MatchSetup:
    game, seed = find_game(game), secrets.randbits(63) if seed is None else seed
    clock = Budget(seconds=ADVISER_SECONDS[0])
    specs = {"referee": referee(game)}
    if adviser is not None:
        specs["adviser"] = adviser_spec(game, adviser, clock)
    if opponent is not None:
        specs["opponent"] = (
            engine(game, opponent) if isinstance(opponent, str) else evolved_spec(*opponent)
        )
    if stand_in:
        specs["stand-in"] = engine(game, stand_in)
    seats = {role: Seat(spec, derive_seed(seed, role)) for role, spec in specs.items()}
    return MatchSetup(
        game=game,
        person=person,
        seed=seed,
        opponent=seats.get("opponent"),
        stand_in=seats.get("stand-in"),
        adviser=seats.get("adviser"),
        referee=seats["referee"],
    )


def explaining_settings(seat: Seat, game: Game) -> Settings:
    """For asking why not: the seat's own search, or `strong` if it is no search of Tandem's."""
    spec = seat.engine if is_search(seat.engine) else engine(game, "strong")
    return for_explaining(search_settings(spec))


def rematch(setup: MatchSetup) -> MatchSetup:
    """The same match with new seeds."""
    seed = derive_seed(setup.seed, "rematch")
    seats: dict[str, Any] = {
        role.replace("-", "_"): replace(seat, seed=derive_seed(seed, role))
        for role, seat in setup.seats.items()
    }
    return replace(setup, seed=seed, **seats)
