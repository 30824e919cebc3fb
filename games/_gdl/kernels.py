"""The game contract, for any propnet.

A state that breaks the language's rules counts here as a draw, so that a search can go on. It
carries its fault, and Python refuses to play into it.
"""

from typing import NamedTuple

import numpy as np

from tandem.games._gdl import evaluation as net
from tandem.games._gdl import layout as at
from tandem.games._gdl.evaluation import NO_RESULT, SOUND, TOO_LONG, UNCLEAR_GOALS, Propnet, number
from tandem.games._gdl.limits import LENGTH
from tandem.games._kernel.bits import drop_lowest, list_bits, lowest, shift_down
from tandem.games._kernel.contract import DRAW, ONGOING, win_for
from tandem.games._kernel.jit import Ints, kernel
from tandem.games._kernel.rng import advance, any_bit, below, scramble


class SheetState(NamedTuple):
    bits: Ints  # the facts, and from the next whole word on, the mover's legal moves
    propnet: Propnet
    player: int
    forced: int  # the other player's only move
    result: int
    fault: int
    length: int  # of the game so far, which is no part of the position

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SheetState) and self.bits.tobytes() == other.bits.tobytes()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.bits.tobytes())


@kernel
def fact_words(propnet: Propnet) -> int:
    return (number(propnet, at.FACTS) + 63) >> 6


@kernel
def _room(propnet: Propnet) -> Ints:
    """For each player's moves."""
    return np.empty((2, number(propnet, at.MOVES) + 1), np.int64)


@kernel
def _captured(propnet: Propnet, values: Ints, length: int) -> SheetState:
    """The state in lane 0. The shared and inspection parts must be current."""
    words = fact_words(propnet)
    bits = np.zeros(words + (number(propnet, at.MOVES) + 63 >> 6), np.int64)
    for word in range(words):
        packed = 0
        for fact in range(64 * word, min(64 * word + 64, number(propnet, at.FACTS))):
            packed |= (values[np.uint64(2 + 2 * fact)] & 1) << (fact & 63)
        bits[word] = packed
    if net.finished(propnet, values) & 1:
        net.run(propnet, values, at.SCORING, at.SCORING)
        result = net.result_of(propnet, values, 0)
        unclear = result == NO_RESULT
        return SheetState(
            bits,
            propnet,
            0,
            0,
            DRAW if unclear else result,
            UNCLEAR_GOALS if unclear else SOUND,
            length,
        )
    moves = _room(propnet)
    firsts, seconds = (
        net.list_moves(propnet, values, 0, 0, moves[0]),
        net.list_moves(propnet, values, 0, 1, moves[1]),
    )
    fault = TOO_LONG if length == LENGTH else net.fault_of(firsts, seconds)
    if fault != SOUND:
        return SheetState(bits, propnet, 0, 0, DRAW, fault, length)
    player = net.mover_of(propnet, values, 0, firsts, seconds)
    for index in range(seconds if player else firsts):
        bits[words + (moves[player, index] >> 6)] |= 1 << (moves[player, index] & 63)
    return SheetState(bits, propnet, player, moves[1 - player, 0], ONGOING, SOUND, length)


def inspected(state: SheetState) -> SheetState:
    """A whole state, from one that has only its facts."""
    values = net.new_values(state.propnet, state.bits)
    net.run(state.propnet, values, at.SHARED, at.INSPECTION)
    return _captured(state.propnet, values, state.length)


@kernel
def legal(state: SheetState, moves: Ints) -> int:
    count, words = 0, fact_words(state.propnet)
    for word in range(words, len(state.bits)):
        count = list_bits(state.bits[word], 64 * (word - words), moves, count)
    return count


@kernel
def play(state: SheetState, move: int) -> SheetState:
    propnet = state.propnet
    values = net.new_values(propnet, state.bits)
    net.run(propnet, values, at.SHARED, at.SHARED)
    net.make(propnet, values, move, -1)
    net.make(propnet, values, state.forced, -1)
    net.step(propnet, values)
    return _captured(propnet, values, state.length + 1)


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
    for word in range(min(len(state.bits), len(words))):
        words[word] = state.bits[word]
    return len(state.bits)


@kernel
def _play_out(state: SheetState, seed: int, width: int) -> int:
    """Each step tries up to `width` moves at once, a lane each, and goes on from one of them.

    With several, it takes a move that wins at once, and shuns one that loses at once.
    """
    propnet, lane = state.propnet, 0
    values, moves = net.new_values(propnet, state.bits), _room(propnet)
    net.run(propnet, values, at.SHARED, at.INSPECTION)
    for _ in range(LENGTH - state.length):
        firsts = net.list_moves(propnet, values, lane, 0, moves[0])
        seconds = net.list_moves(propnet, values, lane, 1, moves[1])
        if net.fault_of(firsts, seconds) != SOUND:
            break
        player = net.mover_of(propnet, values, lane, firsts, seconds)
        if width > 1:
            _spread(propnet, values, lane)
        count, forced, seed = seconds if player else firsts, moves[1 - player, 0], advance(seed)
        tried, choices = min(count, width), moves[player]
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


@kernel
def playout(state: SheetState, seed: int) -> int:
    return _play_out(state, seed, 1)


@kernel
def decisive_playout(state: SheetState, seed: int) -> int:
    return _play_out(state, seed, 64)
