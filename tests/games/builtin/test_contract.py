"""What every game must do. A game in the catalogue is tested here without further ado."""

import math
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tandem.games import IllegalMoveError, load
from tandem.games._core.catalogue import entry
from tandem.games._core.diagrams import diagram
from tandem.games._core.state import SIDES, kernels, move_numbers, other, packed
from tandem.games._kernel import generic
from tandem.games._kernel.rng import scramble
from tests.games.builtin.plain_rules import PLAIN
from tests.reference import GAMES, vectors
from tests.walks import random_game, wins_within

pytestmark = pytest.mark.parametrize("game", GAMES)
seeds = st.integers(0, 2**32)


def abilities(state, moves, tallies, playouts):
    """Compiled for each game: its key, its candidates, and how each kind of playout ends."""
    for seed in range(playouts):
        tallies[0, generic.playout(state, scramble(seed), moves)] += 1
        tallies[1, generic.plain_playout(state, scramble(~seed), moves)] += 1
        tallies[2, generic.decisive_playout(state, scramble(seed), moves)] += 1
    return generic.key(state), generic.candidates(state, moves)


def probe(state, playouts=0):
    game = kernels(state.game)
    moves, tallies = np.zeros(game.rules.max_moves, np.int64), np.zeros((3, 3), np.int64)
    compiled = game.specialise(abilities, moves, tallies, 0)
    key, count = compiled(packed(state), moves, tallies, playouts)
    return key, [game.rules.name_move(move) for move in moves[:count].tolist()], tallies


def assert_same_share(a, n, b, m):
    pooled = (a * n + b * m) / (n + m)
    assert abs(a - b) <= 4.5 * math.sqrt(pooled * (1 - pooled) * (1 / n + 1 / m))


@given(seed=seeds)
def test_agrees_with_the_plain_rules(game, seed):
    chooser, state, plain = np.random.default_rng(seed), load(game).start(), PLAIN[game]()
    while plain.winner is None:
        assert state.result is None
        assert state.to_move == SIDES[plain.mover]
        assert sorted(state.legal_moves()) == sorted(plain.legal())
        move = str(chooser.choice(state.legal_moves()))
        state = state.play(move)
        plain.play(move)
        pieces = diagram(state).pieces
        assert {cell: piece.owner for cell, piece in pieces.items()} == plain.board
        assert {c: p.pips for c, p in pieces.items() if p.pips} == getattr(plain, "pips", {})
    assert state.result == {0: "first", 1: "second", "draw": "draw"}[plain.winner]


@given(seed=seeds)
def test_keeps_within_its_stated_limits(game, seed):
    rules, (*playing, finished) = kernels(load(game)).rules, random_game(game, seed)
    assert len(playing) <= rules.max_length
    assert all(1 <= len(state.legal_moves()) <= rules.max_moves for state in playing)
    assert finished.legal_moves() == []
    with pytest.raises(IllegalMoveError, match="game is over"):
        finished.play(playing[-1].legal_moves()[0])


@given(seed=seeds)
def test_states_are_values(game, seed):
    states = random_game(game, seed)
    state = states[seed % (len(states) - 1)]
    before = state.legal_moves()
    state.legal_moves().clear()
    child = state.play(before[0])
    assert state.legal_moves() == before
    assert child == state.play(before[0]) != state
    assert hash(child) == hash(state.play(before[0]))
    assert pickle.loads(pickle.dumps(state)).play(before[0]) == child


@given(seed=seeds, junk=st.text(max_size=30))
def test_refuses_every_other_move_with_a_reason(game, seed, junk):
    states = random_game(game, seed)[:-1]
    state = states[seed % len(states)]
    for move in {move for s in states for move in s.legal_moves()} - set(state.legal_moves()):
        with pytest.raises(IllegalMoveError, match=r"is illegal: \w+"):
            state.play(move)
    with pytest.raises(IllegalMoveError, match="is not a move"):
        state.play(f"?{junk}")


@given(seed=seeds)
def test_diagram_explains_the_result(game, seed):
    *playing, finished = random_game(game, seed)
    assert diagram(finished).style == entry(game).style
    assert not any(diagram(state).lines for state in playing)
    if finished.result != "draw" and not entry(game).counted:
        picture = diagram(finished)
        owners = {picture.pieces[cell].owner for line in picture.lines for cell in line}
        loses = game == "inverted-pentago"
        assert owners == {SIDES.index(other(finished.result) if loses else finished.result)}


@settings(max_examples=8)
@given(seed=seeds)
def test_candidates_keep_a_best_move(game, seed):
    for state in random_game(game, seed)[-7:-1]:
        kept, mover = probe(state)[1], state.to_move
        assert kept
        assert len(set(kept)) == len(kept)
        assert set(kept) <= set(move_numbers(state))

        def worth(move, state=state, mover=mover):
            child = state.play(move)
            sooner = [wins_within(child, mover, n) for n in (0, 1, 2)]
            return sooner, [not wins_within(child, other(mover), n) for n in (2, 1, 0)]

        assert max(map(worth, kept)) == max(map(worth, state.legal_moves()))


def test_keys_differ_between_states(game):
    states = {state for seed in range(20) for state in random_game(game, seed)[:-1]}
    assert max(Counter(probe(state)[0] for state in states).values()) == 1


def test_playouts_end_as_random_play_does(game):
    expected, playouts = vectors(game)["random_play"], 20_000
    tallies = probe(load(game).start(), playouts)[2]
    for outcome, result in enumerate(("second", "draw", "first")):
        for share in tallies[:2, outcome] / playouts:
            assert_same_share(share, playouts, expected[result], expected["n"])


def test_fast_playouts_match_plain_ones_late_in_a_game(game):
    playouts = 3000
    for record in vectors(game)["games"]:
        state = load(game).start()
        for move in record["moves"][:-4]:
            state = state.play(move)
        fast, plain, decisive = probe(state, playouts)[2] / playouts
        for outcome in range(3):
            assert_same_share(fast[outcome], playouts, plain[outcome], playouts)
        assert decisive.sum() == pytest.approx(1)
