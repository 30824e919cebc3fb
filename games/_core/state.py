"""Games and states as Python sees them: checked, immutable and in the players' notation."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from tandem.games._core.catalogue import Entry, entry
from tandem.games._errors import IllegalMoveError, SheetError
from tandem.games._gdl.source import sheet

if TYPE_CHECKING:
    from tandem.games._core.compiled import Compiled

Side = Literal["first", "second"]
Result = Literal["first", "second", "draw"]
SIDES: tuple[Side, Side] = ("first", "second")
_RESULTS: dict[int, Result] = {0: "second", 1: "draw", 2: "first"}


@dataclass(frozen=True)
class Game:
    """A game's rules. Get one from `load`."""

    name: str

    @property
    def about(self) -> Entry:
        return entry(self.name)

    def start(self) -> "State":
        """The opening position. The first call compiles the rules, or reads them from the cache."""
        return State(self, kernels(self).rules.start)


@dataclass(frozen=True)
class State:
    """A position. Get one from `Game.start` or `State.play`."""

    game: Game
    _packed: Any = field(repr=False)

    @cached_property
    def _inspected(self) -> tuple[int, int, dict[str, int]]:
        return kernels(self.game).inspect_state(self._packed)

    @property
    def to_move(self) -> Side:
        """Whose move it is. A player may move twice in a row."""
        return SIDES[self._inspected[0]]

    @property
    def result(self) -> Result | None:
        """The winner, or "draw", or None while the game goes on."""
        return _RESULTS.get(self._inspected[1])

    def legal_moves(self) -> list[str]:
        """The moves that `play` accepts, always in the same order. A finished game has none."""
        return list(self._inspected[2])

    def play(self, move: str) -> "State":
        """The position after `move`. An illegal one raises `IllegalMoveError`, which says why."""
        number = self._inspected[2][checked(self, move)]
        game = kernels(self.game)
        after = game.step(self._packed, number)
        if fault := game.rules.fault(after):
            cause = f"after {move.strip()}, {fault}; `tandem games check` looks for the way there"
            raise SheetError(cause, origin=self.game.name)
        return State(self.game, after)


def load(name: str | os.PathLike[str]) -> Game:
    """The game of this name, or of this rule sheet. `UnknownGameError` says why there is none."""
    about = entry(name)
    if not about.source:
        from tandem.games._gdl.game import sheet_game  # here, because numba takes a while to load

        if objection := sheet_game(about.name).objection:
            raise SheetError(objection, origin=sheet(about.name).origin)
    return Game(about.name)


def kernels(game: Game) -> "Compiled":
    from tandem.games._core.compiled import compiled  # here, because numba takes a while to load

    return compiled(game.name)


def packed(state: State) -> Any:
    """The state as its game's kernels take it."""
    return state._packed


def move_numbers(state: State) -> dict[str, int]:
    return dict(state._inspected[2])


def other(side: Side) -> Side:
    return "second" if side == "first" else "first"


def checked(state: State, move: object) -> str:
    """The legal move that a person means, whatever its letter case and the spaces round it."""
    if not isinstance(move, str):
        raise IllegalMoveError(f"a move is text, not {type(move).__name__}")
    text = move.strip().lower()
    if text not in state._inspected[2] and state.result is None:
        text = kernels(state.game).rules.spell(state._packed, text[:1000])
    if text in state._inspected[2]:
        return text
    shown = repr(move if len(move) <= 20 else f"{move[:20]}...")
    if state.result is not None:
        raise IllegalMoveError(f"{shown} cannot be played: the game is over")
    if objection := kernels(state.game).rules.objection(state._packed, text):
        raise IllegalMoveError(f"{shown} is illegal: {objection}")
    notation = entry(state.game.name).notation
    raise IllegalMoveError(f"{shown} is not a move of {state.game.name}: a move is {notation}")


def replay(game: Game, moves: Iterable[str]) -> State:
    state = game.start()
    for number, move in enumerate(moves, 1):
        try:
            state = state.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}") from None
    return state
