"""How fast each game is searched, and a signature of what the search does."""

import hashlib
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.search import Search
from tandem.engine._mcts.settings import Budget, Profile, Settings
from tandem.engine._players import openspiel
from tandem.engine._players.builtin import RandomPlayer
from tandem.games._core.state import Game, State, load
from tandem.studies._match.loop import Position

_SIGNATURE_SIMULATIONS = 5000
# Threads are compared on the clock: the count that OpenSpiel can afford takes Tandem milliseconds.
_THREAD_BUDGET = Budget(seconds=0.5)


def signature(game: Game) -> str:
    """A hash of both profiles' statistics, early and late in one fixed game.

    It is the same on every machine, and changes when the search's behaviour does.
    """
    position, player = Position(game.start()), RandomPlayer(1)
    while position.state.result is None:
        position = position.play(player.choose(position.state))
    tallies = []
    for ply in (position.plies[0], position.plies[len(position.plies) * 3 // 4]):
        for profile in ("classic", "strong"):
            settings = Settings(profile, Budget(_SIGNATURE_SIMULATIONS))
            moves = Search(ply.before, settings, 1).run(settings.budget).moves
            tallies.append([(m.move, m.wins, m.draws, m.losses, m.within) for m in moves])
    return hashlib.sha256(repr(tallies).encode()).hexdigest()[:8]


def _speed(state: State, profile: Profile, budget: Budget, threads: int, seed: int) -> float:
    began = time.perf_counter()
    analysis = Search(state, Settings(profile, budget, threads=threads), seed).run(budget)
    return analysis.simulations / (time.perf_counter() - began)


def measure(game: Game, simulations: int, repeats: int, threads: int, seed: int) -> dict[str, Any]:
    """Median simulations per second from the opening position, setting up the tree included.

    The contenders take turns, and a ratio is the median of each round's own, so that a busy moment
    of the machine weighs on both sides of it.
    """
    game, budget = load(game), Budget(simulations)
    search_kernels(game)
    contenders: dict[str, Callable[[int], float]] = {
        "classic": partial(_speed, game.start(), "classic", budget, 1),
        "strong": partial(_speed, game.start(), "strong", budget, 1),
        "one_thread": partial(_speed, game.start(), "classic", _THREAD_BUDGET, 1),
        "threads": partial(_speed, game.start(), "classic", _THREAD_BUDGET, threads),
    }
    kin = openspiel.KIN.get(game.name) if openspiel.installed() else None
    if kin:
        contenders["openspiel"] = lambda seed: (
            simulations / openspiel.seconds_for(game.name, simulations, seed, [])
        )
    rounds = [{who: speed(seed + n) for who, speed in contenders.items()} for n in range(repeats)]
    return {
        "game": game.name,
        "signature": signature(game),
        "simulations_per_second": {who: median(r[who] for r in rounds) for who in contenders},
        "thread_speedup": median(r["threads"] / r["one_thread"] for r in rounds),
        "openspiel_game": kin,
        "times_openspiel": median(r["classic"] / r["openspiel"] for r in rounds) if kin else None,
    }
