"""Games of Star Trek a second: the compiled path against the text path, on the same games.

Both use the compiled rules and the compiled player. The text path also prints each screen, parses
it, and types each answer. The two take turns, so that a noisy machine treats them alike.
"""

import statistics
import time

import numpy as np

from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.games._startrek.console import Console
from tandem.studies._batch.tune.design import TuningProblem
from tandem.studies._batch.tune.startrek.dispatcher import converse
from tandem.studies._batch.tune.startrek.subject import mission_of

ROUNDS, TEXT_GAMES, COMPILED_GAMES = 7, 50, 10_000


def main() -> None:
    problem = TuningProblem.open("startrek", None)
    (setting,), reasoner = problem.settings({}), Reasoner(problem.tables)
    player = np.array([problem.tables.written])

    def compiled(games: int) -> float:
        began = time.perf_counter()
        problem.tunable.play(reasoner, player, setting, range(games))
        return games / (time.perf_counter() - began)

    def text(games: int) -> float:
        began = time.perf_counter()
        for seed in range(games):
            console = Console(mission_of(setting), seed)
            list(converse(console, console.read(), reasoner.brain, by_distance=True))
        return games / (time.perf_counter() - began)

    compiled(1), text(1)
    rates = [(compiled(COMPILED_GAMES), text(TEXT_GAMES)) for _ in range(ROUNDS)]
    fast, slow = map(statistics.median, zip(*rates, strict=True))
    ratio = statistics.median(a / b for a, b in rates)
    print(f"compiled {fast:,.0f} games per second, text {slow:,.0f}: {ratio:.0f} times")
    raise SystemExit(ratio < 100)


if __name__ == "__main__":
    main()
