"""Bit-parallel playouts, 64 to a word. They try a new sheet, and serve the `learned` search."""

from typing import NamedTuple

import numpy as np

from tandem.games._gdl import evaluation as net
from tandem.games._gdl import layout as at
from tandem.games._gdl.evaluation import (
    NO_RESULT,
    RECURS,
    SOUND,
    TOO_LONG,
    UNCLEAR_GOALS,
    Propnet,
    number,
)
from tandem.games._gdl.kernels import SheetState, fact_words
from tandem.games._gdl.limits import LENGTH
from tandem.games._kernel.bits import drop_lowest, lowest
from tandem.games._kernel.contract import DRAW
from tandem.games._kernel.jit import Ints, kernel, lean_kernel
from tandem.games._kernel.rng import advance, below, scramble


class Tally(NamedTuple):
    outcomes: Ints  # (3,)
    lengths: Ints  # (1,): their sum
    forced: Ints  # (moves,): how often each was made while the other player had a choice
    log: Ints  # (LENGTH, 64, 2): both players' moves in the latest games


def new_tally(moves: int) -> Tally:
    return Tally(*(np.zeros(shape, np.int64) for shape in (3, 1, moves, (LENGTH, 64, 2))))


def play_in_parallel(
    start: SheetState, tally: Tally, words: int, seed: int
) -> tuple[int, int, int]:
    """Play 64 games for each of `words`. The first fault stops it: its kind, lane and length."""
    propnet = start.propnet
    choices = np.empty((64, number(propnet, at.MOVES) + 1), np.int64)
    counts, earlier = np.empty((2, 64), np.int64), np.empty(number(propnet, at.FACTS), np.int64)
    for word in range(words):
        values, playing = net.new_values(propnet, start.bits), -1
        rng = scramble(scramble(seed) ^ word)
        net.run(propnet, values, at.SHARED, at.INSPECTION)
        every = 2 + below(rng, 1 << 1 + word % 6)  # moves between the positions that are kept
        for length in range(LENGTH + 1):
            ended = net.finished(propnet, values) & playing
            playing &= ~ended
            if ended:
                net.run(propnet, values, at.SCORING, at.SCORING)
            while ended:
                result = net.result_of(propnet, values, lowest(ended))
                if result == NO_RESULT:
                    return UNCLEAR_GOALS, lowest(ended), length
                tally.outcomes[result] += 1
                tally.lengths[0] += length
                ended = drop_lowest(ended)
            if not playing:
                break
            same = _unchanged(propnet, values, earlier, length % every == 0) & playing
            if length and same:
                return RECURS, lowest(same), length
            if length == LENGTH:
                return TOO_LONG, lowest(playing), length
            rng = _choose(propnet, values, playing, choices, counts, tally.log[length], rng)
            lanes = playing
            while lanes:
                lane = lowest(lanes)
                if net.fault_of(counts[0, lane], counts[1, lane]) != SOUND:
                    return net.fault_of(counts[0, lane], counts[1, lane]), lane, length
                for player in range(2):
                    tally.forced[tally.log[length, lane, player]] += counts[1 - player, lane] > 1
                lanes = drop_lowest(lanes)
            net.step(propnet, values)
    return SOUND, 0, 0


@kernel
def play_out(state: SheetState, states: list[SheetState], seed: int, outcomes: Ints) -> None:
    """A game that breaks the language's rules is a draw."""
    if len(states) == 0:
        return
    propnet, playing = state.propnet, 0
    values = net.new_values(propnet, np.zeros(fact_words(propnet), np.int64))
    choices = np.empty((64, number(propnet, at.MOVES) + 1), np.int64)
    counts, chosen = np.empty((2, 64), np.int64), np.empty((64, 2), np.int64)
    for lane in range(len(states)):
        _put_in_lane(propnet, values, states[lane].bits, lane)
        outcomes[lane], playing = DRAW, playing | 1 << lane
    net.run(propnet, values, at.SHARED, at.INSPECTION)
    for _ in range(LENGTH - state.length):
        seed = _choose(propnet, values, playing, choices, counts, chosen, seed)
        for lane in range(len(states)):
            playing &= ~(int(net.fault_of(counts[0, lane], counts[1, lane]) != SOUND) << lane)
        net.step(propnet, values)
        ended = net.finished(propnet, values) & playing
        playing &= ~ended
        if ended:
            net.run(propnet, values, at.SCORING, at.SCORING)
        while ended:
            result = net.result_of(propnet, values, lowest(ended))
            outcomes[lowest(ended)] = DRAW if result == NO_RESULT else result
            ended = drop_lowest(ended)
        if not playing:
            break


@lean_kernel
def _put_in_lane(propnet: Propnet, values: Ints, bits: Ints, lane: int) -> None:
    """In which no fact holds yet."""
    for word in range(fact_words(propnet)):
        facts = bits[word]
        while facts:
            node = 1 + 64 * word + lowest(facts)
            net.put(values, node, values[2 * node] | 1 << lane)
            facts = drop_lowest(facts)


@kernel
def _unchanged(propnet: Propnet, values: Ints, earlier: Ints, keep: bool) -> int:
    """The lanes whose position is the one that was last kept."""
    differing = 0
    for fact in range(number(propnet, at.FACTS)):
        value = values[np.uint64(2 + 2 * fact)]
        differing |= value ^ earlier[fact]
        earlier[fact] = value if keep else earlier[fact]
    return ~differing


@kernel
def _choose(
    propnet: Propnet,
    values: Ints,
    playing: int,
    choices: Ints,
    counts: Ints,
    chosen: Ints,
    rng: int,
) -> int:
    """Make a random move for both players in each lane, and return the generator's state."""
    middle, first_move = number(propnet, at.SECONDS_MOVES), 1 + number(propnet, at.FACTS)
    for player in range(2):
        counts[player] = 0
        for move in range(middle * player, number(propnet, at.MOVES) if player else middle):
            net.make(propnet, values, move, 0)
            lanes = net.listed(propnet, values, at.LEGAL, move) & playing
            while lanes:
                place = np.uint64(lowest(lanes))
                choices[place, np.uint64(counts[player, place])] = move
                counts[player, place] += 1
                lanes = drop_lowest(lanes)
        lanes = playing
        while lanes:
            lane, rng = lowest(lanes), advance(rng)
            if counts[player, lane]:
                move = chosen[lane, player] = choices[lane, below(rng, counts[player, lane])]
                net.make(propnet, values, move, values[2 * (first_move + move)] | 1 << lane)
            lanes = drop_lowest(lanes)
    return rng
