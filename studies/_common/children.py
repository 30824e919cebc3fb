"""Other people's programs, which must not outlive the process that started them."""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Mapping, Sequence
from typing import IO

from tandem.engine._common.errors import SettingsError

_LONGEST_LINE = 4096
_WAITING_LINES = 64
_running: set[subprocess.Popen[bytes]] = set()


def split_command(text: str, prefix: str, example: str) -> list[str]:
    """The words of what someone typed after `prefix`."""
    try:
        words = shlex.split(text, posix=os.name != "nt")
    except ValueError as error:
        raise SettingsError(f"cannot read the command in {prefix + text!r}: {error}") from None
    if not words:
        raise SettingsError(f"{prefix} needs a command after it, as in {example}")
    return words


def start(
    command: Sequence[str], folder: str, env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """In a session of its own, so that whatever it starts can be ended with it."""
    pipe = subprocess.PIPE
    child = subprocess.Popen(
        command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    )
    _running.add(child)
    return child


def kill(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(child.pid, signal.SIGKILL)
        child.kill()
    _running.discard(child)


def kill_all() -> None:
    for child in list(_running):
        kill(child)


class LineProgram:
    """One that is spoken to in lines. Empty lines, and those that begin with #, are dropped."""

    def __init__(
        self,
        command: Sequence[str],
        folder: str,
        env: Mapping[str, str] | None = None,
        longest: int = _LONGEST_LINE,
    ) -> None:
        self.process, self._longest = start(command, folder, env), longest
        self.lines: queue.Queue[str | None] = queue.Queue(_WAITING_LINES)
        self.last_words: deque[str] = deque(maxlen=1)
        self._ended = threading.Event()
        self._readers = [
            threading.Thread(target=read, args=[stream], daemon=True)
            for read, stream in (
                (self._read, self.process.stdout),
                (self._overhear, self.process.stderr),
            )
        ]
        for reader in self._readers:
            reader.start()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while not self._ended.is_set():
                raw = stream.readline(self._longest)
                line = raw.decode("utf-8-sig", "replace").strip() if raw else None
                while not ((line or "").startswith("#") or line == "" or self._ended.is_set()):
                    with contextlib.suppress(queue.Full):
                        self.lines.put(line, timeout=0.1)
                        break
                if not raw:
                    return

    def _overhear(self, stream: IO[bytes]) -> None:
        with stream:
            while raw := stream.readline(_LONGEST_LINE):
                if raw.strip():
                    self.last_words.append(raw.decode(errors="replace").strip()[:200])

    def say(self, *lines: str) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError):  # it has died, which the next read will show
            self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self.process.stdin.flush()

    def end(self, grace: float = 0.0) -> int:
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        kill(self.process)
        self._ended.set()
        deadline = time.monotonic() + 1
        for reader in self._readers:
            reader.join(max(deadline - time.monotonic(), 0))
        return self.process.wait()
