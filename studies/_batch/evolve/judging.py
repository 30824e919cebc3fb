"""Judging a player by the method of the Othello League."""

import functools
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from typing_extensions import TypedDict

from tandem.engine._alphabeta.evaluator import Evaluator, aimless
from tandem.engine._alphabeta.player import AlphaBeta
from tandem.engine._alphabeta.sources import SOURCES
from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import Game, load
from tandem.studies._batch.evolve.spec import JUDGING_GAMES
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.summary import Summary
from tandem.studies._match.evolved import NAMES, evolved
from tandem.studies._reporting.document import Document, Paragraph, Section
from tandem.studies._stats.estimates import estimate

_BLOCK = 10_000  # games in a task
METHOD = "Both sides move at random one time in ten, colours alternate, and a draw is a half."


@dataclass(frozen=True)
class JudgingParameters:
    game: str
    names: tuple[str, str]  # of the player and the rival, as they were typed
    player: Evaluator
    rival: Evaluator
    games: int
    seed: int


class GameCounts(TypedDict):
    wins: int
    draws: int
    losses: int
    seconds: float


@dataclass(frozen=True)
class LeagueScore:
    score: float  # from 0 to 1, as the League gives it
    interval: tuple[float, float]
    games: int
    wins: int
    draws: int
    losses: int
    games_per_second: float

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.score:.3f} (95% interval {low:.3f} to {high:.3f}) over {self.games:,} games"


def play_games(player: Evaluator, rival: Evaluator, games: int, seed: int) -> GameCounts:
    searches = AlphaBeta(player), AlphaBeta(rival)
    searches[0].play(searches[1], 0, seed)  # loading the kernel is no part of the time
    began = time.perf_counter()
    scores = searches[0].play(searches[1], games, seed)[:, 0]
    losses, draws, wins = np.bincount((2 * scores).astype(int), minlength=3).tolist()
    return {"wins": wins, "draws": draws, "losses": losses, "seconds": time.perf_counter() - began}


def league_score(blocks: Sequence[GameCounts]) -> LeagueScore:
    wins = sum(block["wins"] for block in blocks)
    draws = sum(block["draws"] for block in blocks)
    losses = sum(block["losses"] for block in blocks)
    scores = [1.0] * wins + [0.5] * draws + [0.0] * losses
    mean, speed = estimate(scores), len(scores) / sum(block["seconds"] for block in blocks)
    return LeagueScore(mean.score, (mean.low, mean.high), len(scores), wins, draws, losses, speed)


def sources_of(game: str) -> str:
    """A hash of the code that plays."""
    return load(game).fingerprint + SOURCES[:16]


def _fingerprint(parameters: JudgingParameters) -> dict[str, object]:
    return {"sources": sources_of(parameters.game)}


def _describe(parameters: JudgingParameters) -> str:
    return f"{parameters.game}, {' against '.join(parameters.names)}"


def _report(outcome: Outcome[JudgingParameters, GameCounts]) -> Document:
    parameters, judged = outcome.parameters, league_score(outcome.results)
    (player, rival), depths = parameters.names, (parameters.player.depth, parameters.rival.depth)
    method = [METHOD, f"Each worker played {judged.games_per_second:,.0f} games per second."]
    if depths != (1, 1):
        method.insert(0, f"They looked {depths[0]} and {depths[1]} plies ahead; the League uses 1.")
    blocks = [Paragraph(f"{player} scores {judged} against {rival}."), Paragraph(" ".join(method))]
    return Document("Judging", parameters.game, "", [], [Section("Result", blocks)])


JUDGE = JobKind("judge", JudgingParameters, GameCounts, _fingerprint, _describe, _report)


def run_judging(
    runner: Runner, game: str, names: tuple[str, str], games: int | None, seed: int
) -> Summary:
    """The first named against the second."""
    game, games = load(game).name, games or JUDGING_GAMES
    player, rival = (_named(game, name) for name in names)
    play_games(player, rival, 0, 0)  # compiling here spares every worker from doing it
    parameters = JudgingParameters(game, names, player, rival, games, seed)
    work = functools.partial(_block, parameters)
    outcome = runner.run(Job(JUDGE, parameters, -(-games // _BLOCK), work))
    data = asdict(league_score(outcome.results)) | {"depths": [player.depth, rival.depth]}
    report = JUDGE.report(outcome)
    return Summary(report, report.sections, data)


def _named(game: str, name: str) -> Evaluator:
    if name.strip().lower() == "random":
        return aimless(game)
    if player := evolved(Game(game), name):
        return player.evaluator
    raise SettingsError(f"unknown player {name[:40]!r}: name random, {' or '.join(NAMES)}")


def _block(parameters: JudgingParameters, task: int) -> GameCounts:
    games = min(_BLOCK, parameters.games - task * _BLOCK)
    seed = derive_seed(parameters.seed, "judge", task)
    return play_games(parameters.player, parameters.rival, games, seed)
