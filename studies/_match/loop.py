"""The one match loop. A person, an engine and a simulated player are all just players to it."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from tandem.engine._mcts.analysis import MoveStats
from tandem.engine._players.kinds import new_player
from tandem.engine._players.spec import Engine, PlayerSpec
from tandem.games._core.state import Game, Result, Side, State, other


@dataclass(frozen=True)
class Ply:
    """One move of a match."""

    before: State
    move: str

    @property
    def side(self) -> Side:
        return self.before.to_move


@dataclass(frozen=True)
class Position:
    """A state, and the moves that led to it."""

    state: State
    plies: tuple[Ply, ...] = ()

    @classmethod
    def after(cls, game: Game, moves: Sequence[str]) -> "Position":
        position = cls(game.start())
        for move in moves:
            position = position.play(move)
        return position

    def play(self, move: str) -> "Position":
        after = self.state.play(move)
        return Position(after, (*self.plies, Ply(self.state, after.moves[-1])))

    @property
    def moves(self) -> list[str]:
        return list(self.state.moves)

    @property
    def start(self) -> State:
        return self.plies[0].before if self.plies else self.state

    @property
    def set_up(self) -> bool:
        """Whether it began from another position than the game's first."""
        return self.start != self.state.game.start()

    def path(self) -> "list[Position]":
        """Every position from its start to itself."""
        earlier = (Position(ply.before, self.plies[:n]) for n, ply in enumerate(self.plies))
        return [*earlier, self]

    def taken_back(self, sides: Collection[Side]) -> tuple[str, ...] | None:
        """The moves before the latest turn of one of these sides, or None if they have had none."""
        plies = list(self.plies)
        while plies and plies[-1].side not in sides:
            plies.pop()
        if not plies:
            return None
        side = plies[-1].side
        while plies and plies[-1].side == side:
            plies.pop()
        return tuple(ply.move for ply in plies)

    @property
    def number(self) -> int:
        """The number of the next move, from 1."""
        return len(self.plies) + 1


@dataclass(frozen=True)
class Choice:
    move: str
    seconds: float | None = None  # for a player who knows better than the loop's own clock
    verdict: MoveStats | None = None  # what a search of Tandem's made of the move


class Player(Protocol):
    def choose(self, position: Position) -> Choice:
        """May raise `Resignation`."""


@dataclass(frozen=True)
class EnginePlayer:
    engine: Engine

    def choose(self, position: Position) -> Choice:
        from tandem.engine._players.builtin import SearchPlayer  # numba takes a while to load

        move = self.engine.choose(position.state)
        return Choice(
            move, verdict=self.engine.verdict if isinstance(self.engine, SearchPlayer) else None
        )


def player_for(
    spec: PlayerSpec, game: Game, seed: int, stop: Callable[[], bool] = lambda: False
) -> Player:
    return EnginePlayer(new_player(spec, game, seed, stop))


class Resignation(Exception):
    def __init__(self, side: Side) -> None:
        self.side = side


@dataclass(frozen=True)
class Ending:
    position: Position
    result: Result
    resigned: bool = False


def play_match(
    position: Position,
    players: Mapping[Side, Player],
    record: Callable[[Position, float], None] = lambda _position, _seconds: None,
) -> Ending:
    """Play on from `position`. Each move and its thinking time go to `record` before the next."""
    while position.state.result is None:
        began = time.perf_counter()
        try:
            choice = players[position.state.to_move].choose(position)
        except Resignation as resignation:
            return Ending(position, other(resignation.side), resigned=True)
        seconds = time.perf_counter() - began if choice.seconds is None else choice.seconds
        position = position.play(choice.move)
        record(position, seconds)
    return Ending(position, position.state.result)
