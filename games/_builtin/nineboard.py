"""Nine-board tic-tac-toe. A move is 9 * board + cell, both in the 3x3 layout of `three`.

A player's 81 marks lie in two words, nine bits to a board:

    low:   board 6 | 5 | 4 | 3 | 2 | 1 | 0
    high:                        board 8 | 7
"""

from collections.abc import Mapping
from typing import NamedTuple

from tandem.games._kernel.bits import count, drop_lowest, list_bits, list_words, lowest
from tandem.games._kernel.contract import DRAW, ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Grid, Line, Piece, require, require_turns_taken
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import only, rank, ranked
from tandem.games._kernel.rng import advance, any_bit, below, scramble
from tandem.games._kernel.three import COMPLETING, FULL, HAS_LINE

_GRID = Grid(9, 9, lambda c, r: 9 * (r // 3 * 3 + c // 3) + r % 3 * 3 + c % 3)
_LOW_BOARDS = 7
_LOW_BITS = 9 * _LOW_BOARDS
_ALL_LOW, _ALL_HIGH = (1 << _LOW_BITS) - 1, (1 << 81 - _LOW_BITS) - 1
_ANYWHERE = 9  # as a board: it reads as one without marks
_SOLVABLE_MARKS = 17
_EVERY_BOARD = sum(1 << 9 * board for board in range(_LOW_BOARDS))


class NineBoard(NamedTuple):
    my_low: int  # the marks of the player to move
    my_high: int
    their_low: int
    their_high: int
    my_threats: int  # a bit for each board in which the player to move could complete a line
    their_threats: int
    board: int  # the one that the last move named, even if it is full
    player: int
    lost: int  # 1 if the last move made a line


@kernel
def _marks(low: int, high: int, board: int) -> int:
    # Masks in place of a branch, which the processor could not predict.
    in_high = -int(board >= _LOW_BOARDS)
    return (low ^ (low ^ high) & in_high) >> 9 * board - (_LOW_BITS & in_high) & FULL


@kernel
def _empty(state: NineBoard, board: int) -> int:
    return FULL ^ _marks(state.my_low | state.their_low, state.my_high | state.their_high, board)


@kernel
def _is_free(state: NineBoard) -> bool:
    return state.board == _ANYWHERE or not _empty(state, state.board)


@kernel
def _all_empty(state: NineBoard) -> tuple[int, int]:
    low, high = state.my_low | state.their_low, state.my_high | state.their_high
    return _ALL_LOW ^ low, _ALL_HIGH ^ high


@kernel
def _mark(state: NineBoard, board: int, cell: int) -> NineBoard:
    in_high = -int(board >= _LOW_BOARDS)
    bit = 1 << 9 * board - (_LOW_BITS & in_high) + cell
    mine = _marks(state.my_low, state.my_high, board) | 1 << cell
    theirs = _marks(state.their_low, state.their_high, board)
    elsewhere = ~(1 << board)
    return NineBoard(
        state.their_low,
        state.their_high,
        state.my_low | bit & ~in_high,
        state.my_high | bit & in_high,
        state.their_threats & elsewhere | int(COMPLETING[theirs] & ~mine != 0) << board,
        state.my_threats & elsewhere | int(COMPLETING[mine] & ~theirs != 0) << board,
        cell,
        state.player ^ 1,
        int(HAS_LINE[mine]),
    )


@kernel
def _play(state: NineBoard, move: int) -> NineBoard:
    board = move * 57 >> 9  # divides by 9, for any move
    return _mark(state, board, move - 9 * board)


@kernel
def _legal(state: NineBoard, moves: Ints) -> int:
    if not _is_free(state):
        return list_bits(_empty(state, state.board), 9 * state.board, moves, 0)
    low, high = _all_empty(state)
    return list_bits(high, _LOW_BITS, moves, list_bits(low, 0, moves, 0))


@kernel
def _mover(state: NineBoard) -> int:
    return state.player


@kernel
def _outcome(state: NineBoard) -> int:
    if state.lost:
        return win_for(state.player ^ 1)
    low, high = _all_empty(state)
    return ONGOING if low | high else DRAW


@kernel
def _mark_anywhere(state: NineBoard, seed: int) -> NineBoard:
    low, high = _all_empty(state)
    if below(seed, count(low) + count(high)) < count(low):
        return _play(state, lowest(any_bit(scramble(seed), low)))
    return _play(state, _LOW_BITS + lowest(any_bit(scramble(seed), high)))


@kernel
def _playout(state: NineBoard, seed: int) -> int:
    while not state.lost:
        seed = advance(seed)
        if not _is_free(state):
            state = _mark(state, state.board, lowest(any_bit(seed, _empty(state, state.board))))
        elif _outcome(state) == DRAW:
            return DRAW
        else:
            state = _mark_anywhere(state, seed)
    return win_for(state.player ^ 1)


@kernel
def _winning_boards(state: NineBoard) -> int:
    return state.my_threats if _is_free(state) else state.my_threats & 1 << state.board


@kernel
def _decisive_playout(state: NineBoard, seed: int) -> int:
    while not _winning_boards(state):
        seed = advance(seed)
        if not _is_free(state):
            empty = _empty(state, state.board)
            cell = lowest(any_bit(seed, empty & ~state.their_threats or empty))
            state = _mark(state, state.board, cell)
        elif _outcome(state) == DRAW:
            return DRAW
        else:
            state = _mark_anywhere(state, seed)
    return win_for(state.player)


@kernel
def _candidates(state: NineBoard, moves: Ints) -> int:
    """A win, or else the safe moves, those that leave the fewest safe replies first."""
    boards = _winning_boards(state)
    if boards:
        board = lowest(boards)
        cells = COMPLETING[_marks(state.my_low, state.my_high, board)] & _empty(state, board)
        return only(moves, 9 * board + lowest(cells))
    n = move = 0
    boards = FULL if _is_free(state) else 1 << state.board
    while boards:
        board = lowest(boards)
        cells = _empty(state, board)
        while cells:
            cell = lowest(cells)
            move = 9 * board + cell
            after = _mark(state, board, cell)
            if not _winning_boards(after):
                replies = count(_empty(after, cell) & ~after.their_threats)
                gain = count(after.their_threats) - count(after.my_threats)
                n = rank(moves, n, move, 2 * gain - replies)
            cells = drop_lowest(cells)
        boards = drop_lowest(boards)
    return ranked(moves, n) or only(moves, move)


@kernel
def _key(state: NineBoard) -> int:
    rest = state.my_high << 22 | state.their_high << 4 | state.board
    return scramble(scramble(scramble(rest) ^ state.my_low) ^ state.their_low)


@kernel
def _solvable(state: NineBoard) -> bool:
    low, high = _all_empty(state)
    return 81 - count(low) - count(high) >= _SOLVABLE_MARKS


@kernel
def _along(marks: int, step: int, last: int) -> int:
    """Each cell takes the mark of the next in its line; a line's `last` takes that of its first."""
    last *= _EVERY_BOARD
    return marks >> step & (last >> step | last >> 2 * step) | marks << 2 * step & last


@kernel
def _prospects(marks: int, empty: int) -> tuple[int, int]:
    """In seven boards at once: the empty cells that would make a threat, and a line."""
    threats = lines = 0
    for step, last in ((1, 0o444), (3, 0o700), (4, 0o400), (2, 0o100)):
        next_marks, next_empty = _along(marks, step, last), _along(empty, step, last)
        far_marks, far_empty = _along(next_marks, step, last), _along(next_empty, step, last)
        threats |= next_marks & far_empty | next_empty & far_marks
        lines |= next_marks & far_marks
    return threats & empty, lines & empty


@kernel
def _scarcity(cells: int) -> int:
    """For each board, a bit if it has none of these cells, one for at most one, and for two."""
    flags, tops = 0, _EVERY_BOARD << 8
    for fewer in range(3):
        none = tops & ~((cells & ~tops) + (tops - _EVERY_BOARD) | cells)
        flags |= none >> fewer
        cells &= (cells | none) - _EVERY_BOARD
    return flags


@kernel
def _view(state: NineBoard, mine: int, theirs: int, empty: int) -> tuple[int, ...]:
    """What a network sees of some boards. A safe cell does not send the other player to a win."""
    my_safe = empty & ~(state.their_threats * _EVERY_BOARD)
    their_safe = empty & ~(state.my_threats * _EVERY_BOARD)
    my_threats, my_lines = _prospects(mine, empty)
    their_threats, their_lines = _prospects(theirs, empty)
    threats = my_threats & my_safe, their_threats & their_safe
    scarcity = _scarcity(my_safe) | _scarcity(their_safe) >> 3
    return (
        mine,
        theirs,
        empty ^ my_safe,
        empty ^ their_safe,
        *threats,
        my_lines,
        their_lines,
        scarcity,
    )


@kernel
def _inputs(state: NineBoard, words: Ints) -> int:
    low, high = _all_empty(state)
    n = list_words(_view(state, state.my_low, state.their_low, low), words)
    highs = _view(state, state.my_high, state.their_high, high)
    for at in range(0, len(highs), 3):
        words[n] = highs[at] | highs[at + 1] << 18 | (highs[at + 2] & _ALL_HIGH) << 36
        n += 1
    words[n - 2] |= state.my_threats << 54
    words[n - 1] |= state.their_threats << 54
    board = _ANYWHERE if _is_free(state) else state.board
    safe = _empty(state, board) & ~state.their_threats
    at_hand = 1 << board | safe << 10 | 1 << 19 + count(safe) | (_winning_boards(state) != 0) << 29
    threats = _prospects(_marks(state.my_low, state.my_high, board), _empty(state, board))[0]
    blocks = COMPLETING[_marks(state.their_low, state.their_high, board)]
    words[n] = at_hand | (threats & safe) << 30 | (blocks & safe) << 39
    return n + 1


def _sides(state: NineBoard) -> tuple[int, int]:
    mine = state.my_low | state.my_high << _LOW_BITS
    theirs = state.their_low | state.their_high << _LOW_BITS
    return (theirs, mine) if state.player else (mine, theirs)


def _objection(state: NineBoard, text: str) -> str | None:
    if text not in _GRID.named:
        return None
    if _GRID.named[text] in _GRID.pieces(*_sides(state)):
        return "that cell is taken"
    first, last = (_GRID.cell[9 * state.board + corner].name for corner in (0, 8))
    return f"the last move sends you to the board from {first} to {last}"


def _lines(state: NineBoard) -> tuple[Line, ...]:
    marks = _sides(state)[state.player ^ 1]
    return tuple(line for b in range(9) for line in _GRID.lines(marks & FULL << 9 * b, 3))


def _detail(state: NineBoard) -> str:
    anywhere = state.board == _ANYWHERE
    return "in any board" if anywhere else f"in the board of {_GRID.cell[9 * state.board + 4].name}"


def _arrange(pieces: Mapping[Cell, Piece], mover: int, detail: str) -> NineBoard:
    sides = _GRID.sides(pieces, mover)
    require_turns_taken(*sides, mover)
    mine, theirs = ([side >> 9 * b & FULL for b in range(9)] for side in sides)
    require(not HAS_LINE[mine].any(), "the player to move already has three in a row")
    named = _GRID.named.get(detail.removeprefix("in the board of "))
    require(
        named or detail == "in any board" or not pieces,
        "say where the next mark goes, as in 'x to move in the board of e5' or 'in any board'",
    )
    threats = (
        sum(bool(COMPLETING[own[b]] & ~other[b]) << b for b in range(9))
        for own, other in ((mine, theirs), (theirs, mine))
    )
    words = (word for side in sides for word in (side & _ALL_LOW, side >> _LOW_BITS))
    board = _GRID.bit[named] // 9 if named else _ANYWHERE
    return NineBoard._make([*words, *threats, board, mover, int(HAS_LINE[theirs].any())])


NINEBOARD = Rules(
    version=1,
    start=NineBoard(0, 0, 0, 0, 0, 0, _ANYWHERE, 0, 0),
    max_moves=81,
    max_length=81,
    legal=_legal,
    play=_play,
    mover=_mover,
    outcome=_outcome,
    name_move=lambda move: _GRID.cell[move].name,
    objection=_objection,
    playout=_playout,
    decisive_playout=_decisive_playout,
    candidates=_candidates,
    key=_key,
    solvable=_solvable,
    inputs=_inputs,
    board=Board(
        style="nineboard",
        grid=_GRID,
        pieces=lambda state: _GRID.pieces(*_sides(state)),
        touches=lambda _state, move: (_GRID.cell[move],),
        lines=_lines,
        arrange=_arrange,
        detail=_detail,
    ),
)
