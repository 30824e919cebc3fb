"""Lists of moves kept in order of promise, for a game's `candidates`."""

from tandem.games._kernel.jit import Ints, kernel

_MOVE_BITS = 16


@kernel
def rank(moves: Ints, n: int, move: int, promise: int) -> int:
    """Insert a move into `moves[:n]`, after its equals; return the new length."""
    at = n
    while at and moves[at - 1] >> _MOVE_BITS < promise:
        moves[at] = moves[at - 1]
        at -= 1
    moves[at] = promise << _MOVE_BITS | move
    return n + 1


@kernel
def ranked(moves: Ints, n: int) -> int:
    """Turn what `rank` built into plain moves; return their number."""
    for at in range(n):
        moves[at] = move_of(moves[at])
    return n


@kernel
def move_of(entry: int) -> int:
    return entry & (1 << _MOVE_BITS) - 1


@kernel
def promise_of(entry: int) -> int:
    return entry >> _MOVE_BITS


@kernel
def only(moves: Ints, move: int) -> int:
    moves[0] = move
    return 1
