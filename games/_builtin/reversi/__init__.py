"""Reversi. A move is a cell's bit index, or 64 to pass."""

from collections.abc import Mapping

from tandem.games._builtin.reversi.discs import (
    CORNERS,
    GRID,
    Reversi,
    directions,
    enclosed,
    open_places,
    place,
    runs,
)
from tandem.games._builtin.reversi.features import FEATURES
from tandem.games._kernel.bits import count, drop_lowest, list_bits, list_words, lowest, word
from tandem.games._kernel.contract import DRAW, ONGOING, Rules, win_for
from tandem.games._kernel.grid import Board, Cell, Piece, require
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.ranking import only, rank, ranked
from tandem.games._kernel.rng import advance, any_bit
from tandem.games._kernel.simd import spread, spread_union, union

_PASS = 64
_INSIDE_CORNERS = word(GRID.mask(lambda cell: {*cell} <= {1, 6}))
_SOLVABLE_EMPTIES = 20


@kernel
def _legal(state: Reversi, moves: Ints) -> int:
    return list_bits(open_places(state.mine, state.theirs), 0, moves, 0) or only(moves, _PASS)


@kernel
def _play(state: Reversi, move: int) -> Reversi:
    return place(state, 0 if move == _PASS else 1 << move)


@kernel
def _mover(state: Reversi) -> int:
    return state.player


@kernel
def _count_discs(state: Reversi) -> int:
    lead = count(state.mine) - count(state.theirs)
    return DRAW if lead == 0 else win_for(state.player ^ (lead < 0))


@kernel
def _outcome(state: Reversi) -> int:
    if open_places(state.mine, state.theirs) or open_places(state.theirs, state.mine):
        return ONGOING
    return _count_discs(state)


@kernel
def _play_out(state: Reversi, seed: int, seek: int, shun: int) -> int:
    """Each move waits for the one before, so the discs stay in vectors to keep that wait short."""
    mine, theirs, player = spread(state.mine), spread(state.theirs), state.player
    empty, passes = ~(state.mine | state.theirs), 0
    while passes < 2:
        up, down = runs(mine, theirs)
        places = union(up << directions() | down >> directions()) & empty
        passes += 1
        if places:
            seed = advance(seed)
            bit = any_bit(seed, places & seek or places & ~shun or places)
            flips = spread_union(enclosed(spread(bit), mine, theirs))
            mine, theirs = mine | spread(bit) | flips, theirs ^ flips
            empty ^= bit
            passes = 0
        mine, theirs, player = theirs, mine, player ^ 1
    return _count_discs(Reversi(union(mine), union(theirs), player))


@kernel
def _playout(state: Reversi, seed: int) -> int:
    return _play_out(state, seed, 0, 0)


@kernel
def _decisive_playout(state: Reversi, seed: int) -> int:
    return _play_out(state, seed, CORNERS, _INSIDE_CORNERS)


@kernel
def _candidates(state: Reversi, moves: Ints) -> int:
    """Every legal move, those that leave the fewest replies first."""
    places = open_places(state.mine, state.theirs)
    if not drop_lowest(places):
        return only(moves, lowest(places))  # the lowest bit of nothing is 64, a pass
    n = 0
    while places:
        move = lowest(places)
        after = place(state, 1 << move)
        replies = open_places(after.mine, after.theirs)
        cost = count(replies) + 2 * count(replies & CORNERS) - count(1 << move & CORNERS)
        n = rank(moves, n, move, -cost)
        places = drop_lowest(places)
    return ranked(moves, n)


@kernel
def _solvable(state: Reversi) -> bool:
    return count(~(state.mine | state.theirs)) <= _SOLVABLE_EMPTIES


@kernel
def _inputs(state: Reversi, words: Ints) -> int:
    mine, theirs = state.mine, state.theirs
    places = open_places(mine, theirs), open_places(theirs, mine)
    return list_words((mine, theirs, *places, 1 << count(~(mine | theirs))), words)


def _sides(state: Reversi) -> tuple[int, int]:
    return (state.theirs, state.mine) if state.player else (state.mine, state.theirs)


def _objection(state: Reversi, text: str) -> str | None:
    if text == "pass":
        return "you may pass only when you cannot place a disc"
    if text not in GRID.named:
        return None
    if GRID.named[text] in GRID.cells(state.mine | state.theirs):
        return "that cell is taken"
    return "a disc there encloses nothing"


def _touches(_state: Reversi, move: int) -> tuple[Cell, ...]:
    return () if move == _PASS else (GRID.cell[move],)


def _arrange(pieces: Mapping[Cell, Piece], mover: int, _detail: str) -> Reversi:
    centre = (GRID.named[name] in pieces for name in ("d4", "e4", "d5", "e5"))
    require(all(centre), "the four cells in the centre always hold discs")
    mine, theirs = GRID.sides(pieces, mover)
    return Reversi(word(mine), word(theirs), mover)


REVERSI = Rules(
    version=1,
    start=Reversi(
        GRID.mask(lambda cell: cell.name in ("d5", "e4")),
        GRID.mask(lambda cell: cell.name in ("d4", "e5")),
        0,
    ),
    max_moves=60,
    max_length=120,
    legal=_legal,
    play=_play,
    mover=_mover,
    outcome=_outcome,
    name_move=lambda move: "pass" if move == _PASS else GRID.cell[move].name,
    objection=_objection,
    playout=_playout,
    decisive_playout=_decisive_playout,
    candidates=_candidates,
    solvable=_solvable,
    inputs=_inputs,
    features=FEATURES,
    board=Board(
        style="reversi",
        grid=GRID,
        pieces=lambda state: GRID.pieces(*_sides(state)),
        touches=_touches,
        arrange=_arrange,
    ),
)
