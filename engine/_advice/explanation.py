"""Where a move leads, as far as a search shows or proves it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._mcts.analysis import Analysis, Proven
from tandem.engine._mcts.settings import Budget, Settings
from tandem.games._core.state import State, score

_LONGEST_PROOF = 16  # moves of a forced line that are worth following
_MOST_SECONDS, _MOST_SIMULATIONS = 0.4, 100_000
_FIRST_STEP = 512  # simulations
_OPPOSITE: dict[Proven, Proven] = {"win": "loss", "draw": "draw", "loss": "win"}
_RESULTS: dict[int, Proven] = {100: "win", 50: "draw", 0: "loss"}


@dataclass(frozen=True)
class Explanation:
    """From the point of view of whoever plays the line's first move."""

    line: tuple[str, ...]
    reply: str | None  # the opponent's first move in it
    q: float
    proven: Proven | None = None
    within: int | None = None  # a proven win or loss takes at most this many moves of the line


def for_explaining(settings: Settings) -> Settings:
    """A search like one of an adviser's intervals, but one that a person need not wait for."""
    budget = settings.budget.split(INTERVALS)[0]
    if budget.seconds:
        return replace(settings, budget=Budget(seconds=min(budget.seconds, _MOST_SECONDS)))
    return replace(settings, budget=Budget(min(budget.simulations or 1, _MOST_SIMULATIONS)))


def explain(
    state: State, move: str, settings: Settings, seed: int, stop: Callable[[], bool] = lambda: False
) -> Explanation:
    """Search the position after `move`. A forced line is followed only while it stays proven."""
    from tandem.engine._mcts.search import Search  # here, because numba takes a while to load

    after = state.play(move)
    if after.result:
        points = score(after.result, state.to_move)
        return Explanation((move,), None, points, _RESULTS[points], None if points == 50 else 1)
    search = Search(after, settings, seed)
    analysis = search.run(settings.budget, stop=stop)
    best, settled = analysis.of(analysis.best), _settled(analysis)
    q = 50.0 if best.q is None else best.q
    if settled in ("win", "loss"):
        line = (move, best.move, *_forced(after.play(best.move), analysis, settings, seed, stop))
    else:
        line = (move, *search.line(best.move))
    if after.to_move != state.to_move:
        q, settled = 100 - q, settled and _OPPOSITE[settled]
    within = best.within + 1 if settled and best.within else None
    return Explanation(line, _reply(state, line), q, settled, within)


def _settled(analysis: Analysis) -> Proven | None:
    """What is proven about the position, for the player to move."""
    proven = analysis.of(analysis.best).proven
    return proven if proven == "win" or all(stats.proven for stats in analysis.moves) else None


def _forced(
    state: State, proof: Analysis, settings: Settings, seed: int, stop: Callable[[], bool]
) -> list[str]:
    """Each move is proven afresh, and soon enough that the line ends when `proof` promised."""
    from tandem.engine._mcts.search import Search

    line: list[str] = []
    left = (proof.of(proof.best).within or 0) - 1
    while not (state.result or stop()) and len(line) < _LONGEST_PROOF:
        search, step, proven_move = Search(state, settings, seed), _FIRST_STEP, None
        while not (proven_move or stop()) and step <= 2 * max(proof.simulations, _FIRST_STEP):
            analysis = search.run(Budget(step), stop=stop)
            best = analysis.of(analysis.best)
            if _settled(analysis) and best.within and best.within <= left - len(line):
                proven_move = best.move
            step *= 2
        if not proven_move:
            break
        line.append(proven_move)
        state = state.play(proven_move)
    return line


def _reply(state: State, line: tuple[str, ...]) -> str | None:
    mover = state.to_move
    for move in line:
        if state.to_move != mover:
            return move
        state = state.play(move)
    return None
