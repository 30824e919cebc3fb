"""For a process that runs a developer's code on Tandem's behalf."""

import io
import os
import signal
import sys
import threading
import time
from typing import NoReturn, TextIO


def follow_owner() -> None:
    """It ends when its owner does, and takes along what it has started.

    On Windows, the job that its owner has put it in sees to both.
    """

    def follow(owner: int) -> None:
        while os.getppid() == owner:
            time.sleep(0.5)
        leave()

    if sys.platform != "win32":
        threading.Thread(target=follow, args=[os.getppid()], daemon=True).start()


def leave() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def tolerate_printing() -> None:
    """The code may print anything, though a stream lacks the letters or, under pythonw, is None."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def private_streams() -> tuple[TextIO, TextIO]:
    """Whatever the code prints or reads then stays out of the protocol."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which can write any character
    return requests, answers
