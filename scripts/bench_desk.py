"""How far the desk lags behind a lab of simulated computers, and what a failing folder costs them.

Each computer is a process, where simulated participants make a move or turn a page every two
seconds. The folder is sound at first, and then taken away, filled and stalled, with a sound spell
after each. A step's lag runs until the desk shows it, or a later one.
"""

import contextlib
import errno
import multiprocessing
import os
import queue
import random
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import click
from bench_session import write_protocol

from tandem.studies._play import Snapshot, service
from tandem.studies._readiness import prepare_study
from tandem.studies._sessions import Entrance, Study

_PHASES = ("sound", "taken away", "sound", "filled", "sound", "stalled", "sound")
_PAUSE_SECONDS, _REFRESH_SECONDS = 2.0, 0.5  # the second is the window's
_EVENTS = {"open", "os.scandir", "os.rename", "os.remove", "os.mkdir", "os.utime"}
_TABLES = ("participants", "steps", "matches", "moves", "advice")


def _fail_with(phase: "Synchronized[int]", shared: Path) -> None:
    """Fill or stall the folder for this process, beneath Tandem's code."""

    def now() -> str:
        return "".join(_PHASES[phase.value : phase.value + 1])

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and str(arguments[0]).startswith(str(shared)):
            while now() == "stalled":
                time.sleep(0.2)
            if now() == "filled" and event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                raise OSError(errno.ENOSPC, "No space left on device")

    sys.addaudithook(audit)


def _computer(number: int, file: Path, phase: "Synchronized[int]", told: Any) -> None:
    """It tells each step that it reaches, and how long that took from the participant's click."""
    os.environ["TANDEM_DATA_DIR"] = str(file.with_name(f"data{number}"))
    _fail_with(phase, shared := file.with_name("shared"))
    service._PACE_SECONDS = 0
    study, chance = Study(file, file.with_name(f"lab{number}.db")), random.Random(number)
    study.choose_computer(number)
    study.share(shared)
    prepare_study(study.overview().allocation.protocol)

    def reached(began: float) -> float:
        place = session.participant.code, session.activity.place
        told.put((number, place, time.time(), phase.value, time.perf_counter() - began))
        time.sleep(chance.uniform(0.5, 1.5) * _PAUSE_SECONDS)
        return time.perf_counter()

    while phase.value < len(_PHASES):
        began = time.perf_counter()
        page = (session := study.admit(Entrance("live"))).page()
        while page.step.kind != "thanks" and phase.value < len(_PHASES):
            if page.setup:
                snapshots: queue.SimpleQueue[Snapshot] = queue.SimpleQueue()
                match, played = session.play(page, snapshots.put), 0
                while not (now := snapshots.get()).over:
                    if now.persons_turn and now.stage[0] > played:
                        played, began = now.stage[0], reached(began)
                        match.play(now, chance.choice(now.playable))
            began = reached(began)
            page = session.submit(page.step)
        session.leave()
    study.close()


def _rows(db: Path, table: str) -> set[tuple[Any, ...]]:
    with contextlib.closing(sqlite3.connect(db)) as connection:
        return set(connection.execute(f"SELECT * FROM {table}"))


class _Watch:
    def __init__(self, desk: Study, told: Any) -> None:
        self._desk, self._told = desk, told
        self._unseen: dict[int, list[tuple[Any, float]]] = defaultdict(list)
        self.lags: list[float] = []  # of the steps that were reached while the folder was sound
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.heard: set[int] = set()

    def look(self, sound_since: float | None) -> None:
        """A step from before `sound_since` lags from then. It is None during a failure."""
        while not self._told.empty():
            number, place, when, phase, wait = self._told.get()
            self._unseen[number].append((place, when))
            if 0 <= phase < len(_PHASES):
                self.waits[_PHASES[phase]].append(1000 * wait)
        lab = self._desk.lab()
        for row in lab.computers if lab else ():
            unseen = self._unseen[row.computer or 0]
            if (shown := (row.code, row.step)) in (places := [place for place, _ in unseen]):
                self.heard.add(row.computer or 0)
                seen = unseen[: places.index(shown) + 1]
                del unseen[: len(seen)]
                if sound_since is not None:
                    self.lags += [time.time() - max(when, sound_since) for _, when in seen]
        time.sleep(_REFRESH_SECONDS)

    def oldest_unseen(self) -> float:
        waiting = (when for steps in self._unseen.values() for _, when in steps)
        return time.time() - min(waiting, default=time.time())


@click.command(help=__doc__)
@click.option("--computers", default=20, show_default=True)
@click.option("--seconds", default=30, show_default=True, help="Of each phase.")
def main(computers: int, seconds: int) -> None:
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as name:
        os.environ["TANDEM_DATA_DIR"], folder = name, Path(name)
        (shared := folder / "shared").mkdir()
        file = write_protocol(folder, "connect4", 3, computers)
        phase, told = context.Value("i", -1), context.Queue()
        _fail_with(phase, shared)
        desk = Study(file, folder / "desk.db")
        desk.share(shared)
        prepare_study(desk.overview().allocation.protocol)
        numbers, watch = range(1, computers + 1), _Watch(desk, told)
        processes = [
            context.Process(target=_computer, args=(n, file, phase, told)) for n in numbers
        ]
        for process in processes:
            process.start()
        while len(watch.heard) < computers:
            watch.look(None)
        for number, state in enumerate(_PHASES):
            phase.value = number
            if state == "taken away":
                shared.rename(folder / "away")
            began = time.time()
            while time.time() < began + seconds:
                watch.look(began if state == "sound" else None)
            if state == "taken away":
                (folder / "away").rename(shared)
        lags = [*watch.lags, watch.oldest_unseen()]
        phase.value = len(_PHASES)
        while any(process.is_alive() for process in processes):
            watch.look(None)
        desk.gather()
        desk.close()
        labs = [folder / f"lab{number}.db" for number in numbers]
        stored = {table: set().union(*(_rows(db, table) for db in labs)) for table in _TABLES}
        lost = sum(len(rows - _rows(desk.path, table)) for table, rows in stored.items())
    click.echo(f"Lag over {len(lags):,} steps: median {median(lags):.1f} s, most {max(lags):.1f} s")
    click.echo("folder      steps  median ms  p99 ms  longest ms  median to sound")
    for state, waits in watch.waits.items():
        p99 = quantiles(waits, n=100, method="inclusive")[98]
        click.echo(
            f"{state:10} {len(waits):6} {median(waits):10.1f} {p99:7.0f} "
            f"{max(waits):11.0f} {median(waits) / median(watch.waits['sound']):16.2f}"
        )
    click.echo(f"Of {sum(map(len, stored.values())):,} rows, {lost} did not reach the desk.")
    sys.exit(bool(lost or any(process.exitcode for process in processes)))


if __name__ == "__main__":
    main()
