"""The work of a training run: stages of self-play, each ending with a match against `strong`."""

import base64
import functools
import time
import zlib
from collections.abc import Sequence

import numpy as np

from tandem.engine._common.seeds import derive_seed
from tandem.engine._learning.calibrating import fit, predictions_within
from tandem.engine._learning.gradient import Floats, first_weights, quantised
from tandem.engine._learning.practice import averaged, new_pupil, practise
from tandem.engine._mcts.calibration import UNCALIBRATED, Calibration
from tandem.engine._mcts.compiled import inputs_of, learned_kernels, search_kernels
from tandem.engine._mcts.settings import Budget, Settings, WeightsName
from tandem.engine._mcts.weights import Weights, weights_of
from tandem.engine._players.builtin import SearchPlayer
from tandem.games._core.state import SIDES, Game, other, score
from tandem.studies._batch.paired import random_opening, timed_game
from tandem.studies._batch.train.results import QUICK, STAGES, Pair, SelfPlayParameters, Stage
from tandem.studies._jobs.runner import Team
from tandem.studies._match.loop import EnginePlayer, Position

_ROUND_SECONDS = 1.0  # after which the workers' weights are averaged
_OPENING = 2  # random moves of each player


def _packed(weights: Floats) -> str:
    return base64.b64encode(zlib.compress(weights.astype("<f2").tobytes())).decode()


def _unpacked(text: str) -> Floats:
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<f2").astype(np.float32)


def weights_after(game: Game, stage: Stage) -> Weights:
    network = quantised(_unpacked(stage["weights"]))
    return weights_of(game, network, Calibration(*stage["calibration"]))


def compile_for(game: Game) -> None:
    search_kernels(game)
    learned_kernels(game)
    practise(game, new_pupil(first_weights(inputs_of(game)[0], 0)), 0, 0, 0)


def next_stage(parameters: SelfPlayParameters, earlier: Sequence[Stage], team: Team) -> Stage:
    game, number = parameters.game, len(earlier)
    if number == STAGES:
        calibration = _calibration(parameters, weights_after(game, earlier[-1]), team)
        stage = Stage(weights=earlier[-1]["weights"], calibration=calibration, games=0, pairs=[])
        pairs, seconds = parameters.pairs, parameters.seconds
    else:
        stage = _self_play(parameters, earlier, team)
        pairs, seconds = -(-parameters.pairs // QUICK), parameters.seconds / QUICK
    play = functools.partial(_play_pair, game, weights_after(game, stage), seconds)
    seeds = [derive_seed(parameters.seed, "match", number, pair) for pair in range(pairs)]
    stage["pairs"] = team.map(play, seeds)
    return stage


def _self_play(parameters: SelfPlayParameters, earlier: Sequence[Stage], team: Team) -> Stage:
    game, number, length = parameters.game, len(earlier), 60 * parameters.minutes / STAGES
    if earlier:
        pupil = new_pupil(_unpacked(earlier[-1]["weights"]))
    else:
        pupil = new_pupil(first_weights(inputs_of(game)[0], derive_seed(parameters.seed)))
    team.map(compile_for, [game] * team.size)  # so that starting is no part of the time
    games, began, spent = 0, time.perf_counter(), 0.0
    while spent < length:
        seconds, progress = min(length - spent, _ROUND_SECONDS), (number + spent / length) / STAGES
        seeds = [derive_seed(parameters.seed, number, games, n) for n in range(team.size)]
        pupil = averaged(
            team.map(functools.partial(practise, game, pupil, seconds, progress), seeds)
        )
        games, spent = games + pupil.games, time.perf_counter() - began
    return Stage(weights=_packed(pupil.weights), calibration=UNCALIBRATED, games=games, pairs=[])


def _calibration(parameters: SelfPlayParameters, weights: Weights, team: Team) -> Calibration:
    """It takes as long as a stage of self-play."""
    game, seconds = parameters.game, 60 * parameters.minutes / STAGES
    team.map(compile_for, [game] * team.size)
    seeds = [derive_seed(parameters.seed, "calibration", n) for n in range(team.size)]
    parts = team.map(functools.partial(predictions_within, game, weights, seconds), seeds)
    return fit([prediction for part in parts for prediction in part])


def _play_pair(game: Game, weights: Weights, seconds: float, seed: int) -> Pair:
    compile_for(game)
    budget, name = Budget(seconds=seconds), WeightsName(weights.hash, held=weights)
    settings = Settings("learned", budget, weights=name), Settings("strong", budget)
    length = 2 * _OPENING * game.about.turn_length
    opening = random_opening(game, length, seed) or Position(game.start())
    points, own, rival = 0.0, [], []
    for side in SIDES:
        learned, strong = (EnginePlayer(SearchPlayer(s, derive_seed(seed, side))) for s in settings)
        ending, spent = timed_game(opening, {side: learned, other(side): strong})
        points += score(ending.result, side)
        own += spent[side]
        rival += spent[other(side)]
    return Pair(score=points / 200, seconds=(sum(own), sum(rival)), moves=(len(own), len(rival)))
