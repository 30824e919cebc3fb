"""Tic-Tac-Chess. A move is 64 * from + to, in bit indices; 0 is a pass.

 .  .  .  .  .  .  .
 .  9 10 11 12 13  .
 . 17 18 19 20 21  .
24 25 26 27 28 29 30      24 and 30 are the start pieces
 . 33 34 35 36 37  .
 . 41 42 43 44 45  .
 .  .  .  .  .  .  .
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from tandem.games._kernel.bits import count, drop_lowest, list_bits, lowest, nth_bit
from tandem.games._kernel.contract import DRAW, ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Grid, Piece, require
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import only
from tandem.games._kernel.rng import advance, below
from tandem.games._kernel.three import HAS_LINE

_GRID = Grid(7, 7, lambda column, row: 8 * row + column)
_FIELD = _GRID.mask(lambda cell: min(cell) >= 1 and max(cell) <= 5)
_CENTRE = _GRID.mask(lambda cell: min(cell) >= 2 and max(cell) <= 4)
_PASS = 0
_LENGTH = 30
_SOLVABLE_PLY = 16


def _reach(fits: Callable[[int, int], bool], origins: int) -> Ints:
    """For each of the `origins`, the field cells that lie such a distance away. Shape (64,)."""
    table = np.zeros(64, np.int64)
    for origin in _GRID.cells(origins):
        for cell in _GRID.cells(_FIELD):
            if fits(abs(cell.column - origin.column), abs(cell.row - origin.row)):
                table[_GRID.bit[origin]] |= 1 << _GRID.bit[cell]
    return table


_JUMPS = _reach(lambda across, down: across * down == 2, _GRID.mask())
_STEPS = _reach(lambda across, down: max(across, down) == 1, _FIELD)


class TicTacChess(NamedTuple):
    mine: int  # the pieces of the player to move, with the start piece
    theirs: int
    ply: int


@kernel
def _targets(state: TicTacChess, origin: int) -> int:
    reach: int = _JUMPS[origin] & ~(state.mine | state.theirs) | _STEPS[origin] & state.theirs
    return reach


@kernel
def _has_line(pieces: int) -> bool:
    return bool(HAS_LINE[pieces >> 18 & 0o7 | pieces >> 23 & 0o70 | pieces >> 28 & 0o700])


@kernel
def _completing(pieces: int) -> int:
    """The central cells, empty or not, that would complete a line."""
    held, cells = pieces & _CENTRE, 0
    for step in (1, 7, 8, 9):
        before, after = held << step, held >> step
        cells |= before & (before << step | after) | after & after >> step
    return cells & _CENTRE


@kernel
def _legal(state: TicTacChess, moves: Ints) -> int:
    n, pieces = 0, state.mine
    while pieces:
        origin = lowest(pieces)
        n = list_bits(_targets(state, origin), 64 * origin, moves, n)
        pieces = drop_lowest(pieces)
    return n or only(moves, _PASS)


@kernel
def _play(state: TicTacChess, move: int) -> TicTacChess:
    # Masking with the field keeps a start piece where it is, and makes a pass move nothing.
    origin, target = 1 << (move >> 6) & _FIELD, 1 << (move & 63) & _FIELD
    return TicTacChess(state.theirs & ~target, state.mine ^ origin | target, state.ply + 1)


@kernel
def _mover(state: TicTacChess) -> int:
    return state.ply & 1


@kernel
def _outcome(state: TicTacChess) -> int:
    if _has_line(state.theirs):
        return win_for(state.ply & 1 ^ 1)
    return DRAW if state.ply == _LENGTH else ONGOING


@kernel
def _random_move(state: TicTacChess, seed: int) -> int:
    total, pieces = 0, state.mine
    while pieces:
        total += count(_targets(state, lowest(pieces)))
        pieces = drop_lowest(pieces)
    left, pieces = below(seed, total), state.mine
    while pieces:
        targets = _targets(state, lowest(pieces))
        if left < count(targets):
            return 64 * lowest(pieces) + lowest(nth_bit(targets, left))
        left -= count(targets)
        pieces = drop_lowest(pieces)
    return _PASS


@kernel
def _winning_move(state: TicTacChess) -> int:
    """A move that makes a line, or else a pass."""
    pieces = state.mine if _completing(state.mine) else 0
    while pieces:
        origin = lowest(pieces)
        wins = _targets(state, origin) & _completing(state.mine ^ 1 << origin)
        if wins:
            return 64 * origin + lowest(wins)
        pieces = drop_lowest(pieces)
    return _PASS


@kernel
def _playout(state: TicTacChess, seed: int) -> int:
    while _outcome(state) == ONGOING:
        seed = advance(seed)
        state = _play(state, _random_move(state, seed))
    return _outcome(state)


@kernel
def _decisive_playout(state: TicTacChess, seed: int) -> int:
    while state.ply < _LENGTH:
        if _winning_move(state) != _PASS:
            return win_for(_mover(state))
        seed = advance(seed)
        state = _play(state, _random_move(state, seed))
    return DRAW


@kernel
def _candidates(state: TicTacChess, moves: Ints) -> int:
    """A win, or else the moves that do not allow one."""
    win = _winning_move(state)
    if win != _PASS:
        return only(moves, win)
    n = 0
    for move in moves[: _legal(state, moves)]:
        after = _play(state, move)
        if after.ply == _LENGTH or _winning_move(after) == _PASS:
            moves[n] = move
            n += 1
    return max(n, 1)


@kernel
def _solvable(state: TicTacChess) -> bool:
    return state.ply >= _SOLVABLE_PLY


@kernel
def _reached(pieces: int) -> tuple[int, int, int]:
    """The cells that one piece can jump to, those that two can, and those beside a piece."""
    once = twice = beside = 0
    while pieces:
        jumps = _JUMPS[lowest(pieces)]
        once, twice, beside = once | jumps, twice | once & jumps, beside | _STEPS[lowest(pieces)]
        pieces = drop_lowest(pieces)
    return once, twice, beside


@kernel
def _inputs(state: TicTacChess, words: Ints) -> int:
    empty = _CENTRE & ~(state.mine | state.theirs)
    for side, (own, other) in enumerate(((state.mine, state.theirs), (state.theirs, state.mine))):
        once, twice, beside = _reached(own)
        lines = _completing(own) & (once & empty | beside & other)
        words[3 * side] = own
        words[3 * side + 1] = beside & other
        words[3 * side + 2] = (once & empty) >> 18 | (twice & empty) >> 15 | lines << 6
    words[6] = 1 << state.ply | 1 << 46 + count(state.mine) - count(state.theirs)
    return 7


def _name(move: int) -> str:
    return "-".join(cell.name for cell in reversed(_touches(move))) or "pass"


def _touches(move: int) -> tuple[Cell, ...]:
    return () if move == _PASS else (_GRID.cell[move & 63], _GRID.cell[move >> 6])


def _objection(state: TicTacChess, text: str) -> str | None:
    if text == "pass":
        return "you may pass only when you have no other move"
    origin, _, target = text.partition("-")
    if origin not in _GRID.named or target not in _GRID.named:
        return None
    if _GRID.named[origin] not in _GRID.cells(state.mine):
        return f"you have no piece on {origin}"
    if _GRID.named[target] not in _GRID.cells(_FIELD):
        return f"{target} is outside the field, b2 to f6"
    if _GRID.named[origin] not in _GRID.cells(_FIELD):
        return "a new piece enters on an empty cell a knight's move from the start piece"
    return "a piece jumps like a knight to an empty cell, or steps onto an adjacent opposing piece"


def _sides(state: TicTacChess) -> tuple[int, int]:
    return (state.theirs, state.mine) if state.ply & 1 else (state.mine, state.theirs)


def _arrange(pieces: Mapping[Cell, Piece], mover: int, detail: str) -> TicTacChess:
    """Without a `detail`, it is the earliest move at which there can be so many pieces."""
    white, black = _GRID.sides(pieces, 0)
    outside = white & ~_FIELD, black & ~_FIELD
    require(outside == (1 << 24, 1 << 30), "only the start pieces, a4 and g4, are off the field")
    earliest = max(2 * white.bit_count() - 3, 2 * black.bit_count() - 2)
    earliest += (earliest ^ mover) & 1
    given = re.fullmatch(r"at move (\d{1,3})", detail)
    require(given or not detail, "give the move's number as in 'at move 12'")
    ply = int(given[1]) - 1 if given else earliest
    require(ply & 1 == mover, "white plays the odd moves, and black the even ones")
    require(earliest <= ply <= _LENGTH, "there cannot be so many pieces at that move")
    mine, theirs = _GRID.sides(pieces, mover)
    require(not any(_GRID.lines(mine & _CENTRE, 3)), "the player to move already has a line")
    return TicTacChess(mine, theirs, ply)


TICTACCHESS = Rules(
    version=1,
    start=TicTacChess(1 << 24, 1 << 30, 0),
    max_moves=15 * 16 + 4,  # each piece that can enter jumps or captures in eight directions
    max_length=_LENGTH,
    legal=_legal,
    play=_play,
    mover=_mover,
    outcome=_outcome,
    name_move=_name,
    objection=_objection,
    playout=_playout,
    decisive_playout=_decisive_playout,
    candidates=_candidates,
    solvable=_solvable,
    inputs=_inputs,
    board=Board(
        style="tictacchess",
        grid=_GRID,
        pieces=lambda state: _GRID.pieces(*_sides(state)),
        touches=lambda _state, move: _touches(move),
        lines=lambda state: tuple(_GRID.lines(state.theirs & _CENTRE, 3)),
        arrange=_arrange,
        detail=lambda state: f"at move {state.ply + 1}",
    ),
)
