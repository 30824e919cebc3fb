"""The network's arithmetic, its gradient, and what self-play teaches it."""

import random

import numpy as np
import pytest

from tandem.engine._learning import gradient
from tandem.engine._learning.calibrating import fit
from tandem.engine._learning.gradient import Descent, first_weights, layers, quantised
from tandem.engine._learning.practice import averaged, new_pupil, practise
from tandem.engine._learning.self_play import new_examples
from tandem.engine._mcts.calibration import UNCALIBRATED, Calibration
from tandem.engine._mcts.kernel.network import CERTAIN, evaluate, new_judge
from tandem.engine._mcts.tactics import proofs
from tandem.games import load
from tandem.games._core.state import kernels, packed
from tests.networks import probabilities

WORDS = 3  # of tic-tac-toe, whose inputs are its state's own fields


def positions(count):
    rng, state = random.Random(0), load("tictactoe").start()
    for _ in range(count):
        yield state
        state = state.play(rng.choice(state.legal_moves()))
        state = state.game.start() if state.result else state


def noisy_weights():
    weights = first_weights(WORDS, 0)
    return weights + np.random.default_rng(1).normal(0, 0.1, len(weights)).astype(np.float32)


def judged(network, states):
    judge = new_judge(network)
    compiled = kernels(load("tictactoe")).specialise(evaluate, judge)
    return np.array([compiled(packed(state), judge) for state in states]) / CERTAIN


def test_the_integers_agree_with_floating_point_whatever_was_judged_before():
    weights, states = noisy_weights(), list(positions(60))
    found = judged(quantised(weights), states)
    plain = [probabilities(layers(weights), packed(s), packed(s).player) for s in states]
    assert found == pytest.approx(np.array(plain), abs=0.005)
    assert found.std() > 0.02
    assert (judged(quantised(weights), states[::-1])[::-1] == found).all()


def test_the_gradient_is_that_of_the_cross_entropy():
    state, weights = packed(list(positions(4))[-1]), noisy_weights()
    learner, examples = (
        Descent(weights, *np.zeros((3, len(weights)), np.float32)),
        new_examples(1, 3),
    )
    examples.inputs[0], examples.movers[0], examples.targets[0] = state, state.player, (0.9, 0.2)
    arguments = learner, layers(weights), layers(learner.gradient), examples, np.arange(1), 0.0, 0
    kernels(load("tictactoe")).specialise(gradient.descend, *arguments)(state, *arguments)

    def loss(vector):
        p, target = probabilities(layers(vector), state, state.player), examples.targets[0]
        return -np.dot([1, 0.25], target * np.log(p) + (1 - target) * np.log(1 - p))

    for name in layers(weights)._fields:
        step = np.zeros(len(weights))
        part = getattr(layers(step), name)
        part[:] = np.random.default_rng(2).normal(0, 1e-6, part.shape)
        slope = (loss(weights + step) - loss(weights - step)) / 2
        assert slope == pytest.approx(learner.gradient @ step, rel=1e-3, abs=0), name
        assert slope != 0


def test_self_play_from_nothing_learns_the_exact_values():
    game, states = load("tictactoe"), list(positions(200))
    exact = np.array([max(stats.q for stats in proofs(s, 20_000).moves) / 100 for s in states])
    pupil = new_pupil(first_weights(WORDS, 0))

    def error():
        return np.abs(judged(quantised(pupil.weights), states)[:, 0] - exact).mean()

    before = error()
    for round_ in range(80):  # the shortest stint is always the same amount of play
        pupil = averaged([practise(game, pupil, 1e-9, 0, 2 * round_ + n) for n in range(2)])
    assert error() < before / 2


@pytest.mark.parametrize("true", [Calibration(400, 0), Calibration(0, 300), Calibration(-50, -100)])
def test_a_fit_finds_the_calibration_behind_the_results(true):
    rng = random.Random(0)
    estimates = [rng.betavariate(3, 3) for _ in range(40_000)]
    # A shown score keeps 1% of doubt at each end, which is no part of what is fitted.
    made = [(100 * q, 100 * (rng.uniform(0.01, 0.99) < true.score(q, 300))) for q in estimates]
    assert fit(made) == pytest.approx(true, abs=25)


def test_few_games_move_the_calibration_little_and_never_reverse_the_order():
    assert fit([]) == UNCALIBRATED
    assert abs(fit([(90, 0)]).growth) < 100
    flattest = fit([(90, 0), (10, 100)] * 5000)
    assert flattest.score(0.6, 10**9) > flattest.score(0.5, 10**9)
