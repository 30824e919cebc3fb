"""Games and states as Python sees them: checked, immutable and in the players' notation."""

import contextlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from tandem.games._core.catalogue import Entry, entries, entry, sheet_entry
from tandem.games._errors import IllegalMoveError, SheetError, UnknownGameError
from tandem.games._gdl.logic import HUNT_IT
from tandem.games._gdl.source import (
    SHIPPED,
    SUFFIXES,
    RuleSheet,
    cached_sheet,
    read_sheet,
    shipped_sheet,
)

if TYPE_CHECKING:
    from tandem.games._core.compiled import Compiled
    from tandem.games._kernel.grid import Piece

Side = Literal["first", "second"]
Result = Literal["first", "second", "draw"]
SIDES: tuple[Side, Side] = ("first", "second")
_RESULTS: dict[int, Result] = {0: "second", 1: "draw", 2: "first"}


@dataclass(frozen=True)
class Game:
    """A game's rules. Get one from `load`."""

    name: str
    sheet: RuleSheet | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.sheet is None:
            object.__setattr__(self, "sheet", cached_sheet(self.name))

    def __str__(self) -> str:
        return self.name

    @property
    def about(self) -> Entry:
        """What is known of it without compiling anything."""
        return sheet_entry(self.sheet) if self.sheet else entry(self.name)

    @property
    def version(self) -> int:
        """Of its rules. It rises when the legal moves or their effects change."""
        return kernels(self).rules.version

    @property
    def fingerprint(self) -> str:
        """A hash of the code of its rules, which any edit changes."""
        return kernels(self).source[:16]

    def start(self) -> "State":
        """The opening position. The first call compiles the rules, or reads them from the cache."""
        return State(self, kernels(self).rules.start)


@dataclass(frozen=True)
class State:
    """A position. Get one from `Game.start` or `State.play`.

    States are equal if their positions are, whatever `moves` led there.
    """

    game: Game
    _packed: Any = field(repr=False)
    moves: tuple[str, ...] = field(default=(), compare=False)  # from the start

    def __str__(self) -> str:
        from tandem.games._core.picture import MARKS, has_cells, picture

        if self.result == "draw":
            return "\n".join([*picture(self), "a draw"])
        side = self.result or self.to_move
        mark = (MARKS if has_cells(self.game) else self.game.about.sides)[SIDES.index(side)]
        who = side if mark == side else f"{side} ({mark})"
        return "\n".join([*picture(self), f"{who} {'has won' if self.result else 'to move'}"])

    @property
    def board(self) -> tuple[tuple[str, ...], ...]:
        """Rows from the top. A cell is "", "first" or "second". A game with no grid has no rows."""
        owners = (*SIDES, "")  # a rule sheet may have pieces that belong to neither
        return tuple(tuple(owners[p.owner] if p else "" for p in row) for row in self._pieces)

    @property
    def pips(self) -> tuple[tuple[int, ...], ...]:
        """Like `board`, with what the die in each cell shows, or 0."""
        return tuple(tuple(piece.pips if piece else 0 for piece in row) for row in self._pieces)

    @property
    def facts(self) -> tuple[str, ...]:
        """For a rule sheet, all that is true, such as "(cell 1 1 x)". Other games have none."""
        facts = kernels(self.game).rules.facts
        return tuple(facts.names[fact] for fact in facts.holding(self._packed)) if facts else ()

    @cached_property
    def _pieces(self) -> "list[list[Piece | None]]":
        from tandem.games._kernel.grid import Cell

        if not (board := kernels(self.game).rules.board):
            return []
        pieces, columns = board.pieces(self._packed), range(board.grid.columns)
        return [[pieces.get(Cell(c, row)) for c in columns] for row in range(board.grid.rows)]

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
        move = checked(self, move)
        number = self._inspected[2][move]
        game = kernels(self.game)
        after = game.step(self._packed, number)
        if fault := game.rules.fault(after):
            cause = f"after {move}, {fault}; `tandem games check` looks for the way there"
            raise SheetError(cause, origin=self.game.name)
        return State(self.game, after, (*self.moves, move))


def load(name: str | os.PathLike[str] | Game) -> Game:
    """The game of this name, or of this rule sheet. `UnknownGameError` says why there is none."""
    game = find_game(name)
    if game.sheet:
        from tandem.games._gdl.game import sheet_game  # here, because numba takes a while to load

        if objection := sheet_game(game.sheet).objection:
            raise SheetError(f"{objection}; {HUNT_IT}", origin=game.sheet.origin)
    return game


def find_game(name: str | os.PathLike[str] | Game, known: Iterable[Game] = ()) -> Game:
    """As `load`, but a rule sheet is only read, and not yet compiled or tried in play."""
    typed = str(name).strip()
    if isinstance(name, Game):
        game = name
    elif typed.lower().endswith(SUFFIXES):
        sheet = read_sheet(Path(typed).expanduser())
        game = Game(sheet.name, sheet)
    elif typed.lower() in SHIPPED and typed.lower() not in entries():
        sheet = shipped_sheet(typed.lower())
        game = Game(sheet.name, sheet)
    else:
        game = next((one for one in known if one.name == typed.lower()), Game(typed.lower()))
    return Game(game.about.name, game.sheet)  # `about` raises if there is no such game


def playable(games: Iterable[Game]) -> list[Game]:
    """Once each. A stored match may be of a game whose package has since been removed."""
    known = []
    for game in dict.fromkeys(games):
        with contextlib.suppress(UnknownGameError):
            known.append(find_game(game))
    return known


def as_typed(game: Game) -> str:
    """For a command that someone may run later: a rule sheet is better known by its file."""
    return game.sheet.origin if game.sheet else game.name


def kernels(game: Game) -> "Compiled":
    from tandem.games._core.compiled import compiled  # here, because numba takes a while to load

    return compiled(game)


def in_words(game: Game, move: str) -> str:
    """A rule sheet's move is stored as the sheet writes it, and may be typed in either way."""
    return kernels(game).rules.say(move) if game.sheet else move


def packed(state: State) -> Any:
    """The state as its game's kernels take it."""
    return state._packed


def move_numbers(state: State) -> dict[str, int]:
    return dict(state._inspected[2])


def other(side: Side) -> Side:
    return "second" if side == "first" else "first"


def score(result: Result, side: Side) -> int:
    """100 for a win, 50 for a draw and 0 for a loss."""
    return 50 if result == "draw" else 100 * (result == side)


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
    notation = state.game.about.notation
    raise IllegalMoveError(f"{shown} is not a move of {state.game.name}: a move is {notation}")


def replay(game: Game, moves: Iterable[str]) -> State:
    state = game.start()
    for number, move in enumerate(moves, 1):
        try:
            state = state.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}") from None
    return state
