"""A search of one position, which can be run, steered and run again.

Each thread grows a tree of its own, and their root statistics are added up. Threads share nothing
while they run, so a budget in simulations repeats exactly for a seed and a thread count.
"""

import functools
import itertools
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis, MoveStats, Proven, advise
from tandem.engine._mcts.calibration import interpolated
from tandem.engine._mcts.compiled import search_kernels
from tandem.engine._mcts.kernel.tree import WIN
from tandem.engine._mcts.learned_worker import LearnedWorker
from tandem.engine._mcts.settings import Budget, Settings, shares
from tandem.engine._mcts.solver import bounds_from_table
from tandem.engine._mcts.steering import UNSTEERED, Steering
from tandem.engine._mcts.weights import Weights, weights_for
from tandem.engine._mcts.worker import BatchWorker, Worker
from tandem.games._core.state import Game, State, move_numbers
from tandem.games._errors import IllegalMoveError

TREE_BYTES = 192 << 20  # shared out among the threads
_WATCH_SECONDS = 0.1
_JITTER = 0.03  # of a network's minimax, which however long a search does not average away
_LINE = 6  # moves, at most

# Called now and then with what is known so far, and the part of the budget that is spent.
ProgressCallback = Callable[[Analysis, float], None]


class Search:
    def __init__(
        self,
        state: State,
        settings: Settings,
        seed: int,
        *,
        evenly: bool = False,
        advising: bool = False,
        tree_bytes: int = TREE_BYTES,
    ) -> None:
        """With `evenly`, every root move that is not yet proven gets the same visits.

        With `advising`, `learned` gives a part of them to moves that it would not play.
        """
        if state.result is not None:
            raise IllegalMoveError("there is no move to find: the game is over")
        self._state, self._moves = state, state.legal_moves()
        self._steering = UNSTEERED
        self._seconds = 0.0
        self._weights = weights_for(state.game, settings.weights) if settings.weights else None
        self._calibrated = _calibration(state.game, settings, self._weights)
        new_worker: Callable[[State, Settings, int, int, bool, bool], Worker] = Worker
        if self._weights:
            new_worker = functools.partial(LearnedWorker, self._weights.network)
        elif settings.profile == "learned" and state.game.sheet:
            new_worker = BatchWorker
        room = tree_bytes // settings.threads
        self._workers = [
            new_worker(state, settings, derive_seed(seed, n), room, evenly, advising)
            for n in range(settings.threads)
        ]
        self._bounds = [worker.bounds for worker in self._workers]
        if settings.profile == "learned":  # the trees go on, to tell moves of one result apart
            self._bounds.append(bounds_from_table(search_kernels(state.game), state))

    def inherit(self, earlier: "Search", moves: Sequence[str]) -> None:
        """Before the first run, take over the trees of a search made `moves` earlier."""
        state, numbers = earlier._state, []
        for move in moves:
            numbers.append(move_numbers(state)[move])
            state = state.play(move)
        for worker, old in zip(self._workers, earlier._workers, strict=True):
            worker.inherit(old, numbers)

    def run(
        self,
        budget: Budget,
        steering: Steering = UNSTEERED,
        *,
        stop: Callable[[], bool] = lambda: False,
        watch: ProgressCallback | None = None,
    ) -> Analysis:
        """Spend the budget, or stop within a few milliseconds of `stop` coming true.

        A budget in seconds also ends early when everything is proven.
        """
        steering.check(self._moves)
        self._steering = steering
        began = time.perf_counter()
        deadline = began + (budget.seconds or math.inf)
        boost = [steering.boost(move) for move in self._moves]
        threads = len(self._workers)
        quotas = shares(budget.simulations, threads) if budget.simulations else [None] * threads
        own, *others = (
            worker.work(boost, quota, deadline)
            for worker, quota in zip(self._workers, quotas, strict=True)
        )
        abandoned = threading.Event()

        def help_out(slices: Iterator[None]) -> None:
            for _ in slices:
                if stop() or abandoned.is_set():
                    return

        already = self._analysis(0).simulations if watch else 0
        watched = began
        with ThreadPoolExecutor(threads, "search") as pool:
            try:
                helpers = [pool.submit(help_out, slices) for slices in others]
                for _ in own:
                    if stop():
                        break
                    if watch and (now := time.perf_counter()) - watched >= _WATCH_SECONDS:
                        watched, so_far = now, self._analysis(now - began)
                        watch(so_far, _spent(budget, so_far.simulations - already, now - began))
                for helper in helpers:
                    helper.result()
            finally:
                abandoned.set()
        self._seconds += time.perf_counter() - began
        return self._analysis(0)

    def line(self, move: str) -> tuple[str, ...]:
        """`move` and those that the search expects after it. Not while it runs."""
        line, state = [move], self._state.play(move)
        for number in itertools.islice(self._workers[0].line(self._moves.index(move)), _LINE - 1):
            line.append(next(name for name, n in move_numbers(state).items() if n == number))
            state = state.play(line[-1])
        return tuple(line)

    def _analysis(self, running_seconds: float) -> Analysis:
        tallies: list[list[list[float]]] = [worker.tally.tolist() for worker in self._workers]
        moves, searched = [], sum(visits for visits, _, _ in tallies[0])
        for index, move in enumerate(self._moves):
            visits, points, draws = map(math.fsum, zip(*(t[index] for t in tallies), strict=True))
            jitter = 0.0
            if self._calibrated and visits:
                raw, off = points / 2 / visits, _JITTER * bool(self._weights)
                near = (min(max(raw + by, 0), 1) for by in (-off, 0, off))
                low, score, high = (self._calibrated(one, searched) for one in near)
                jitter = 50 * (high - low)
                points, draws = 2 * score * visits, min(draws, 2 * min(score, 1 - score) * visits)
            lower = max(bounds.lower[index] for bounds in self._bounds)
            upper = min(bounds.upper[index] for bounds in self._bounds)
            wins, losses = (points - draws) / 2, visits - (points + draws) / 2
            if lower <= 0 <= upper:
                wins, losses = (wins if upper > 0 else 0), (losses if lower < 0 else 0)
            # Rounded to whole wins and losses, a few visits would say little of a network's Q.
            estimate = 50 + 50 * (wins - losses) / visits if self._calibrated and visits else None
            stats = _stats(move, round(visits), wins, losses, estimate, lower, upper)
            moves.append(replace(stats, least_margin=jitter) if jitter else stats)
        shuffled = (moves[index] for index in self._workers[0].order)
        enabled = [stats for stats in shuffled if stats.move not in self._steering.disabled]
        best = advise(enabled, self._steering.prioritised)
        return Analysis(tuple(moves), best, self._steering, self._seconds + running_seconds)


def _calibration(
    game: Game, settings: Settings, weights: Weights | None
) -> Callable[[float, float], float] | None:
    if weights:
        return weights.calibration.score
    scores = game.about.playout_scores if settings.profile == "learned" else ()
    return functools.partial(interpolated, scores) if scores else None


def _spent(budget: Budget, simulations: int, seconds: float) -> float:
    if budget.seconds:
        return min(seconds / budget.seconds, 1.0)
    return simulations / (budget.simulations or 1)


def _stats(
    move: str, visits: int, won: float, lost: float, estimate: float | None, lower: int, upper: int
) -> MoveStats:
    if lower > 0:
        return MoveStats(move, visits, 0, 0, "win", WIN - lower + 1, estimate)
    if upper < 0:
        return MoveStats(move, 0, 0, visits, "loss", WIN + upper + 1, estimate)
    wins = round(won)
    losses = min(round(lost), visits - wins)
    proven: Proven | None = "draw" if lower == upper else None
    return MoveStats(move, wins, visits - wins - losses, losses, proven, None, estimate)
