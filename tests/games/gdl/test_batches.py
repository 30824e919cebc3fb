"""`learned` in a rule sheet without a network, where it plays 64 playouts at once."""

import numpy as np
import pytest

from tandem.engine._mcts import worker
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._mcts.steering import Steering
from tandem.games import load
from tandem.games._core.state import kernels, packed
from tandem.games._kernel import generic
from tests.games.builtin.test_contract import assert_same_share, probe
from tests.walks import random_game


def search(state, simulations, steering=None, **options):
    settings = Settings("learned", Budget(simulations=simulations))
    return Search(state, settings, 5, **options).run(settings.budget, steering or Steering())


def two_kinds_of_lane(even, odd, seed, outcomes):
    generic.playouts(even, [odd if lane & 1 else even for lane in range(64)], seed, outcomes)


@pytest.mark.parametrize("name", ["hexapawn.kif", "hex"])
def test_each_lane_ends_as_single_playouts_from_its_own_state_do(name):
    game, outcomes = load(name), np.full((60, 64), -1)
    states = game.start(), random_game(game, 1)[-2]
    play = kernels(game).specialise(two_kinds_of_lane, packed(states[1]), 0, outcomes[0])
    for seed, row in enumerate(outcomes):
        play(*map(packed, states), seed << 40, row)
    for lane, state in enumerate(states):
        own, single = outcomes[:, lane::2], probe(state, 2000)[2][0] / 2000
        for outcome in range(3):
            assert_same_share((own == outcome).mean(), own.size, single[outcome], 2000)


def test_every_simulation_is_counted_once_and_the_clock_changes_nothing(monkeypatch):
    start = load("breakthrough").start()
    found = search(start, 1001, advising=True)
    assert sum(stats.visits for stats in found.moves) == 1001
    monkeypatch.setattr(worker, "_SLICE_SECONDS", 1e-9)
    assert search(start, 1001, advising=True).moves == found.moves


def test_no_virtual_loss_is_left_in_the_values():
    start = load("hex").start()
    found = search(start, 30 * len(start.legal_moves()), evenly=True)
    mean = sum(stats.q for stats in found.moves) / len(found.moves)
    assert 45 < mean < 62  # random Hex gives the first player a little over half


def test_steering_holds_within_a_batch():
    start = load("hex").start()
    off, first, *_ = start.legal_moves()
    steering = Steering(disabled=frozenset([off]), prioritised=frozenset([first]))
    visits = {stats.move: stats.visits for stats in search(start, 640, steering).moves}
    assert visits[off] == 0
    assert visits[first] >= 320


def test_it_proves_what_one_playout_at_a_time_proves():
    start = load("hexapawn.kif").start()
    settings = Settings("strong", Budget(simulations=50_000))
    proven = [stats.proven for stats in Search(start, settings, 0).run(settings.budget).moves]
    assert None not in proven
    assert [stats.proven for stats in search(start, 50_000).moves] == proven
