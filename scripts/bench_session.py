"""Whether a long session grows in memory or slows down. Linux only.

A simulated participant plays match after match in one session's window, with the adviser's table,
and with a shared folder in use. 1,800 moves are three hours at one in six seconds. The engines are
small, and nothing pauses, so that what is timed is Tandem's own work between two turns.
"""

import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles

import click
import tomlkit
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tandem.app.qt._main.application import start_qt
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.window import SessionWindow
from tandem.studies._play import service
from tandem.studies._protocol.presets import preset
from tandem.studies._sessions import Entrance, Study

_PARTS = 6


def write_protocol(folder: Path, game: str, matches: int, computers: int = 1) -> Path:
    table = preset("quick", "bench") | {
        "design": {"games": [game], "condition_order": "fixed", "side": "first"},
        "opponent": {"engine": "classic", "simulations": 30},
        "adviser": {"engine": "classic", "simulations": 900},
        "referee": {"simulations": 1000},
        "groups": [{"name": "all", "matches": ["assisted"] * matches}],
        "checks": [],
        "questionnaires": [],
        "lab": {"pin": "0000", "computers": computers},
    }
    (file := folder / "bench.toml").write_text(tomlkit.dumps(table), "utf-8")
    return file


def _megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _until(condition: Callable[[], object]) -> None:
    """In a loop of its own, since only that deletes the widgets that have been replaced."""
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: loop.quit() if condition() else None)
    timer.start()
    loop.exec()


def _turns(window: SessionWindow) -> Iterator[float]:
    """The seconds from each move to the next turn's advice."""
    chance, step = random.Random(0), None
    while True:
        _until(lambda: window.page and window.page.step != step)
        assert window.page
        if (step := window.page.step).kind == "thanks":
            raise click.ClickException("the protocol has run out of matches")
        if isinstance(screen := window.content, MatchScreen):
            yield from _match(screen, chance)
        window._submit()


def _match(screen: MatchScreen, chance: random.Random) -> Iterator[float]:
    def waits() -> object:
        now = screen.snapshot
        advised = now.persons_turn and now.advice and not now.advice.running
        return now.over or (advised and now.stage[0] > played)

    played = 0
    _until(waits)
    while not (now := screen.snapshot).over:
        played, began = now.stage[0], time.perf_counter()
        screen.match.play(now, chance.choice(now.playable))
        _until(waits)
        yield time.perf_counter() - began


@click.command(help=__doc__)
@click.option("--moves", default=1800, show_default=True)
@click.option("--game", default="cephalopod", show_default=True)
@click.option("--matches", default=50, show_default=True, help="At most.")
def main(moves: int, game: str, matches: int) -> None:
    start_qt()
    service._PACE_SECONDS = 0
    with tempfile.TemporaryDirectory() as name:
        os.environ["TANDEM_DATA_DIR"], folder = name, Path(name)
        study = Study(write_protocol(folder, game, matches), None)
        (folder / "shared").mkdir()
        study.share(folder / "shared")
        window = SessionWindow(study.admit(Entrance("pilot")))
        window.resize(1400, 840)
        window.show()
        turns, rows = _turns(window), []
        click.echo("moves  median ms  p95 ms  memory MB  widgets")
        for part in range(1, _PARTS + 1):
            times = [1000 * next(turns) for _ in range(moves // _PARTS)]
            rows.append((middle := median(times), memory := _megabytes()))
            click.echo(
                f"{part * len(times):5} {middle:10.1f} {quantiles(times, n=20)[18]:7.1f} "
                f"{memory:10.0f} {len(QApplication.allWidgets()):8}"
            )
        window.quit()
        study.close()
    slower, larger = (last / first for first, last in zip(rows[0], rows[-1], strict=True))
    click.echo(f"The last sixth to the first: {slower:.2f} in time, {larger:.3f} in memory.")


if __name__ == "__main__":
    main()
