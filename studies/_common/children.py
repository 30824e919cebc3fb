"""Other people's programs, which must not outlive the process that started them."""

import contextlib
import os
import signal
import subprocess
from collections.abc import Sequence

_running: set[subprocess.Popen[bytes]] = set()


def start(command: Sequence[str], folder: str) -> subprocess.Popen[bytes]:
    """In a session of its own, so that whatever it starts can be ended with it."""
    pipe = subprocess.PIPE
    child = subprocess.Popen(
        command, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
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
