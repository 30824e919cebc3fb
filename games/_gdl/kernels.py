"""The game contract, for any propnet.

A state that breaks the language's rules counts here as a draw, so that a search can go on. It
carries its fault, and Python refuses to play into it.
"""

from typing import NamedTuple

import numpy as np

from tandem.games._gdl import evaluation as net
from tandem.games._gdl import layout as at
from tandem.games._gdl import packed
from tandem.games._gdl.evaluation import NO_RESULT, SOUND, TOO_LONG, UNCLEAR_GOALS, Propnet, number
from tandem.games._gdl.limits import LENGTH
from tandem.games._kernel.bits import drop_lowest, list_bits, lowest, shift_down
from tandem.games._kernel.contract import DRAW, ONGOING, win_for
from tandem.games._kernel.jit import Ints, kernel, lean_kernel
from tandem.games._kernel.rng import advance, any_bit, below, scramble
from tandem.games._kernel.simd import store_32


class SheetState(NamedTuple):
    bits: Ints  # the facts, the mover's legal moves, and the other nodes, each from a whole word on
    propnet: Propnet
    player: int
    forced: int  # the other player's only move
    result: int
    fault: int
    length: int  # of the game so far, which is no part of the position

    @property
    def _facts(self) -> bytes:
        return self.bits[: -(-int(self.propnet[at.FACTS]) // 64)].tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SheetState) and self._facts == other._facts

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._facts)


@lean_kernel
def fact_words(propnet: Propnet) -> int:
    return (number(propnet, at.FACTS) + 63) >> 6


@lean_kernel
def _position_words(propnet: Propnet) -> int:
    """For the facts and the mover's moves."""
    return number(propnet, at.MADE) >> 3


@kernel
def _copied(bits: Ints) -> Ints:
    copy = np.empty(len(bits), np.int64)
    for word in range(len(bits)):
        copy[word] = bits[word]
    return copy


@lean_kernel
def _settle(propnet: Propnet, bits: Ints, length: int) -> tuple[int, int, int, int]:
    """Notes the mover's moves. Returns the mover, the forced move, the result and the fault."""
    player, forced, result, fault = 0, 0, DRAW, SOUND
    if packed.finished(propnet, bits):
        result = packed.result_of(propnet, bits)
        if result == NO_RESULT:
            result, fault = DRAW, UNCLEAR_GOALS
    else:
        firsts, seconds = packed.count_moves(propnet, bits)
        fault = TOO_LONG if length == LENGTH else net.fault_of(firsts, seconds)
        if fault == SOUND:
            player, result = packed.mover_of(propnet, bits, firsts, seconds), ONGOING
            forced = packed.nth_move(propnet, bits, 0 if player else firsts)
    for word in range(packed.move_words(propnet)):
        moves = packed.legal_moves(propnet, bits, word, player) * (result == ONGOING)
        store_32(bits, 8 * fact_words(propnet) + 4 * word, moves)
    return player, forced, result, fault


def inspected(state: SheetState) -> SheetState:
    """A whole state, from one that has only its facts."""
    bits = _copied(state.bits)
    store_32(bits, number(state.propnet, at.ONE), 1)
    packed.run(state.propnet, bits, at.INSPECTING)
    player, forced, result, fault = _settle(state.propnet, bits, state.length)
    return SheetState(bits, state.propnet, player, forced, result, fault, state.length)


@lean_kernel
def legal(state: SheetState, moves: Ints) -> int:
    count, words = 0, fact_words(state.propnet)
    for word in range(words, _position_words(state.propnet)):
        count = list_bits(state.bits[word], 64 * (word - words), moves, count)
    return count


@kernel
def play(state: SheetState, move: int) -> SheetState:
    bits = _copied(state.bits)
    packed.step(state.propnet, bits, move, state.forced)
    player, forced, result, fault = _settle(state.propnet, bits, state.length + 1)
    return SheetState(bits, state.propnet, player, forced, result, fault, state.length + 1)


@kernel
def mover(state: SheetState) -> int:
    return state.player


@kernel
def outcome(state: SheetState) -> int:
    return state.result


@kernel
def key(state: SheetState) -> int:
    mixed = 0
    for word in range(fact_words(state.propnet)):
        mixed = scramble(mixed ^ state.bits[word])
    return mixed


@kernel
def inputs(state: SheetState, words: Ints) -> int:
    """The facts and the legal moves."""
    for word in range(min(_position_words(state.propnet), len(words))):
        words[word] = state.bits[word]
    return _position_words(state.propnet)


@kernel
def playout(state: SheetState, seed: int) -> int:
    return _play_out(state.propnet, _copied(state.bits), LENGTH - state.length, seed)


@lean_kernel
def _play_out(propnet: Propnet, bits: Ints, most: int, seed: int) -> int:
    """Stored matches depend on just how many random numbers it draws, used or not."""
    for _ in range(most):
        firsts, seconds = packed.count_moves(propnet, bits)
        if net.fault_of(firsts, seconds) != SOUND:
            break
        seed = advance(seed)
        if firsts + seconds > 2:
            seed = advance(seed)
        first = packed.nth_move(propnet, bits, below(seed, firsts))
        second = packed.nth_move(propnet, bits, firsts + below(seed, seconds))
        packed.step(propnet, bits, first, second)
        if packed.finished(propnet, bits):
            result = packed.result_of(propnet, bits)
            return DRAW if result == NO_RESULT else result
        seed = advance(seed)
    return DRAW


@kernel
def decisive_playout(state: SheetState, seed: int) -> int:
    """Each step tries up to 64 moves at once, a lane each, and goes on from one of them.

    It takes a move that wins at once, and shuns one that loses at once.
    """
    propnet, lane = state.propnet, 0
    values = net.new_values(propnet, state.bits)
    moves = np.empty((2, number(propnet, at.MOVES) + 1), np.int64)
    net.run(propnet, values, at.SHARED, at.INSPECTION)
    for _ in range(LENGTH - state.length):
        firsts = net.list_moves(propnet, values, lane, 0, moves[0])
        seconds = net.list_moves(propnet, values, lane, 1, moves[1])
        if net.fault_of(firsts, seconds) != SOUND:
            break
        player = net.mover_of(propnet, values, lane, firsts, seconds)
        _spread(propnet, values, lane)
        count, forced, seed = seconds if player else firsts, moves[1 - player, 0], advance(seed)
        tried, choices = min(count, 64), moves[player]
        for lane in range(tried):
            if tried < count:
                seed = advance(seed)
                other = lane + below(seed, count - lane)
                choices[lane], choices[other] = choices[other], choices[lane]
            net.make(propnet, values, choices[lane], 1 << lane)
        net.make(propnet, values, forced, -1)
        net.step(propnet, values)
        net.make(propnet, values, forced, 0)
        for lane in range(tried):
            net.make(propnet, values, choices[lane], 0)
        lanes = shift_down(-1, 64 - tried)
        ended, won, lost = net.finished(propnet, values) & lanes, 0, 0
        if ended:
            won, lost = _verdicts(propnet, values, ended, player)
        seed = advance(seed)
        lane = lowest(won or any_bit(seed, lanes & ~lost or lanes))
        if ended >> lane & 1:
            return win_for(player) if won else win_for(1 - player) if lost >> lane & 1 else DRAW
    return DRAW


@kernel
def _spread(propnet: Propnet, values: Ints, lane: int) -> None:
    """Copy one lane's facts and shared gates to all lanes."""
    for node in range(1, 1 + number(propnet, at.FACTS)):
        net.put(values, node, -(shift_down(values[np.uint64(2 * node)], lane) & 1))
    for block in range(number(propnet, at.SHARED), number(propnet, at.SHARED + 1), 3):
        for node in range(number(propnet, block), number(propnet, block + 1)):
            net.put(values, node, -(shift_down(values[np.uint64(2 * node)], lane) & 1))


@kernel
def _verdicts(propnet: Propnet, values: Ints, ended: int, player: int) -> tuple[int, int]:
    """Of the lanes that have ended, those that the player has won and those lost."""
    net.run(propnet, values, at.SCORING, at.SCORING)
    won = lost = 0
    while ended:
        result = net.result_of(propnet, values, lowest(ended))
        won |= int(result == win_for(player)) << lowest(ended)
        lost |= int(result == win_for(1 - player)) << lowest(ended)
        ended = drop_lowest(ended)
    return won, lost
