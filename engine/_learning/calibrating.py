"""Fitting a network's calibration to games that the search plays against itself."""

import itertools
import random
import time
from collections.abc import Sequence

import numpy as np

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.calibration import UNIT, Calibration, experience, logit
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Settings, WeightsName
from tandem.engine._mcts.weights import Weights
from tandem.games._core.state import Game, score

Prediction = tuple[float, float]  # a played move's Q, and the score that followed

_SIMULATIONS = 300
_OPENING = 2, 10  # random moves, at least and at most
_DOUBT = 30.0  # pulls a fit to few moves towards no correction
_FLATTEST = -0.08  # any lower growth would turn a long search's order of moves round
_NEWTON_STEPS = 20


def predictions(game: Game, settings: Settings, seed: int) -> list[Prediction]:
    """Of one game, without its proven moves."""
    rng, state, shown = random.Random(seed), game.start(), []
    opening = rng.randint(*_OPENING)
    while state.result is None:
        move = rng.choice(state.legal_moves())
        if len(state.moves) >= opening:
            analysis = Search(state, settings, seed).run(settings.budget)
            stats = analysis.of(move := analysis.best)
            if stats.q is not None and not stats.proven:
                shown.append((stats.q, state.to_move))
        state = state.play(move)
    return [(q, score(state.result, side)) for q, side in shown]


def predictions_within(game: Game, weights: Weights, seconds: float, seed: int) -> list[Prediction]:
    """For `fit`, from weights that are not yet calibrated."""
    name = WeightsName(weights.hash, held=weights)
    settings = Settings("learned", Budget(_SIMULATIONS), weights=name)
    deadline, made, numbers = time.perf_counter() + seconds, [], itertools.count()
    while time.perf_counter() < deadline:
        made += predictions(game, settings, derive_seed(seed, next(numbers)))
    return made


def fit(made: Sequence[Prediction]) -> Calibration:
    """By logistic regression, with a ridge."""
    logits = np.array([logit(q / 100) for q, _ in made])
    scores = np.array([points / 100 for _, points in made])
    terms = np.stack([experience(_SIMULATIONS) * logits, -np.ones_like(logits)], axis=1)
    numbers = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        expected = (1 + np.tanh((logits + terms @ numbers) / 2)) / 2
        slope = terms.T @ (scores - expected) - _DOUBT * numbers
        curvature = terms.T * (expected * (1 - expected)) @ terms + _DOUBT * np.eye(2)
        numbers += np.clip(np.linalg.solve(curvature, slope), -0.2, 0.2)
    growth, optimism = numbers.tolist()
    return Calibration(round(UNIT * max(growth, _FLATTEST)), round(UNIT * optimism))
