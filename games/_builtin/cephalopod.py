"""Cephalopod, with all-or-nothing captures and with Mark Steere's original chosen ones.

Rows are six bits apart, so that a shift by one never reaches another row. The pips are held as
three such boards, one for each binary digit, which lets a few operations add them in every cell.

     0  1  2  3  4
     6  7  8  9 10
    12 13 14 15 16
    18 19 20 21 22
    24 25 26 27 28

A move is a cell's bit index. Steere's game adds 32 times the index of its capture in `_SETS`.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tandem.games._kernel.bits import count, drop_lowest, list_bits, list_words, nth_bit
from tandem.games._kernel.contract import ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Grid, Piece
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.rng import advance, any_bit, below

_GRID = Grid(5, 5, lambda column, row: 6 * row + column)
_CELLS = _GRID.mask()
_SETS = ("", "ne", "ns", "nw", "es", "ew", "sw", "nes", "new", "nsw", "esw", "nesw")
_OFFSETS = {"n": 0, "e": 7, "s": 12, "w": 5}  # from the cell above the one that is played
# Each set's neighbours around bit 6. Shape (12,).
_PATTERNS = np.array([sum(1 << _OFFSETS[way] for way in ways) for ways in _SETS])
_ALL_AROUND = int(_PATTERNS[-1])
_BOTH = 1 << 32 | 1  # copies a board into both halves of a word


class Cephalopod(NamedTuple):
    mine: int  # the dice of the player to move
    theirs: int
    ones: int
    twos: int
    fours: int
    player: int


class CephalopodSteere(Cephalopod):
    __slots__ = ()


class _Sums(NamedTuple):
    """A number in every cell at once."""

    ones: int
    twos: int
    fours: int
    spoilt: int  # above six, or including a cell that cannot be captured


@kernel
def _add(a: _Sums, b: _Sums) -> _Sums:
    carry = a.ones & b.ones
    ones, twos = a.ones ^ b.ones, a.twos ^ b.twos ^ carry
    carry = a.twos & b.twos | carry & (a.twos ^ b.twos)
    fours = a.fours ^ b.fours ^ carry
    carry = a.fours & b.fours | carry & (a.fours ^ b.fours)
    return _Sums(ones, twos, fours, a.spoilt | b.spoilt | carry | ones & twos & fours)


@kernel
def _neighbours(state: Cephalopod) -> tuple[_Sums, _Sums, _Sums, _Sums]:
    """The pips to the north, east, south and west. A gap spoils the sum."""
    dice = state.mine | state.theirs
    return (
        _Sums(state.ones << 6, state.twos << 6, state.fours << 6, ~(dice << 6)),
        _Sums(state.ones >> 1, state.twos >> 1, state.fours >> 1, ~(dice >> 1)),
        _Sums(state.ones >> 6, state.twos >> 6, state.fours >> 6, ~(dice >> 6)),
        _Sums(state.ones << 1, state.twos << 1, state.fours << 1, ~(dice << 1)),
    )


@kernel
def _empty(state: Cephalopod) -> int:
    return _CELLS ^ (state.mine | state.theirs)


@kernel
def _pips(state: Cephalopod, dice: int) -> int:
    return count(state.ones & dice) + 2 * count(state.twos & dice) + 4 * count(state.fours & dice)


@kernel
def _put(state: Cephalopod, bit: int, captured: int, pips: int) -> tuple[int, ...]:
    """The fields of the state after a die showing `pips` replaces the `captured` dice."""
    kept = ~captured
    return (
        state.theirs & kept,
        state.mine & kept | bit,
        state.ones & kept | bit & -(pips & 1),
        state.twos & kept | bit & -(pips >> 1 & 1),
        state.fours & kept | bit & -(pips >> 2),
        state.player ^ 1,
    )


@kernel
def _mover(state: Cephalopod) -> int:
    return state.player


@kernel
def _outcome(state: Cephalopod) -> int:
    if _empty(state):
        return ONGOING
    return win_for(state.player ^ (count(state.mine) < count(state.theirs)))


@kernel
def _solvable(state: Cephalopod) -> bool:
    return count(_empty(state)) <= 6


@kernel
def _steere_solvable(state: Cephalopod) -> bool:
    """Captures keep emptying this board until enough sixes, which stay, are on it."""
    return count(_empty(state)) <= 5 and count(state.twos & state.fours) >= 6


@kernel
def _capturing(state: Cephalopod) -> tuple[int, int]:
    """The empty cells where a die takes all its neighbours, and those where that makes a six."""
    total, one, two = _Sums(0, 0, 0, 0), 0, 0
    for side in _neighbours(state):
        total = _add(total, _Sums(side.ones, side.twos, side.fours, 0))
        one, two = one | ~side.spoilt, two | one & ~side.spoilt
    cells = _empty(state) & two & ~total.spoilt
    return cells, cells & total.twos & total.fours


@kernel
def _beside(cells: int) -> int:
    return cells << 6 | cells >> 6 | cells << 1 | cells >> 1


@kernel
def _list_inputs(state: Cephalopod, captures: int, sixes: int, words: Ints) -> int:
    """The mover's dice are in a word's lower half: each face, those at risk, and the sheltered."""
    for pips in range(1, 7):
        dice = (state.ones ^ (pips & 1) - 1) & (state.twos ^ (pips >> 1 & 1) - 1)
        dice &= state.fours ^ (pips >> 2) - 1
        words[pips - 1] = dice & state.mine | (dice & state.theirs) << 32
    both, six = state.mine | state.theirs << 32, state.twos & state.fours
    at_risk = _beside(captures) & _CELLS & ~six
    sheltered = _CELLS & ~_beside(_empty(state)) & ~six
    lead = min(max(count(state.mine) - count(state.theirs), -15), 15)
    lead_in_sixes = min(max(count(state.mine & six) - count(state.theirs & six), -8), 8)
    counts = 1 << count(_empty(state)) | 1 << 41 + lead
    tempo = 1 << 8 + lead_in_sixes | 1 << 17 + min(count(captures), 7)
    tempo |= 1 << 25 + min(count(sixes), 3) | 1 << 29 + count(six)
    rest = both & at_risk * _BOTH, both & sheltered * _BOTH, captures | sixes << 32, counts, tempo
    return 6 + list_words(rest, words[6:])


@kernel
def _inputs(state: Cephalopod, words: Ints) -> int:
    captures, sixes = _capturing(state)
    return _list_inputs(state, captures, sixes, words)


@kernel
def _capture(state: Cephalopod, bit: int) -> tuple[int, int, int]:
    """A cell's neighbours, their total, and all ones if a die there captures them, else zero.

    The mask serves in place of a branch, which the processor could not predict.
    """
    around = bit * _ALL_AROUND >> 6 & (state.mine | state.theirs)
    total = _pips(state, around)
    return around, total, -int((drop_lowest(around) != 0) & (total <= 6))


@kernel
def _place(state: Cephalopod, bit: int) -> Cephalopod:
    around, total, captures = _capture(state, bit)
    return Cephalopod(*_put(state, bit, around & captures, 1 + (total - 1 & captures)))


@kernel
def _legal(state: Cephalopod, moves: Ints) -> int:
    return list_bits(_empty(state), 0, moves, 0)


@kernel
def _play(state: Cephalopod, move: int) -> Cephalopod:
    return _place(state, 1 << move)


@kernel
def _playout(state: Cephalopod, seed: int) -> int:
    while _empty(state):
        seed = advance(seed)
        state = _place(state, any_bit(seed, _empty(state)))
    return _outcome(state)


@kernel
def _decisive_playout(state: Cephalopod, seed: int) -> int:
    """Draw again if the cell captures: random captures wash out who is ahead, and take long."""
    while _empty(state):
        seed = advance(seed)
        bit = any_bit(seed, _empty(state))
        seed = advance(seed)
        bit ^= (bit ^ any_bit(seed, _empty(state))) & _capture(state, bit)[2]
        state = _place(state, bit)
    return _outcome(state)


@kernel
def _steere_sums(state: Cephalopod) -> tuple[_Sums, ...]:
    """The total of each of `_SETS` after the first, spoilt wherever it is no capture."""
    n, e, s, w = _neighbours(state)
    ne, sw = _add(n, e), _add(s, w)
    pairs = (ne, _add(n, s), _add(n, w), _add(e, s), _add(e, w), sw)
    return pairs + (_add(ne, s), _add(ne, w), _add(n, sw), _add(e, sw), _add(ne, sw))  # noqa: RUF005


@kernel
def _steere_inputs(state: Cephalopod, words: Ints) -> int:
    captures = sixes = 0
    for total in _steere_sums(state):
        cells = _empty(state) & ~total.spoilt
        captures, sixes = captures | cells, sixes | cells & total.twos & total.fours
    return _list_inputs(state, captures, sixes, words)


@kernel
def _steere_capture(state: Cephalopod, bit: int, choice: int) -> CephalopodSteere:
    captured = bit * _PATTERNS[choice] >> 6
    return CephalopodSteere(*_put(state, bit, captured, max(_pips(state, captured), 1)))


@kernel
def _steere_legal(state: Cephalopod, moves: Ints) -> int:
    plain = empty = _empty(state)
    sums = _steere_sums(state)
    for total in sums:
        plain &= total.spoilt
    n = list_bits(plain, 0, moves, 0)
    for index, total in enumerate(sums):
        n = list_bits(empty & ~total.spoilt, 32 * (index + 1), moves, n)
    return n


@kernel
def _steere_play(state: Cephalopod, move: int) -> CephalopodSteere:
    return _steere_capture(state, 1 << (move & 31), move >> 5)


@kernel
def _steere_playout(state: Cephalopod, seed: int) -> int:
    while _empty(state):
        empty, sums = _empty(state), _steere_sums(state)
        plain, captures = empty, 0
        for total in sums:
            plain &= total.spoilt
            captures += count(empty & ~total.spoilt)
        seed = advance(seed)
        left, cells, choice = below(seed, count(plain) + captures), plain, 0
        for total in sums:
            if left < count(cells):
                break
            left -= count(cells)
            cells = empty & ~total.spoilt
            choice += 1
        state = _steere_capture(state, nth_bit(cells, left), choice)
    return _outcome(state)


def _name(move: int) -> str:
    return _GRID.cell[move & 31].name + (f"x{_SETS[move >> 5]}" if move >> 5 else "")


def _pieces(state: Cephalopod) -> dict[Cell, Piece]:
    return {
        cell: Piece(
            state.player ^ (state.theirs >> bit & 1),
            (state.ones >> bit & 1) + 2 * (state.twos >> bit & 1) + 4 * (state.fours >> bit & 1),
        )
        for cell, bit in _GRID.bit.items()
        if (state.mine | state.theirs) >> bit & 1
    }


def _touches(_state: Cephalopod, move: int) -> tuple[Cell, ...]:
    captured = int(_PATTERNS[move >> 5]) << (move & 31) >> 6
    return (_GRID.cell[move & 31], *_GRID.cells(captured))


def _touches_all(state: Cephalopod, move: int) -> tuple[Cell, ...]:
    dice = _pieces(state)
    around = [cell for cell in _GRID.cells(_ALL_AROUND << move >> 6) if cell in dice]
    captures = len(around) > 1 and sum(dice[cell].pips for cell in around) <= 6
    return (_GRID.cell[move], *around * captures)


def _arranged(pieces: Mapping[Cell, Piece], mover: int) -> tuple[int, ...]:
    """A die with no pips given shows 1."""
    digits = (
        sum(1 << _GRID.bit[cell] for cell, die in pieces.items() if max(die.pips, 1) & digit)
        for digit in (1, 2, 4)
    )
    return *_GRID.sides(pieces, mover), *digits, mover


def _steere_objection(state: Cephalopod, text: str) -> str | None:
    parts = re.fullmatch(r"([a-e][1-5])(?:x([nesw]+))?", text)
    if not parts:
        return None
    if _GRID.named[parts[1]] in _pieces(state):
        return "that cell is taken"
    if not parts[2]:
        return f"a die there must capture; name the directions, as in {parts[1]}xnw"
    if parts[2] not in _SETS:
        return "a capture names two or more directions, in the order n, e, s, w"
    return "each of those directions must hold a die, and together they must show 6 or less"


_BOARD = Board(
    style="cephalopod",
    grid=_GRID,
    pieces=_pieces,
    touches=_touches_all,
    arrange=lambda pieces, mover, _detail: Cephalopod(*_arranged(pieces, mover)),
)
# A plain move adds a pip, and the board holds 150. A capture removes more dice than it adds.
_MAX_LENGTH = 300

CEPHALOPOD = Rules(
    version=1,
    start=Cephalopod(0, 0, 0, 0, 0, 0),
    max_moves=25,
    max_length=_MAX_LENGTH,
    legal=_legal,
    play=_play,
    mover=_mover,
    outcome=_outcome,
    name_move=_name,
    objection=lambda _state, text: "that cell is taken" if text in _GRID.named else None,
    playout=_playout,
    decisive_playout=_decisive_playout,
    solvable=_solvable,
    inputs=_inputs,
    board=_BOARD,
)

CEPHALOPOD_STEERE = Rules[Cephalopod](
    version=1,
    start=CephalopodSteere(0, 0, 0, 0, 0, 0),
    max_moves=9 * 11 + 12 * 4 + 4,  # the most that inner, edge and corner cells can offer
    max_length=_MAX_LENGTH,
    legal=_steere_legal,
    play=_steere_play,
    mover=_mover,
    outcome=_outcome,
    name_move=_name,
    objection=_steere_objection,
    playout=_steere_playout,
    solvable=_steere_solvable,
    inputs=_steere_inputs,
    board=replace(
        _BOARD,
        touches=_touches,
        arrange=lambda pieces, mover, _detail: CephalopodSteere(*_arranged(pieces, mover)),
    ),
)
