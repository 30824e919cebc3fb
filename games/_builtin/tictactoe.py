"""Tic-tac-toe. A move is a cell's bit index in the 3x3 layout of `three`."""

from collections.abc import Mapping
from typing import NamedTuple

from tandem.games._kernel.bits import list_bits, lowest
from tandem.games._kernel.contract import DRAW, ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Piece, require, require_turns_taken
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.rng import advance, any_bit
from tandem.games._kernel.three import COMPLETING, FULL, HAS_LINE, SQUARE


class TicTacToe(NamedTuple):
    mine: int  # the marks of the player to move
    theirs: int
    player: int


@kernel
def _empty(state: TicTacToe) -> int:
    return FULL ^ (state.mine | state.theirs)


@kernel
def _legal(state: TicTacToe, moves: Ints) -> int:
    return list_bits(_empty(state), 0, moves, 0)


@kernel
def _play(state: TicTacToe, move: int) -> TicTacToe:
    return TicTacToe(state.theirs, state.mine | 1 << move, state.player ^ 1)


@kernel
def _mover(state: TicTacToe) -> int:
    return state.player


@kernel
def _outcome(state: TicTacToe) -> int:
    if HAS_LINE[state.theirs]:
        return win_for(state.player ^ 1)
    return ONGOING if _empty(state) else DRAW


@kernel
def _playout(state: TicTacToe, seed: int) -> int:
    while _outcome(state) == ONGOING:
        seed = advance(seed)
        state = _play(state, lowest(any_bit(seed, _empty(state))))
    return _outcome(state)


@kernel
def _decisive_playout(state: TicTacToe, seed: int) -> int:
    while _empty(state):
        empty = _empty(state)
        if COMPLETING[state.mine] & empty:
            return win_for(state.player)
        seed = advance(seed)
        state = _play(state, lowest(any_bit(seed, COMPLETING[state.theirs] & empty or empty)))
    return DRAW


@kernel
def _solvable(state: TicTacToe) -> bool:
    return True


def _sides(state: TicTacToe) -> tuple[int, int]:
    return (state.theirs, state.mine) if state.player else (state.mine, state.theirs)


def _arrange(pieces: Mapping[Cell, Piece], mover: int, _detail: str) -> TicTacToe:
    mine, theirs = SQUARE.sides(pieces, mover)
    require_turns_taken(mine, theirs, mover)
    require(not HAS_LINE[mine], "the player to move already has three in a row")
    return TicTacToe(mine, theirs, mover)


TICTACTOE = Rules(
    version=1,
    start=TicTacToe(0, 0, 0),
    max_moves=9,
    max_length=9,
    legal=_legal,
    play=_play,
    mover=_mover,
    outcome=_outcome,
    name_move=lambda move: SQUARE.cell[move].name,
    objection=lambda _state, text: "that cell is taken" if text in SQUARE.named else None,
    playout=_playout,
    decisive_playout=_decisive_playout,
    solvable=_solvable,
    board=Board(
        style="tictactoe",
        grid=SQUARE,
        pieces=lambda state: SQUARE.pieces(*_sides(state)),
        touches=lambda _state, move: (SQUARE.cell[move],),
        lines=lambda state: tuple(SQUARE.lines(state.theirs, 3)),
        arrange=_arrange,
    ),
)
