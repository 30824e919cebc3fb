"""Pentago, in which five in a row wins, and its inverse, in which it loses.

A turn is two moves: a marble, numbered by its bit, and then a rotation, numbered
64 + 2 * quadrant + (1 if anticlockwise). Rows are nine bits apart, so that lines cannot wrap and
two shifts gather a quadrant into nine adjacent bits.

     0  1  2 |  3  4  5
     9 10 11 | 12 13 14      quadrants  0 1
    18 19 20 | 21 22 23                 2 3
    ---------+---------
    27 28 29 | 30 31 32
    36 37 38 | 39 40 41
    45 46 47 | 48 49 50
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tandem.games._kernel.bits import count, list_bits, list_words, lowest
from tandem.games._kernel.contract import DRAW, ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Grid, Line, Piece, require_turns_taken
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import only, rank, ranked
from tandem.games._kernel.rng import advance, any_bit, below
from tandem.games._kernel.simd import spread, union, vector
from tandem.games._kernel.three import FULL, SQUARE

_GRID = Grid(6, 6, lambda column, row: 9 * row + column)
_CELLS = _GRID.mask()
_QUADRANT = _GRID.mask(lambda cell: max(cell) < 3)
_ROTATE = 64
_ROTATIONS = [quadrant + way for quadrant in ("nw", "ne", "sw", "se") for way in "+-"]
_SOLVABLE_EMPTIES = 10

# A quadrant's nine gathered bits, turned and spread out again. Shape (clockwise or not, 512).
_TURNED = np.array(
    [
        [sum(1 << 9 * c + 2 - r for c, r in SQUARE.cells(bits)) for bits in range(FULL + 1)],
        [sum(1 << 9 * (2 - c) + r for c, r in SQUARE.cells(bits)) for bits in range(FULL + 1)],
    ],
    np.int32,
)

# A five is made of these parts of quadrants: edges, middles, diagonals and short diagonals.
_PARTS = (0o007, 0o700, 0o111, 0o444, 0o070, 0o222, 0o421, 0o124, 0o012, 0o240, 0o042, 0o210)


def _parts(marbles: int) -> tuple[int, int]:
    """A bit for each part and its number of these marbles; and all bits of parts with none."""
    held = clear = 0
    for index, part in enumerate(_PARTS):
        if filled := (marbles & part).bit_count():
            held |= 1 << 12 * (filled - 1) + index
        else:
            clear |= 0o0001_0001_0001 << index
    return held, clear & 0xFFFFFFFF


_HELD, _CLEAR = np.array([_parts(marbles) for marbles in range(FULL + 1)]).T.copy()


class Pentago(NamedTuple):
    mine: int  # the marbles of the player to move
    theirs: int
    player: int
    rotating: int  # 1 between a turn's two moves


class InvertedPentago(Pentago):
    __slots__ = ()


@kernel
def _corner(rotation: int) -> int:
    return 3 * (rotation >> 1 & 1) + 27 * (rotation >> 2)


@kernel
def _gathered(marbles: int, corner: int) -> int:
    part = marbles >> corner & _QUADRANT
    return (part | part >> 6 | part >> 12) & FULL


@kernel
def _turn(marbles: int, rotation: int) -> int:
    corner = _corner(rotation)
    turned: int = _TURNED[rotation & 1, _gathered(marbles, corner)]
    return marbles & ~(_QUADRANT << corner) | turned << corner


@kernel
def _has_five(marbles: int) -> bool:
    step = vector(1, 8, 9, 10)
    held = spread(marbles)
    two = held & held >> step
    three = two & two >> step
    return union(three & three >> (step << spread(1))) != 0


@kernel
def _completing(marbles: int) -> int:
    """The bits, on the board or off it, that would make five."""
    step = vector(1, 8, 9, 10)
    held = spread(marbles)
    before1, after1 = held << step, held >> step
    before2, after2 = before1 & before1 << step, after1 & after1 >> step
    before3, after3 = before2 & before2 << step, after2 & after2 >> step
    ends = before3 & (before3 << step | after1) | after3 & (after3 >> step | before1)
    return union(ends | before2 & after2)


@kernel
def _empty(state: Pentago) -> int:
    return _CELLS ^ (state.mine | state.theirs)


@kernel
def _legal(state: Pentago, moves: Ints) -> int:
    if state.rotating:
        return list_bits(0xFF, _ROTATE, moves, 0)
    return list_bits(_empty(state), 0, moves, 0)


@kernel
def _mover(state: Pentago) -> int:
    return state.player


@kernel
def _solvable(state: Pentago) -> bool:
    return count(_empty(state)) <= _SOLVABLE_EMPTIES


@kernel
def _threats(marbles: int, empty: int) -> int:
    """The empty cells that would make five, as things stand or after any one rotation."""
    cells = _completing(marbles)
    for rotation in range(8):
        cells |= _turn(_completing(_turn(marbles, rotation)) & _CELLS, rotation ^ 1)
    return cells & empty


@kernel
def _inputs(state: Pentago, words: Ints) -> int:
    empty = _empty(state)
    threats = _threats(state.mine, empty), _threats(state.theirs, empty)
    rest = 1 << count(empty) | state.rotating << 40
    rest |= 1 << 42 + min(count(threats[0]), 3) + 4 * state.rotating
    rest |= 1 << 50 + min(count(threats[1]), 3) + 4 * state.rotating
    for quadrant in range(4):
        corner = _corner(2 * quadrant)
        mine, theirs = _gathered(state.mine, corner), _gathered(state.theirs, corner)
        words[quadrant] = _HELD[mine] & _CLEAR[theirs] | (_HELD[theirs] & _CLEAR[mine]) << 32
    return 4 + list_words((state.mine, state.theirs, *threats, rest), words[4:])


def _name(move: int) -> str:
    return _ROTATIONS[move - _ROTATE] if move >= _ROTATE else _GRID.cell[move].name


def _objection(state: Pentago, text: str) -> str | None:
    if text in _ROTATIONS:
        return "place a marble before you turn a quadrant"
    if text not in _GRID.named:
        return None
    return "you must turn a quadrant now, as in nw+" if state.rotating else "that cell is taken"


def _sides(state: Pentago) -> tuple[int, int]:
    return (state.theirs, state.mine) if state.player else (state.mine, state.theirs)


def _touches(_state: Pentago, move: int) -> tuple[Cell, ...]:
    return tuple(
        _GRID.cells(_QUADRANT << _corner(move - _ROTATE) if move >= _ROTATE else 1 << move)
    )


def _lines(state: Pentago) -> tuple[Line, ...]:
    return (*_GRID.lines(state.mine, 5), *_GRID.lines(state.theirs, 5))


def _rules(state_class: type[Pentago], inverted: int) -> Rules[Pentago]:
    @kernel
    def place(state: Pentago, bit: int) -> Pentago:
        return state_class(state.mine | bit, state.theirs, state.player, 1)

    @kernel
    def rotate(state: Pentago, rotation: int) -> Pentago:
        mine, theirs = _turn(state.mine, rotation), _turn(state.theirs, rotation)
        return state_class(theirs, mine, state.player ^ 1, 0)

    @kernel
    def play(state: Pentago, move: int) -> Pentago:
        return rotate(state, move - _ROTATE) if state.rotating else place(state, 1 << move)

    @kernel
    def outcome(state: Pentago) -> int:
        mine, theirs = _has_five(state.mine), _has_five(state.theirs)
        if mine | theirs:
            return DRAW if mine & theirs else win_for(state.player ^ theirs ^ inverted)
        return ONGOING if state.rotating or _empty(state) else DRAW

    @kernel
    def playout(state: Pentago, seed: int) -> int:
        result = ONGOING
        while result == ONGOING:
            if not state.rotating:
                seed = advance(seed)
                state = place(state, any_bit(seed, _empty(state)))
                if _has_five(state.mine):
                    return win_for(state.player ^ inverted)
            seed = advance(seed)
            state = rotate(state, below(seed, 8))
            result = outcome(state)
        return result

    @kernel
    def decisive_playout(state: Pentago, seed: int) -> int:
        """Each player undoes the other's rotation: random ones wash out the position's character.

        In the inverse, marbles still go anywhere. If players avoided their own fives, nearly every
        playout would be a draw, and say nothing about who is in more danger.
        """
        seed = advance(seed)
        rotation, result = below(seed, 8), ONGOING
        while result == ONGOING:
            if not state.rotating:
                cells = _empty(state)
                if not inverted:
                    if _completing(state.mine) & cells:
                        return win_for(state.player)
                    cells = _completing(state.theirs) & cells or cells
                seed = advance(seed)
                state = place(state, any_bit(seed, cells))
                if inverted and _has_five(state.mine):
                    return win_for(state.player ^ 1)
            state = rotate(state, rotation)
            rotation ^= 1
            result = outcome(state)
        return result

    @kernel
    def placements(state: Pentago, moves: Ints) -> int:
        empty = _empty(state)
        fives = _completing(state.mine) & empty
        if fives == empty if inverted else fives != 0:
            return only(moves, lowest(fives))
        # In the plain game a block comes first. In the inverse it would spare the opponent a trap.
        blocks = _completing(state.theirs) & (empty ^ fives)
        sooner = empty ^ fives ^ blocks if inverted else blocks
        return list_bits(empty ^ fives ^ sooner, 0, moves, list_bits(sooner, 0, moves, 0))

    @kernel
    def rotations(state: Pentago, moves: Ints) -> int:
        n = 0
        unchanged = previous = state_class(state.theirs, state.mine, state.player ^ 1, 0)
        seen_unchanged = False
        for rotation in range(8):
            after = rotate(state, rotation)
            # A symmetric quadrant turns the same both ways, or not at all.
            repeats = seen_unchanged if after == unchanged else after == previous
            seen_unchanged |= after == unchanged
            previous = after
            result = outcome(after)
            if result == win_for(state.player):
                return only(moves, _ROTATE + rotation)
            if not repeats and result != win_for(after.player):
                empty = _empty(after)
                lead = count(_completing(after.theirs) & empty) - count(
                    _completing(after.mine) & empty
                )
                n = rank(moves, n, _ROTATE + rotation, -lead if inverted else lead)
        return ranked(moves, n) or only(moves, _ROTATE)

    @kernel
    def candidates(state: Pentago, moves: Ints) -> int:
        return rotations(state, moves) if state.rotating else placements(state, moves)

    def arrange(pieces: Mapping[Cell, Piece], mover: int, _detail: str) -> Pentago:
        """One marble too many means that a quadrant is still to be turned."""
        mine, theirs = _GRID.sides(pieces, mover)
        rotating = mine.bit_count() + mover == theirs.bit_count() + 1
        require_turns_taken(mine & mine - 1 if rotating else mine, theirs, mover)
        return state_class(mine, theirs, mover, int(rotating))

    return Rules(
        version=1,
        start=state_class(0, 0, 0, 0),
        max_moves=36,
        max_length=72,
        legal=_legal,
        play=play,
        mover=_mover,
        outcome=outcome,
        name_move=_name,
        objection=_objection,
        playout=playout,
        decisive_playout=decisive_playout,
        candidates=candidates,
        solvable=_solvable,
        inputs=_inputs,
        board=Board(
            style="pentago",
            grid=_GRID,
            pieces=lambda state: _GRID.pieces(*_sides(state)),
            touches=_touches,
            lines=_lines,
            arrange=arrange,
        ),
    )


PENTAGO = _rules(Pentago, inverted=0)
INVERTED_PENTAGO = _rules(InvertedPentago, inverted=1)
