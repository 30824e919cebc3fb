"""Someone else's adviser in a process of its own, so that its crash or hang is only an error."""

import atexit
import contextlib
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

from tandem.engine._advice.interface import Adviser, Interval
from tandem.engine._common.errors import PlugInError
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._players.spec import PlayerSpec
from tandem.games import Game, State, TandemError
from tandem.studies._common import children, hosting
from tandem.studies._match.own_adviser import load_adviser

_START_SECONDS = 120  # on top of its patience, for Python and the game's kernels
_POLL_SECONDS = 0.02
_idle: dict[tuple[PlayerSpec, Game], "_Process"] = {}  # starting one takes seconds


def _serve(pipe: Connection) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            hosting.leave()

    def stop() -> bool:
        return pipe.poll()  # nothing else is sent while an interval runs

    def show(*figures: object) -> None:
        pipe.send(("show", figures))

    if sys.platform != "win32":
        os.setsid()
    hosting.tolerate_printing()
    threading.Thread(target=end_with_parent, daemon=True).start()
    adviser: Any = None
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while True:
            method, given = pipe.recv()
            try:
                if method == "load":
                    adviser = load_adviser(*given)
                    pipe.send(("done", None))
                elif method == "run":
                    number, count, steering, simulations = given
                    interval = Interval(number, count, steering, stop, show, simulations)
                    pipe.send(("done", adviser.run(interval)))
                elif method != "stop":
                    pipe.send(("done", getattr(adviser, method)(*given)))
            except TandemError as error:
                pipe.send(("failed", str(error)))


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.child = context.Process(target=_serve, args=[theirs], daemon=True)
        self.child.start()
        theirs.close()
        assert self.child.pid
        self._pid = self.child.pid
        children.adopt(self._pid)  # in time, since it waits to be told what to load
        atexit.register(self.kill)

    def kill(self) -> None:
        atexit.unregister(self.kill)
        children.kill_tree(self._pid)
        self.child.kill()
        self.child.join()
        self.pipe.close()


class _Isolated(Adviser):
    def __init__(
        self, process: _Process, name: str, patience: float, left: Callable[[], bool]
    ) -> None:
        self._process, self._name, self._patience, self._left = process, name, patience, left
        self.sound = True

    def call(self, method: str, *given: object, interval: Interval | None = None) -> Any:
        pipe, told = self._process.pipe, False
        deadline = time.monotonic() + self._patience + _START_SECONDS * (method == "load")
        self.sound = False
        try:
            pipe.send((method, given))
            while time.monotonic() < deadline and not self._left():
                if interval and not told and (told := interval.stop()):
                    pipe.send(("stop", ()))
                kind, value = pipe.recv() if pipe.poll(_POLL_SECONDS) else ("", ())
                if kind == "done":
                    self.sound = True
                    return value
                if kind == "failed":
                    raise PlugInError(str(value))
                if kind == "show" and interval and interval.show:
                    interval.show(*value)
        except (EOFError, OSError):
            raise PlugInError(f"the process of the adviser {self._name} has died") from None
        raise PlugInError(f"the adviser {self._name} gave no answer in {self._patience:g} seconds")

    def begin(self, state: State, seed: int) -> None:
        self.call("begin", state, seed)

    def run(self, interval: Interval) -> Analysis:
        given = interval.number, interval.count, interval.steering, interval.simulations
        analysis: Analysis = self.call("run", *given, interval=interval)
        return analysis

    def line(self, move: str) -> tuple[str, ...]:
        return tuple(self.call("line", move))


@contextlib.contextmanager
def isolated(
    spec: PlayerSpec, game: Game, patience: float, left: Callable[[], bool]
) -> Iterator[Adviser]:
    """Each match gets a new object of the adviser's class. Once `left` is true, no call waits."""
    process = _idle.pop((spec, game), None)
    if process and not process.child.is_alive():
        process.kill()
        process = None
    process = process or _Process()
    adviser = _Isolated(process, spec.name, patience, left)
    try:
        adviser.call("load", spec, game)
        yield adviser
    finally:
        if not adviser.sound or _idle.setdefault((spec, game), process) is not process:
            process.kill()
