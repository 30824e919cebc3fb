"""Connect Four, with 7 or 8 columns. A move is a column, from 0.

Each column has a spare bit on top. It keeps lines from wrapping, and lets one addition find the
lowest empty cell of every column.

    .  .  .  .  .  .  .  .
    5 12 19 26 33 40 47 54
    4 11 18 25 32 39 46 53
    3 10 17 24 31 38 45 52
    2  9 16 23 30 37 44 51
    1  8 15 22 29 36 43 50
    0  7 14 21 28 35 42 49

The layout is John Tromp's; ordering moves by the threats that they make is Pascal Pons's idea.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tandem.games._builtin.connect4_openings import known_outcome
from tandem.games._kernel.bits import count, drop_lowest, list_words, lowest
from tandem.games._kernel.contract import DRAW, ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Grid, Piece, require, require_turns_taken
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import only, rank, ranked
from tandem.games._kernel.rng import advance, any_bit, scramble
from tandem.games._kernel.simd import spread, union, vector

_ROWS = 6
_STRIDE = _ROWS + 1
_COLUMN = (1 << _ROWS) - 1


class ConnectFour(NamedTuple):
    mine: int  # the discs of the player to move
    theirs: int
    player: int


class ConnectFourWide(ConnectFour):
    __slots__ = ()


@kernel
def _has_four(discs: int) -> bool:
    step = vector(1, _STRIDE - 1, _STRIDE, _STRIDE + 1)
    held = spread(discs)
    pairs = held & held >> step
    return union(pairs & pairs >> (step << spread(1))) != 0


@kernel
def _completing(discs: int) -> int:
    """The bits, on the board or off it, that would make four."""
    step = vector(1, _STRIDE - 1, _STRIDE, _STRIDE + 1)
    held = spread(discs)
    before, after = held << step, held >> step
    two_before, two_after = before & before << step, after & after >> step
    return union(
        two_before & (two_before << step | after) | two_after & (two_after >> step | before)
    )


@kernel
def _column_of(bit: int) -> int:
    return lowest(bit) * 37 >> 8  # divides by 7, for any index below 64


@kernel
def _mover(state: ConnectFour) -> int:
    return state.player


def _rules(state_class: type[ConnectFour], columns: int, solvable_from: int) -> Rules[ConnectFour]:
    grid = Grid(columns, _ROWS, lambda column, row: _STRIDE * column + _ROWS - 1 - row)
    cells = grid.mask()
    bottom = grid.mask(lambda cell: cell.row == _ROWS - 1)

    @kernel
    def landing(state: ConnectFour) -> int:
        return ((state.mine | state.theirs) + bottom) & cells

    @kernel
    def drop(state: ConnectFour, bit: int) -> ConnectFour:
        return state_class(state.theirs, state.mine | bit, state.player ^ 1)

    @kernel
    def legal(state: ConnectFour, moves: Ints) -> int:
        n, bits = 0, landing(state)
        while bits:
            moves[n] = _column_of(bits)
            n += 1
            bits = drop_lowest(bits)
        return n

    @kernel
    def play(state: ConnectFour, move: int) -> ConnectFour:
        return drop(state, landing(state) & _COLUMN << _STRIDE * move)

    @kernel
    def outcome(state: ConnectFour) -> int:
        if _has_four(state.theirs):
            return win_for(state.player ^ 1)
        return DRAW if state.mine | state.theirs == cells else ONGOING

    @kernel
    def playout(state: ConnectFour, seed: int) -> int:
        while landing(state):
            seed = advance(seed)
            state = drop(state, any_bit(seed, landing(state)))
            if _has_four(state.theirs):
                return win_for(state.player ^ 1)
        return DRAW

    @kernel
    def safe(bits: int, threats: int) -> int:
        """Those of the landing `bits` after which the opponent cannot win at once."""
        forced = bits & threats
        if drop_lowest(forced):
            return 0
        return (forced or bits) & ~((threats & cells) >> 1)

    @kernel
    def decisive_playout(state: ConnectFour, seed: int) -> int:
        if landing(state) & _completing(state.mine):
            return win_for(state.player)
        # From here on only safe moves are played, so no turn begins with a win at hand.
        while landing(state):
            bits = safe(landing(state), _completing(state.theirs))
            if not bits:
                return win_for(state.player ^ 1)
            seed = advance(seed)
            state = drop(state, any_bit(seed, bits))
        return DRAW

    @kernel
    def candidates(state: ConnectFour, moves: Ints) -> int:
        bits = landing(state)
        wins = bits & _completing(state.mine)
        if wins:
            return only(moves, _column_of(wins))
        choices = safe(bits, _completing(state.theirs))
        if not drop_lowest(choices):
            return only(moves, _column_of(choices or bits))
        empty = cells ^ (state.mine | state.theirs)
        n = 0
        while choices:
            column = _column_of(choices)
            threats = count(_completing(state.mine | choices & -choices) & empty)
            n = rank(moves, n, column, 16 * threats + columns - abs(2 * column + 1 - columns))
            choices = drop_lowest(choices)
        return ranked(moves, n)

    @kernel
    def key(state: ConnectFour) -> int:
        # Adding the mover's discs to all the discs gives each position a number of its own.
        return scramble(state.mine + (state.mine | state.theirs))

    @kernel
    def solvable(state: ConnectFour) -> bool:
        return count(state.mine | state.theirs) >= solvable_from

    @kernel
    def inputs(state: ConnectFour, words: Ints) -> int:
        empty = cells ^ (state.mine | state.theirs)
        threats = _completing(state.mine) & empty, _completing(state.theirs) & empty
        return list_words((state.mine, state.theirs, landing(state), *threats), words)

    def sides(state: ConnectFour) -> tuple[int, int]:
        return (state.theirs, state.mine) if state.player else (state.mine, state.theirs)

    def touches(state: ConnectFour, move: int) -> tuple[Cell, ...]:
        height = ((state.mine | state.theirs) >> _STRIDE * move & _COLUMN).bit_count()
        return (Cell(move, _ROWS - 1 - height),)

    def arrange(pieces: Mapping[Cell, Piece], mover: int, _detail: str) -> ConnectFour:
        for column, row in pieces:
            held_up = row == _ROWS - 1 or (column, row + 1) in pieces
            require(held_up, f"a disc in column {column + 1} has nothing under it")
        mine, theirs = grid.sides(pieces, mover)
        require_turns_taken(mine, theirs, mover)
        require(not any(grid.lines(mine, 4)), "the player to move already has four in a row")
        return state_class(mine, theirs, mover)

    names = [str(column + 1) for column in range(columns)]
    return Rules(
        version=1,
        start=state_class(0, 0, 0),
        max_moves=columns,
        max_length=columns * _ROWS,
        legal=legal,
        play=play,
        mover=_mover,
        outcome=outcome,
        name_move=names.__getitem__,
        objection=lambda _state, text: "that column is full" if text in names else None,
        playout=playout,
        decisive_playout=decisive_playout,
        candidates=candidates,
        key=key,
        solvable=solvable,
        inputs=inputs,
        known_outcome=known_outcome if state_class is ConnectFour else None,
        board=Board(
            style="connect4",
            grid=grid,
            pieces=lambda state: grid.pieces(*sides(state)),
            touches=touches,
            lines=lambda state: tuple(grid.lines(state.theirs, 4)),
            arrange=arrange,
        ),
    )


CONNECT4 = _rules(ConnectFour, columns=7, solvable_from=8)
CONNECT4_8X6 = _rules(ConnectFourWide, columns=8, solvable_from=14)
