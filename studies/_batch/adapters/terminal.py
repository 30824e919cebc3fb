"""A text program, driven through a terminal. It is started anew for each game."""

import contextlib
import math
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tandem.studies._batch.adapters.consoles import open_console
from tandem.studies._batch.adapters.interface import (
    IN_TIME,
    NO_CRASH,
    REPEATABLE,
    Adapter,
    Failure,
    GameSpec,
    Play,
    play_of,
)
from tandem.studies._batch.adapters.prompts import Dialogue, Prompts, generalised
from tandem.studies._common.children import UTF_8, how_it_ended, why_not_started
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import one_line

SEED = "{seed}"
_QUIET = 0.1  # seconds of silence from an idle program, after which it is taken to wait for a line
# Where the system does not tell whether a program is busy, the silence must be longer.
_BLIND_QUIET, _FIRST_GREETING = 0.5, 5.0
_LONGEST_SCREEN = 100_000
_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07]*\x07|[()].|.)|[\r\x07\x00]")
_PYTHON_FRAME = re.compile(r'File "(.*)", line (\d+)')
_PYTHON_LIBRARY = re.compile(r"/lib/python|\\Lib\\")


def adapter_for(spec: GameSpec) -> Adapter:
    return Terminal(spec.extras)


class _Session(Dialogue):
    def __init__(self, terminal: "Terminal", seed: int) -> None:
        super().__init__(terminal.prompts)
        self._terminal = terminal
        command = [word.replace(SEED, str(seed)) for word in terminal.command]
        environment = terminal.environment | {"TANDEM_SEED": str(seed)}
        try:
            self._console = open_console(command, environment)
        except OSError as error:
            raise CodeError(why_not_started(command[0], error)) from None

    def act(self, answer: str) -> None:
        with contextlib.suppress(OSError):  # it has ended, which the read will show
            self._console.write(f"{answer}\n".encode())
        self.listen()

    def listen(self, patience: float = 0.0) -> None:
        """Up to its next prompt. The hunt's watchdog ends a wait that is too long.

        A program that may be busy has `patience` seconds for its first word.
        """
        raw, known, console = b"", self._terminal.known, self._console
        deadline = time.monotonic() + max(patience, _BLIND_QUIET)
        while True:
            screen = _ESCAPES.sub("", raw.decode(errors="replace"))
            prompt = screen.rstrip().rpartition("\n")[2].strip()
            ready = prompt and (self._prompts.describing(prompt) or generalised(prompt) in known)
            if (more := console.read(0 if ready else _QUIET)) is None:
                if (busy := console.is_busy()) is None:
                    busy = not ready and time.monotonic() < deadline
                # A prompt's words may also stand in mid-screen.
                more = console.read(_QUIET / 500 if busy else 0)
                unasked = self._terminal.described and not ready and screen[-1:] in ("", "\n")
                if more is None and (busy or unasked):  # if unasked, it is asleep
                    continue
            if more is None:
                known.add(generalised(prompt))
                return self.show(screen, prompt)
            if not more:
                return self._end(screen)
            raw, deadline = (raw + more)[-_LONGEST_SCREEN:], time.monotonic() + _BLIND_QUIET

    def _end(self, screen: str) -> None:
        self.show(screen, None)
        if (status := self._console.process.wait()) in self._terminal.statuses:
            return
        last = one_line(screen.rstrip().rpartition("\n")[2])
        frames = _PYTHON_FRAME.findall(screen.rpartition("Traceback (most recent call last)")[2])
        if frames := [frame for frame in frames if not _PYTHON_LIBRARY.search(frame[0])] or frames:
            kind, _, last = last.partition(": ")
            cause = f"{kind} at {Path(frames[-1][0]).name}:{frames[-1][1]}"
        else:
            cause = how_it_ended(status)
        raise Failure(NO_CRASH, one_line(cause), last)

    def close(self) -> None:
        self._console.close()


class Terminal(Adapter):
    steps = 300

    def __init__(self, extras: dict[str, Any]) -> None:
        self.command, self.statuses = extras["command"], extras["exit_statuses"]
        self.prompts, self.described = Prompts(extras["prompts"]), bool(extras["prompts"])
        self.known: set[str] = set()  # the prompts that it has been seen to wait at
        self.greeting = _FIRST_GREETING  # the seconds that it may take to say its first word
        paths = [extras["seeding"], os.environ.get("PYTHONPATH", "")]
        self.environment = dict(os.environ, TERM="dumb", NO_COLOR="1", **UTF_8)
        self.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        seeded = any(SEED in word for word in self.command)
        self.features = (NO_CRASH, IN_TIME, *[REPEATABLE] * seeded)

    def start(self, seed: int) -> Play:
        session = _Session(self, seed)
        try:
            session.listen(self.greeting)
        except Failure:
            session.close()
            raise
        self.greeting = math.inf if session.screen else 0.0
        return play_of(session)

    def close(self, play: Play) -> None:
        play.game.close()

    def illegal(self, play: Play) -> Sequence[str]:
        return ()

    def all_actions(self) -> Sequence[str]:
        return self.prompts.commands()
