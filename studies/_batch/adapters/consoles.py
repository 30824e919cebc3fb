"""What carries the text of a text program: a pseudo-terminal, or pipes on a system without."""

import contextlib
import os
import queue
import select
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from tandem.studies._common import children

_CHUNK = 65536
_BETWEEN_WRITES = 0.005  # seconds; what a program prints in one go comes through a pipe in parts


class Channel(Protocol):
    process: subprocess.Popen[bytes]

    def write(self, text: bytes) -> None: ...

    def read(self, seconds: float) -> bytes | None:
        """None after so long a silence, and nothing once the program has ended."""

    def is_busy(self) -> bool | None:
        """The program, or one that it has started. None if the system does not tell."""

    def close(self) -> None: ...


def open_console(command: Sequence[str], environment: Mapping[str, str]) -> Channel:
    if sys.platform != "win32" and hasattr(os, "openpty"):
        return _PseudoTerminal(command, environment)
    return _Pipes(command, environment)


def _is_running(pid: int) -> bool:
    with contextlib.suppress(OSError):
        state = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[0]
        started = Path(f"/proc/{pid}/task/{pid}/children")
        others = started.read_bytes().split() if started.exists() else []
        return state in (b"R", b"D") or any(_is_running(int(other)) for other in others)
    return False


if sys.platform != "win32":
    import termios

    class _PseudoTerminal:
        def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
            self._master, slave = os.openpty()
            modes = termios.tcgetattr(slave)
            modes[3] &= ~termios.ECHO
            termios.tcsetattr(slave, termios.TCSANOW, modes)
            try:
                self.process = subprocess.Popen(
                    command, stdin=slave, stdout=slave, stderr=slave, env=environment
                )
            except OSError:
                os.close(self._master)
                raise
            finally:
                os.close(slave)

        def write(self, text: bytes) -> None:
            os.write(self._master, text)

        def read(self, seconds: float) -> bytes | None:
            if not select.select([self._master], [], [], seconds)[0]:
                return None
            try:
                return os.read(self._master, _CHUNK)
            except OSError:  # as Linux says that the other end is closed
                return b""

        def is_busy(self) -> bool | None:
            return _is_running(self.process.pid) if sys.platform == "linux" else None

        def close(self) -> None:
            if self._master >= 0:
                self.process.kill()
                self.process.wait()
                os.close(self._master)
                self._master = -1


class _Pipes:
    """A thread reads, since Windows cannot wait on a pipe for a limited time."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        unbuffered = {**environment, "PYTHONUNBUFFERED": "1"}
        self.process = children.start(command, os.curdir, unbuffered, errors=subprocess.STDOUT)
        self._chunks: queue.Queue[bytes] = queue.Queue(16)
        self._closed = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            chunk = None
            while chunk != b"" and not self._closed.is_set():
                chunk = os.read(stream.fileno(), _CHUNK)
                self._chunks.put(chunk)

    def write(self, text: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(text)
        self.process.stdin.flush()

    def read(self, seconds: float) -> bytes | None:
        try:
            return self._chunks.get(timeout=max(seconds, _BETWEEN_WRITES))
        except queue.Empty:
            return None

    def is_busy(self) -> None:
        return None

    def close(self) -> None:
        assert self.process.stdin
        self._closed.set()
        children.kill(self.process)
        self.process.wait()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        with contextlib.suppress(queue.Empty):
            self._chunks.get_nowait()  # the thread may be waiting for room
