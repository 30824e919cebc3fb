"""For a process that runs a developer's code, and talks to Tandem over its standard streams."""

import os
import signal
import sys
import threading
import time
from typing import TextIO


def follow_owner() -> None:
    """It ends when its owner does, and takes along what it has started."""

    def follow(owner: int) -> None:
        while os.getppid() == owner:
            time.sleep(0.5)
        if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=follow, args=[os.getppid()], daemon=True).start()


def private_streams() -> tuple[TextIO, TextIO]:
    """Whatever the code prints or reads then stays out of the protocol."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which can write any character
    return requests, answers
