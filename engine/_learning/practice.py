"""One worker's stint of learning: it plays, learns from its games, and plays again."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tandem.engine._common.seeds import derive_seed
from tandem.engine._learning import gradient
from tandem.engine._learning.gradient import BATCH, Descent, Floats, layers, quantised
from tandem.engine._learning.self_play import PlayStyle, new_examples, play_games
from tandem.engine._mcts.compiled import inputs_of
from tandem.engine._mcts.kernel.learned import NODE
from tandem.engine._mcts.kernel.network import Judge, new_judge
from tandem.engine._mcts.kernel.parameters import SearchParameters
from tandem.engine._mcts.kernel.tree import new_tree
from tandem.engine._mcts.kernel.uct import new_scratch
from tandem.games._core.state import Game, kernels, packed

STYLE = PlayStyle(simulations=2, trace=0.6, random_moves=60, random_opening=6)
_EXPLORATION = 0.1
_FIRST_RATE, _LAST_RATE = 1.5e-3, 2e-5
_EXAMPLES = 32 * BATCH  # between two updates of the player; fewer for a game whose moves are slow


@dataclass(frozen=True)
class Pupil:
    """Weights on their way, with what Adam remembers and how much they have seen."""

    weights: Floats
    momentum: Floats
    variance: Floats
    steps: int = 0
    games: int = 0  # in the latest stint


def new_pupil(weights: Floats) -> Pupil:
    return Pupil(weights, np.zeros_like(weights), np.zeros_like(weights))


def averaged(pupils: Sequence[Pupil]) -> Pupil:
    """Of those who set out alike a moment ago. This is local SGD (Stich, 2019)."""
    parts = zip(*((one.weights, one.momentum, one.variance) for one in pupils), strict=True)
    weights, momentum, variance = (np.mean(part, axis=0) for part in parts)
    steps, games = max(one.steps for one in pupils), sum(one.games for one in pupils)
    return Pupil(weights, momentum, variance, steps, games)


def practise(game: Game, pupil: Pupil, seconds: float, progress: float, seed: int) -> Pupil:
    """The learning rate falls as `progress` goes from 0 to 1. With no time, this only compiles."""
    compiled, start = kernels(game), packed(game.start())
    rules, none = compiled.rules, np.empty(0, np.float32)
    weights, momentum, variance = map(np.copy, (pupil.weights, pupil.momentum, pupil.variance))
    learner = Descent(weights, momentum, variance, np.zeros_like(weights))
    parts = layers(learner.weights), layers(learner.gradient)
    tree = new_tree(1 + (STYLE.simulations + 1) * rules.max_moves, seed, [], NODE)
    parameters = SearchParameters(True, True, game.about.prune, _EXPLORATION, 1.0, none, none)
    scratch = new_scratch(rules.max_length, rules.max_moves)
    wanted = max(_EXAMPLES // rules.cost // BATCH, 4) * BATCH
    examples = new_examples(wanted + rules.max_length, inputs_of(game)[0])
    rng = np.random.default_rng(derive_seed(seed, "order"))
    rate = _FIRST_RATE + progress * (_LAST_RATE - _FIRST_RATE)

    def judge() -> Judge:
        return new_judge(quantised(learner.weights))

    order = np.empty(0, np.int64)
    play = compiled.specialise(play_games, tree, parameters, scratch, judge(), STYLE, examples, 0)
    descend = compiled.specialise(gradient.descend, learner, *parts, examples, order, 0.0, 0)
    steps, games, deadline = pupil.steps, 0, time.perf_counter() + seconds
    while seconds and not (games and time.perf_counter() > deadline):
        count, played = play(start, tree, parameters, scratch, judge(), STYLE, examples, wanted)
        descend(start, learner, *parts, examples, rng.permutation(count)[:wanted], rate, steps)
        steps, games = steps + wanted // BATCH, games + played
    return Pupil(learner.weights, learner.momentum, learner.variance, steps, games)
