"""How long after its button a trial's position and advice have been drawn, in a real window."""

import contextlib
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles

import click
from PySide6.QtTest import QTest

from tandem.app.qt._main.application import start_qt
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.window import SessionWindow
from tandem.studies import read
from tandem.studies._sessions.creating import create
from tandem.studies._sessions.session import Session
from tandem.studies._sessions.study import Entrance, Study


def _wait(condition: Callable[[], object]) -> None:
    while not condition():
        QTest.qWait(1)
        time.sleep(0.001)  # `qWait` keeps the interpreter to itself


def _skip_to_a_trial(session: Session) -> None:
    page = session.page()
    while not page.step.trial:
        typed = {q.name: (q.options or ["30"])[0] for q in page.step.questions}
        page = session.submit(page.step, typed | {one.name: one.answer for one in page.step.checks})


def _sit(session: Session, pressed: dict[str, float]) -> None:
    """Through one block."""
    _skip_to_a_trial(session)
    window = SessionWindow(session)
    window.showFullScreen()
    _wait(lambda: window.page)
    while isinstance(screen := window.content, MatchScreen):
        _trial(window, screen, pressed)
    window.quit()


def _trial(window: SessionWindow, screen: MatchScreen, pressed: dict[str, float]) -> None:
    _wait(lambda: screen.snapshot.ready)
    pressed[screen.snapshot.match_id or ""], began = time.perf_counter(), time.perf_counter()
    screen.waiting.start.click()
    _wait(lambda: screen.snapshot.shown and time.perf_counter() > began + 0.3)
    screen.match.play(screen.snapshot, screen.snapshot.playable[0])
    _wait(lambda: screen.snapshot.prompt)
    screen.match.rate(screen.snapshot, 1)
    _wait(lambda: window.content is not screen or screen.snapshot.trial_end)
    if window.content is screen and screen.column and screen.column.turn.verdict.text():
        screen.header.again.click()
    _wait(lambda: window.content is not screen)


@click.command(help=__doc__)
@click.option("--blocks", default=15, show_default=True, help="Of 14 trials each.")
def main(blocks: int) -> None:
    start_qt()
    pressed: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        create(file := Path(folder) / "bench.toml", "reliance")
        with contextlib.closing(Study(file, Path(folder) / "bench.db")) as study:
            for number in range(blocks):  # the odd slots begin with the advice
                _sit(study.admit(Entrance("pilot", 2 * number + 1)), pressed)
        events = read(Path(folder) / "bench.db", {"pilot"})["events"]
    for name in ("position", "advice"):
        ms = [
            1000 * (e["clock_seconds"] - pressed[e["match_id"]])
            for e in events
            if e["event"] == name
        ]
        figures = (
            f"median {median(ms):.0f} ms, p99 {quantiles(ms, n=100, method='inclusive')[98]:.0f} ms"
        )
        click.echo(f"{name:9} {len(ms)} trials: {figures}, longest {max(ms):.0f} ms")


if __name__ == "__main__":
    main()
