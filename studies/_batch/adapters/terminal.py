"""A text program, driven through a terminal. It is started anew for each game."""

import contextlib
import os
import re
import select
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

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
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import one_line

SEED = "{seed}"
_QUIET = 0.1  # seconds of silence from an idle program, after which it is taken to wait for a line
_LONGEST_SCREEN = 100_000
_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07]*\x07|[()].|.)|[\r\x07\x00]")
_PYTHON_FRAME = re.compile(r'File "(.*)", line (\d+)')


def adapter_for(spec: GameSpec) -> Adapter:
    if not hasattr(os, "openpty"):
        raise CodeError("a text program needs a system with pseudo-terminals, such as Linux")
    return Terminal(spec.extras)


def _is_busy(pid: int) -> bool:
    """It, or a program that it has started. Only Linux tells."""
    with contextlib.suppress(OSError):
        state = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[0]
        started = Path(f"/proc/{pid}/task/{pid}/children")
        children = started.read_bytes().split() if started.exists() else []
        return state in (b"R", b"D") or any(_is_busy(int(child)) for child in children)
    return False


class _Session(Dialogue):
    def __init__(self, terminal: "Terminal", seed: int) -> None:
        import termios

        super().__init__(terminal.prompts)
        self._terminal = terminal
        self._master, slave = os.openpty()
        modes = termios.tcgetattr(slave)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(slave, termios.TCSANOW, modes)
        command = [word.replace(SEED, str(seed)) for word in terminal.command]
        environment = terminal.environment | {"TANDEM_SEED": str(seed)}
        try:
            self._process = subprocess.Popen(
                command, stdin=slave, stdout=slave, stderr=slave, env=environment
            )
        except OSError as error:
            os.close(self._master)
            raise CodeError(f"cannot start {command[0]}: {error.strerror}") from None
        finally:
            os.close(slave)

    def act(self, answer: str) -> None:
        with contextlib.suppress(OSError):  # it has ended, which the read will show
            os.write(self._master, f"{answer}\n".encode())
        self.listen()

    def listen(self) -> None:
        """Up to its next prompt. The hunt's watchdog ends a wait that is too long."""
        raw, known = b"", self._terminal.known
        while True:
            screen = _ESCAPES.sub("", raw.decode(errors="replace"))
            prompt = screen.rstrip().rpartition("\n")[2].strip()
            ready = prompt and (self._prompts.describing(prompt) or generalised(prompt) in known)
            if self._speaks(0 if ready else _QUIET):
                try:
                    more = os.read(self._master, 65536)
                except OSError:  # as Linux says that the other end is closed
                    more = b""
                if not more:
                    return self._end(screen)
                raw = (raw + more)[-_LONGEST_SCREEN:]
            elif _is_busy(self._process.pid):  # a prompt's words may also stand in mid-screen
                self._speaks(_QUIET / 500)
            elif not self._speaks(0):
                if self._terminal.described and not ready and screen[-1:] in ("", "\n"):
                    continue  # it is asleep, and has not asked anything
                known.add(generalised(prompt))
                return self.show(screen, prompt)

    def _speaks(self, seconds: float) -> bool:
        return bool(select.select([self._master], [], [], seconds)[0])

    def _end(self, screen: str) -> None:
        self.show(screen, None)
        if (status := self._process.wait()) in self._terminal.statuses:
            return
        last = one_line(screen.rstrip().rpartition("\n")[2])
        frames = _PYTHON_FRAME.findall(screen.rpartition("Traceback (most recent call last)")[2])
        if frames := [frame for frame in frames if "/lib/python" not in frame[0]] or frames:
            kind, _, last = last.partition(": ")
            cause = f"{kind} at {Path(frames[-1][0]).name}:{frames[-1][1]}"
        elif status < 0:
            cause = f"it died of {signal.Signals(-status).name}"
        else:
            cause = f"exit status {status}"
        raise Failure(NO_CRASH, one_line(cause), last)

    def close(self) -> None:
        if self._master >= 0:
            self._process.kill()
            self._process.wait()
            os.close(self._master)
            self._master = -1


class Terminal(Adapter):
    steps = 300

    def __init__(self, extras: dict[str, Any]) -> None:
        self.command, self.statuses = extras["command"], extras["exit_statuses"]
        self.prompts, self.described = Prompts(extras["prompts"]), bool(extras["prompts"])
        self.known: set[str] = set()  # the prompts that it has been seen to wait at
        paths = [extras["seeding"], os.environ.get("PYTHONPATH", "")]
        self.environment = dict(os.environ, TERM="dumb", NO_COLOR="1")
        self.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        seeded = any(SEED in word for word in self.command)
        self.features = (NO_CRASH, IN_TIME, *[REPEATABLE] * seeded)

    def start(self, seed: int) -> Play:
        session = _Session(self, seed)
        try:
            session.listen()
        except Failure:
            session.close()
            raise
        return play_of(session)

    def close(self, play: Play) -> None:
        play.game.close()

    def illegal(self, play: Play) -> Sequence[str]:
        return ()

    def all_actions(self) -> Sequence[str]:
        return self.prompts.commands()
