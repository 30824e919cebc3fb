"""How smoothly the window runs, and how much memory it takes, during a 30-second search.

A timer asks to be called every millisecond, and the gaps between its calls are measured: while
the adviser searches, and then with it at rest. The referee grades a move meanwhile, and the pointer
goes from move to move, so that reasons and lines are found. Last come a review that is being
graded, and the analysis board. Linux only.
"""

import itertools
import os
import random
import resource
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles

import click
from PySide6.QtCore import QEventLoop, Qt, QTimer

from tandem.app.qt._boards import BoardView
from tandem.app.qt._common.preferences import remember_view
from tandem.app.qt._learning.overlay import AdviceOverlay
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._main.application import start_qt
from tandem.app.qt._main.window import MainWindow
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._screens.analysis import AnalysisScreen
from tandem.engine._advice.interface import INTERVALS
from tandem.games import Game
from tandem.studies._match.loop import Position
from tandem.studies._match.setup import free_play
from tandem.studies._play.records import review_up_to
from tandem.studies._play.service import MatchService

_POINTING_MS, _SCREEN_MS = 450, 12_000


def _measure(screen: MatchScreen) -> dict[str, list[float]]:
    gaps: dict[str, list[float]] = {"searching": [], "at rest": []}
    loop, last, finished_at = QEventLoop(), time.perf_counter(), None

    def tick() -> None:
        nonlocal last, finished_at
        now, seen = time.perf_counter(), screen.snapshot
        gap, last = 1000 * (now - last), now
        if not (seen.position and seen.advice):
            return
        if not seen.position.plies:
            screen.match.play(seen, seen.position.state.legal_moves()[0])
            return
        gaps["searching" if seen.advice.running else "at rest"].append(gap)
        if seen.advice.steerable:
            screen.match.simulate(seen)
        if seen.advice.interval == INTERVALS and not seen.advice.running:
            finished_at = finished_at or now
            if now - finished_at > 3:
                loop.quit()

    timer = QTimer()
    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start(1)
    loop.exec()
    return gaps


def _pointing(window: MainWindow) -> QTimer:
    def point() -> None:
        screen = window.navigator.currentWidget()
        assert screen
        if (overlay := screen.findChild(AdviceOverlay)) and (board := screen.findChild(BoardView)):
            overlay.point(random.choice([hint.move for hint in board.hints] or [""]))

    timer = QTimer(interval=_POINTING_MS)
    timer.timeout.connect(point)
    timer.start()
    return timer


def _gaps_during(step: Callable[[], object]) -> list[float]:
    """`step` is taken each second."""
    times, loop, ticks, steps = [time.perf_counter()], QEventLoop(), QTimer(), QTimer()
    ticks.setTimerType(Qt.TimerType.PreciseTimer)
    ticks.timeout.connect(lambda: times.append(time.perf_counter()))
    steps.timeout.connect(step)
    ticks.start(1)
    steps.start(1000)
    QTimer.singleShot(_SCREEN_MS, loop.quit)
    loop.exec()
    return [1000 * (after - before) for before, after in itertools.pairwise(times)]


def _look_back(window: MainWindow, game: Game) -> dict[str, list[float]]:
    position, navigator = Position(game.start()), window.navigator
    while not position.state.result:
        position = position.play(random.choice(position.state.legal_moves()))
    navigator.open_review(review_up_to(position), 0)
    review = navigator.currentWidget()
    assert isinstance(review, ReviewScreen)
    gaps = {"review": _gaps_during(review.onward.click)}
    navigator.analyse(position, 0)
    board = navigator.currentWidget()
    assert isinstance(board, AnalysisScreen)
    return gaps | {"analysis": _gaps_during(board.onward.click)}


@click.command(help=__doc__)
@click.argument("game", default="nineboard")
@click.option("--threads", default=1)
@click.option("--profile", default="strong", show_default=True)
def main(game: str, threads: int, profile: str) -> None:
    start_qt()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TANDEM_DATA_DIR"] = folder
        random.seed(0)
        remember_view(simple=False)
        service = MatchService(Path(folder) / "bench.db")
        window = MainWindow(
            service, free_play(game, adviser=f"{profile}:seconds=30,threads={threads}")
        )
        window.resize(1400, 840)
        window.show()
        assert window.match_screen
        pointing, played = _pointing(window), window.match_screen.snapshot.setup.game
        gaps = _measure(window.match_screen) | _look_back(window, played)
        pointing.stop()
        window.quit()
        service.close()
    for phase, values in gaps.items():
        p99, seconds = quantiles(values, n=100)[98], sum(values) / 1000
        click.echo(f"{phase:10} {seconds:4.1f} s, p99 {p99:.1f} ms, longest {max(values):.0f} ms")
    click.echo(
        f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    main()
