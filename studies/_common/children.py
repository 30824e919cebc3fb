"""Other people's programs, which must not outlive the process that started them."""

import contextlib
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

if sys.platform == "win32":
    from tandem.studies._common import windows_jobs

# A Python writes to a pipe in the system's code page, and dies of a letter that this lacks.
UTF_8 = {"PYTHONIOENCODING": "utf-8:backslashreplace"}
_LONGEST_LINE = 4096
_WAITING_LINES = 64
_DEATHS = {-number.value: number.name for number in signal.Signals} | {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "a corrupt heap",
    0xC0000409: "an abort",
}
_trees: dict[int, int] = {}  # by the pid of its root: a process group, or on Windows a job


def adopt(pid: int) -> None:
    """For a process that has started no other yet. Except on Windows, it must lead a group."""
    if sys.platform == "win32":
        _trees[pid] = windows_jobs.enclose(pid)
    else:
        _trees[pid] = pid


def kill_tree(pid: int) -> None:
    """An adopted process, and all that it has started."""
    if (tree := _trees.pop(pid, None)) is None:
        return
    if sys.platform == "win32":
        windows_jobs.end(tree)
    else:
        with contextlib.suppress(OSError):
            os.killpg(tree, signal.SIGKILL)


def _found(program: str, folder: str) -> str:
    """As a shell finds it. Windows would look beside this Python first, and only for an .exe."""
    has_folder = Path(program).name != program
    return shutil.which(str(Path(folder, program).absolute()) if has_folder else program) or program


def start(
    command: Sequence[str],
    folder: str,
    env: Mapping[str, str] | None = None,
    errors: int = subprocess.PIPE,
) -> subprocess.Popen[bytes]:
    """Apart from the terminal, and so that whatever it starts can be ended with it."""
    flags = 0
    if sys.platform == "win32":
        command = [_found(command[0], folder), *command[1:]]
        flags = subprocess.CREATE_NO_WINDOW | windows_jobs.CREATE_SUSPENDED
    child = subprocess.Popen(
        command,
        cwd=folder,
        env={**(os.environ if env is None else env), **UTF_8},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        start_new_session=True,
        creationflags=flags,
    )
    try:
        adopt(child.pid)
    except BaseException:
        child.kill()
        raise
    return child


def kill(child: subprocess.Popen[bytes]) -> None:
    kill_tree(child.pid)
    with contextlib.suppress(OSError):
        child.kill()


def kill_all() -> None:
    for pid in list(_trees):
        kill_tree(pid)


def how_it_ended(status: int) -> str:
    return f"it died of {_DEATHS[status]}" if status in _DEATHS else f"exit status {status}"


def why_not_started(program: str, error: OSError) -> str:
    not_a_program = getattr(error, "winerror", None) == 193
    cause = "it is no program; put its interpreter before it" if not_a_program else error.strerror
    return f"cannot start {program}: {cause}"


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
