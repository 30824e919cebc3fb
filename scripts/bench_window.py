"""How smoothly the window runs, and how much memory it takes, during a 30-second search.

A timer asks to be called every millisecond, and the gaps between its calls are measured: while
the adviser searches, and then with it at rest. The referee grades a move meanwhile. Linux only.
"""

import resource
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import click
from PySide6.QtCore import QEventLoop, Qt, QTimer

from tandem.app.qt._main.application import start_qt
from tandem.app.qt._main.window import MainWindow
from tandem.app.qt._match.screen import MatchScreen
from tandem.engine._advice.interface import INTERVALS
from tandem.studies._match.setup import free_play
from tandem.studies._play.service import MatchService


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


@click.command(help=__doc__)
@click.argument("game", default="nineboard")
@click.option("--threads", default=1)
@click.option("--profile", default="strong", show_default=True)
def main(game: str, threads: int, profile: str) -> None:
    start_qt()
    with tempfile.TemporaryDirectory() as folder:
        service = MatchService(Path(folder) / "bench.db")
        window = MainWindow(
            service, free_play(game, adviser=f"{profile}:seconds=30,threads={threads}")
        )
        window.resize(1400, 840)
        window.show()
        assert window.match_screen
        gaps = _measure(window.match_screen)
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
