"""Judging a player by the method of the Othello League."""

import functools
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from tandem.engine._alphabeta.evaluator import Evaluator, aimless
from tandem.engine._alphabeta.player import AlphaBeta
from tandem.engine._alphabeta.sources import SOURCES
from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.games._core.state import Game, load
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._match.evolved import NAMES, evolved
from tandem.studies._stats.estimates import estimate
from tandem.studies._store.jobs import Row

_BLOCK = 10_000  # games in a task


def tally(player: Evaluator, rival: Evaluator, games: int, seed: int) -> Row:
    searches = AlphaBeta(player), AlphaBeta(rival)
    searches[0].play(searches[1], 0, seed)  # loading the kernel is no part of the time
    began = time.perf_counter()
    scores = searches[0].play(searches[1], games, seed)[:, 0]
    losses, draws, wins = np.bincount((2 * scores).astype(int), minlength=3).tolist()
    return {"wins": wins, "draws": draws, "losses": losses, "seconds": time.perf_counter() - began}


def verdict(tallies: Sequence[Row]) -> dict[str, Any]:
    """The score is from 0 to 1, as the League gives it."""
    total = {key: sum(row[key] for row in tallies) for key in ("wins", "draws", "losses")}
    scores = [1.0] * total["wins"] + [0.5] * total["draws"] + [0.0] * total["losses"]
    result, seconds = estimate(scores), sum(row["seconds"] for row in tallies)
    return {
        "score": result.score,
        "interval": [result.low, result.high],
        "games": len(scores),
        **total,
        "games_per_second": len(scores) / seconds,
    }


def judge(runner: Runner, game: str, names: Sequence[str], games: int, seed: int) -> dict[str, Any]:
    """The first named against the second."""
    game = load(game).name
    player, rival = (_named(game, name) for name in names)
    tally(player, rival, 0, 0)
    sources = load(game).fingerprint + SOURCES[:16]
    recipe = {"game": game, "names": list(names), "games": games, "seed": seed, "sources": sources}
    recipe |= {"player": asdict(player), "rival": asdict(rival)}
    work = functools.partial(_block, player, rival, games, seed)
    result = verdict(runner.run(Job("judge", recipe, -(-games // _BLOCK), work)))
    return result | {"depths": [player.depth, rival.depth]}


def _named(game: str, name: str) -> Evaluator:
    if name.strip().lower() == "random":
        return aimless(game)
    if player := evolved(Game(game), name):
        return player.evaluator
    raise SettingsError(f"unknown player {name[:40]!r}: name random, {' or '.join(NAMES)}")


def _block(player: Evaluator, rival: Evaluator, games: int, seed: int, task: int) -> Row:
    return tally(
        player, rival, min(_BLOCK, games - task * _BLOCK), derive_seed(seed, "judge", task)
    )
