"""The adapter on which the comparisons with OpenSpiel rest."""

import random

import pytest

from tandem.engine._mcts.settings import Budget
from tandem.engine._players import openspiel
from tandem.games import load
from tests.walks import after


@pytest.mark.parametrize("game", ["connect4", "connect4-8x6", "reversi"])
def test_both_programs_agree_on_each_legal_move_and_on_the_result(game):
    for seed in range(5):
        chooser, state = random.Random(seed), load(game).start()
        _, theirs = openspiel._bot(game, Budget(1), 0, solve=False)
        while state.result is None:
            names = [openspiel._name(game, theirs, action) for action in theirs.legal_actions()]
            assert sorted(names) == sorted(state.legal_moves())
            state = state.play(chooser.choice(names))
            openspiel._advance(game, theirs, state.moves[-1:])
        assert theirs.returns()[0] == {"first": 1, "draw": 0, "second": -1}[state.result]


def test_its_player_takes_a_win_and_beats_a_random_one(tandem):
    assert openspiel.OpenSpielPlayer(Budget(200), 0).choose(after("connect4", "7 1 7 1 7 2")) == "7"
    assert (
        tandem("arena connect4 openspiel:simulations=500 random --games 6 --json").json["wins"] == 6
    )


def test_the_benchmark_times_it_over_the_same_simulations(tandem):
    (row,) = tandem("bench tictactoe --simulations 300 --repeats 1 --json").json["games"]
    speeds = row["simulations_per_second"]
    assert row["times_openspiel"] == pytest.approx(speeds["classic"] / speeds["openspiel"])
