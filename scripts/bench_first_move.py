"""How soon the first move of each game can be made, after `tandem prepare`.

Each game gets a new process. It is chosen as soon as the start screen is drawn, and an assisted
match is started at once. The times run from that choice.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click


def _time(row: int) -> None:
    from PySide6.QtCore import QEventLoop

    from tandem.app.qt._main.application import start_qt
    from tandem.app.qt._main.window import MainWindow
    from tandem.studies._play.service import MatchService

    application, service = start_qt(), MatchService()
    (window := MainWindow(service)).show()
    window.prepare_ahead()
    application.processEvents()
    began = time.perf_counter()

    def seconds_until(condition: Callable[[], object]) -> float:
        while not condition():
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        return time.perf_counter() - began

    window.start_screen.games.setCurrentRow(row)
    seconds_until(window.start_screen.start.isEnabled)
    window.start_screen.start.click()
    screen = window.match_screen
    assert screen
    playable = seconds_until(lambda: screen.snapshot.persons_turn)
    advised = seconds_until(lambda: screen.snapshot.advice and screen.snapshot.advice.analysis)
    title = screen.snapshot.setup.game.about.title
    click.echo(f"{title:30} {playable:8.2f} s {advised:8.2f} s")
    window.quit()
    application.exec()
    service.close()


@click.command(help=__doc__)
@click.option("--row", type=int, hidden=True)
def main(row: int | None) -> None:
    if row is not None:
        _time(row)
        return
    from tandem.studies._readiness import prepare_now, shipped_games

    prepare_now(games := shipped_games())
    click.echo(f"{'':30} {'first move':>10} {'advice':>10}")
    for number in range(len(games)):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, Path(__file__), f"--row={number}"]
            subprocess.run(
                list(map(str, command)), env=os.environ | {"TANDEM_DATA_DIR": folder}, check=True
            )


if __name__ == "__main__":
    main()
