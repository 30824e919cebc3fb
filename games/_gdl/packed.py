"""Evaluating a propnet's packed form, for one state. `bits` holds a bit for each of its nodes."""

from tandem.games._gdl import layout as at
from tandem.games._gdl.evaluation import Propnet, number, verdict
from tandem.games._kernel.bits import count, lowest, nth_bit
from tandem.games._kernel.jit import Ints, lean_kernel
from tandem.games._kernel.simd import load, load_32, look_up, store_32, vector, zero_bytes


@lean_kernel
def _evaluate(propnet: Propnet, bits: Ints, start: int, stop: int) -> None:
    probe, first, wrong = start, 4 * number(propnet, at.VECTORS), vector(0, 0, 0, 0)
    while probe < stop:
        own, bundle = first + number(propnet, probe + 1), number(propnet, probe + 2)
        seen = look_up(bits, number(propnet, probe), load(propnet, own))
        wrong = wrong | (seen ^ load(propnet, own + 32)) & load(propnet, own + 64)
        if bundle:
            store_32(bits, bundle, zero_bytes(wrong) ^ number(propnet, probe + 3))
            wrong = vector(0, 0, 0, 0)
        probe += at.PROBE


@lean_kernel
def run(propnet: Propnet, bits: Ints, program: int) -> None:
    """Recursion is never through `not`, so from nothing it rises to the least fixed point."""
    section = number(propnet, program)
    while section < number(propnet, program + 1):
        first, last = number(propnet, section + 2), number(propnet, section + 3)
        for offset in range(first, last, 4):
            store_32(bits, offset, 0)
        before, holding = -1, 0
        while holding > before:
            _evaluate(propnet, bits, number(propnet, section), number(propnet, section + 1))
            before, holding = holding, 0
            for offset in range(first, last, 4):
                holding += count(load_32(bits, offset))
        section += at.SECTION


@lean_kernel
def holds(bits: Ints, bit: int) -> int:
    return load_32(bits, (bit >> 5) * 4) >> (bit & 31) & 1


@lean_kernel
def _toggle(propnet: Propnet, bits: Ints, move: int) -> None:
    offset = number(propnet, at.MADE) + (move >> 5) * 4
    store_32(bits, offset, load_32(bits, offset) ^ 1 << (move & 31))


@lean_kernel
def step(propnet: Propnet, bits: Ints, move: int, forced: int) -> None:
    """To the next state, with its legal moves and whether it ends the game."""
    _toggle(propnet, bits, move)
    _toggle(propnet, bits, forced)
    run(propnet, bits, at.STEPPING_PACKED)
    _toggle(propnet, bits, move)
    _toggle(propnet, bits, forced)
    source = number(propnet, at.NEXT_FACTS)
    for word in range(number(propnet, at.FACTS) + 31 >> 5):
        store_32(bits, 4 * word, load_32(bits, source + 4 * word))
    run(propnet, bits, at.INSPECTING)


@lean_kernel
def finished(propnet: Propnet, bits: Ints) -> int:
    return load_32(bits, number(propnet, at.OVER))


@lean_kernel
def move_words(propnet: Propnet) -> int:
    """Of 32 bits."""
    return number(propnet, at.MOVES) + 31 >> 5


@lean_kernel
def legal_moves(propnet: Propnet, bits: Ints, word: int, player: int) -> int:
    """Those of one player, in one word."""
    firsts = (1 << min(max(number(propnet, at.SECONDS_MOVES) - 32 * word, 0), 32)) - 1
    return load_32(bits, number(propnet, at.LEGAL_MOVES) + 4 * word) & (firsts ^ -player)


@lean_kernel
def count_moves(propnet: Propnet, bits: Ints) -> tuple[int, int]:
    firsts = seconds = 0
    for word in range(move_words(propnet)):
        firsts += count(legal_moves(propnet, bits, word, 0))
        seconds += count(legal_moves(propnet, bits, word, 1))
    return firsts, seconds


@lean_kernel
def nth_move(propnet: Propnet, bits: Ints, n: int) -> int:
    """Among the legal moves of the first player, followed by those of the second."""
    word, moves = 0, load_32(bits, number(propnet, at.LEGAL_MOVES))
    while n >= count(moves):
        n, word = n - count(moves), word + 1
        moves = load_32(bits, number(propnet, at.LEGAL_MOVES) + 4 * word)
    return 32 * word + lowest(nth_bit(moves, n))


@lean_kernel
def mover_of(propnet: Propnet, bits: Ints, firsts: int, seconds: int) -> int:
    """Who has the choice, or else whose one move is not their idle one."""
    if firsts > 1 or seconds > 1:
        return int(seconds > 1)
    idle = holds(bits, number(propnet, at.FIRSTS_IDLE_BIT))
    return idle & ~holds(bits, number(propnet, at.SECONDS_IDLE_BIT))


@lean_kernel
def result_of(propnet: Propnet, bits: Ints) -> int:
    run(propnet, bits, at.SCORING_PACKED)
    lead = firsts = seconds = 0
    bit = 8 * number(propnet, at.GOALS_HELD)
    for place in range(number(propnet, at.GOALS), number(propnet, at.GATES), 3):
        held, player, bit = holds(bits, bit), number(propnet, place), bit + 1
        lead += held * (1 - 2 * player) * number(propnet, place + 1)
        firsts, seconds = firsts + held * (1 - player), seconds + held * player
    return verdict(lead, firsts, seconds)
