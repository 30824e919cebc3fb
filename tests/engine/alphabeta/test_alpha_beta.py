"""Reversi's features, the search over them, and the league's games."""

import random
from typing import NamedTuple

import numpy as np
import pytest

from tandem.engine._alphabeta import search
from tandem.engine._alphabeta.evaluator import Evaluator, aimless, standard
from tandem.engine._alphabeta.player import RESOLUTION, AlphaBeta
from tandem.games._core.catalogue import entries
from tandem.games._core.compiled import rules_of
from tandem.games._core.state import Game, kernels, load, packed
from tandem.games._kernel import generic
from tandem.games._kernel.cache import specialise
from tandem.games._kernel.contract import ONGOING, Features, Rules, win_for
from tandem.games._kernel.jit import kernel
from tandem.games._kernel.record import new_record
from tests.games.builtin.plain_rules import DIRECTIONS, Reversi
from tests.walks import after, random_game

FAMILIES = [(0, 0), (1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (3, 1), (2, 2), (3, 2), (3, 3)]


def counted(state):
    return generic.count_squares(state) + generic.count_others(state), generic.phase(state)


def features(state):
    return kernels(state.game).specialise(counted)(packed(state))


def plain_stable(board):
    def line_is_full(cell, dc, dr):
        line = [(cell[0] + n * dc, cell[1] + n * dr) for n in range(-7, 8)]
        return all(at in board for at in line if min(at) >= 0 and max(at) < 8)

    def leans(cell, dc, dr):
        at = cell[0] + dc, cell[1] + dr
        return min(at) < 0 or max(at) > 7 or (at in stable and board[at] == board[cell])

    stable = set()
    while new := {
        cell
        for cell in board.keys() - stable
        if all(
            line_is_full(cell, c, r) or leans(cell, c, r) or leans(cell, -c, -r)
            for c, r in DIRECTIONS
        )
    }:
        stable |= new
    return stable if board.keys() & {(0, 0), (0, 7), (7, 0), (7, 7)} else set()


def plain_counts(game, player):
    own, theirs = game.owned(player), game.owned(1 - player)
    folded = [tuple(sorted((min(c, 7 - c), min(r, 7 - r)), reverse=True)) for c, r in own]
    beside = {(c + dc, r + dr) for c, r in theirs for dc, dr in DIRECTIONS} & set(game.empty())
    others = len(own), len(game.places(player)), len(beside), len(own & plain_stable(game.board))
    return np.array([*map(folded.count, FAMILIES), *others])


@pytest.mark.parametrize("seed", range(4))
def test_the_features_are_those_of_a_plain_count_and_no_stable_disc_turns(seed):
    plain, state, chooser, stable = Reversi(), load("reversi").start(), random.Random(seed), {}
    while state.result is None:
        plain.play(move := chooser.choice(state.legal_moves()))
        state = state.play(move)
        expected = plain_counts(plain, plain.mover) - plain_counts(plain, 1 - plain.mover)
        phase = (len(plain.board) > 24) + (len(plain.board) > 44)
        assert features(state) == (tuple(expected), phase)
        assert stable.items() <= plain.board.items()
        stable = {cell: plain.board[cell] for cell in plain_stable(plain.board)}
    assert len(stable) > 50


def minimax(state, rows, depth):
    """For the first player."""
    if depth == 0:
        counts, phase = features(state)
        value = sum(w * n for w, n in zip(rows[phase % len(rows)], counts, strict=False))
        return value if state.to_move == "first" else -value
    if state.result:
        return {"first": 1, "draw": 0, "second": -1}[state.result] * (search.WIN + depth)
    values = [minimax(state.play(move), rows, depth - 1) for move in state.legal_moves()]
    return max(values) if state.to_move == "first" else min(values)


@pytest.mark.parametrize(("size", "depth"), [(10, 1), (42, 1), (10, 2), (42, 3), (10, 4), (42, 6)])
def test_alpha_beta_gives_the_values_and_moves_of_plain_minimax(size, depth):
    chooser = random.Random(depth)
    player = Evaluator("reversi", tuple(chooser.randint(-3, 3) for _ in range(size)), depth)
    rows = [[int(weight * RESOLUTION) for weight in row] for row in player.by_phase]
    for seed in range(3):
        states = random_game("reversi", seed)[:-1]
        for state in states[-7:] + (states[:: 3 * depth**2] if depth < 6 else []):
            sign = 1 if state.to_move == "first" else -1
            values = {
                m: sign * minimax(state.play(m), rows, depth - 1) for m in state.legal_moves()
            }
            best, searcher = max(values.values()), AlphaBeta(player)
            found = {searcher.choose(state, tie_break) for tie_break in range(60)}
            assert found == {(move, best) for move, value in values.items() if value == best}


class Pile(NamedTuple):
    """Take one to three sticks, and the last one wins. Who takes three moves again."""

    sticks: int
    player: int
    last: int


@kernel
def pile_legal(state, moves):
    for index in range(3):
        moves[index] = index + 1
    return min(state.sticks, 3)


@kernel
def pile_play(state, move):
    return Pile(state.sticks - move, state.player ^ (move != 3), state.player)


@kernel
def pile_mover(state):
    return state.player


@kernel
def pile_outcome(state):
    return ONGOING if state.sticks else win_for(state.last)


@kernel
def pile_counts(state):
    return (state.sticks * 7 % 5 - 2,)


def test_the_search_serves_another_game_in_which_a_player_may_move_twice():
    counts = Features(
        {"pile": ()}, (), ("all",), pile_counts, pile_counts, pile_mover, None, (), ()
    )
    Rules(
        1,
        Pile(9, 0, 0),
        3,
        30,
        pile_legal,
        pile_play,
        pile_mover,
        pile_outcome,
        str,
        None,
        features=counts,
    )
    mind, moves = new_record(search.Mind), np.empty(4, np.int64)
    mind.weights[0, 0], mind.depth = 1, 5
    choose = specialise(search.choose, Pile(9, 0, 0), mind, moves, 0)

    def plain(state, depth):
        if depth == 0:
            return pile_counts(state)[0] * (1 - 2 * state.player)
        if not state.sticks:
            return (1 - 2 * state.last) * (search.WIN + depth)
        values = [plain(pile_play(state, n), depth - 1) for n in range(1, min(state.sticks, 3) + 1)]
        return min(values) if state.player else max(values)

    for sticks in range(1, 25):
        assert choose(Pile(sticks, 1, 0), mind, moves, 0)[1] == -plain(Pile(sticks, 1, 0), 5)


def test_the_standard_heuristic_scores_four_fifths_against_chance():
    heuristic, chance = AlphaBeta(standard("reversi")), AlphaBeta(aimless("reversi"))
    assert heuristic.play(chance, 40_000, 1)[:, 0].mean() == pytest.approx(0.80, abs=0.01)
    assert heuristic.play(heuristic, 10_000, 1).mean(axis=0) == pytest.approx([0.5] * 4, abs=0.015)


def test_a_games_components_agree_with_each_other_in_both_colours():
    results = AlphaBeta(standard("reversi")).play(AlphaBeta(aimless("reversi")), 500, 2)
    assert (np.sign(results[:, 0] - 0.5) == np.sign(results[:, 1] - 0.5)).all()
    assert min(results[0::2, 2].mean(), results[1::2, 2].mean()) > 0.9  # it takes the corners
    assert 0 <= results.min() <= results.max() <= 1


def test_a_deeper_search_sees_the_shortest_win():
    state = after("reversi", "e6 f4 e3 f6 g5 d6 e7 f5")
    move, value = AlphaBeta(Evaluator("reversi", (0.0,) * 10, 3)).choose(state, 0)
    assert (state.play(move).result, value > search.WIN) == ("first", True)


def test_the_catalogue_knows_which_games_have_features():
    assert all(
        about.evolvable == bool(rules_of(Game(name)).features) for name, about in entries().items()
    )
