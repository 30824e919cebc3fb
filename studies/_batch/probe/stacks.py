"""The file to which a game's process writes where it is, when it dies or is asked."""

import faulthandler
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

_STACKS, _QUESTION = "stacks", "where"
_POLL, _PATIENCE = 0.05, 0.5
_ESCAPE = re.compile(r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U(000[0-9a-f]{5}))")


def create(folder: Path) -> None:
    (folder / _STACKS).write_bytes(b"")


def keep(folder: Path) -> None:
    """In the game's process. Without signals it cannot answer from within compiled code."""
    file = (folder / _STACKS).open("ab", buffering=0)
    faulthandler.enable(file, all_threads=False)

    def answer() -> None:
        while not (folder / _QUESTION).exists():
            time.sleep(_POLL)
        faulthandler.dump_traceback(file, all_threads=True)
        (folder / _QUESTION).rmdir()

    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, file, all_threads=True)
    else:
        threading.Thread(target=answer, daemon=True).start()


def ask(folder: Path, process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        process.send_signal(signal.SIGUSR1)
        time.sleep(_POLL)
        return
    (folder / _QUESTION).mkdir()  # unlike a file, it is never open when it is to be removed
    deadline = time.monotonic() + _PATIENCE
    while (folder / _QUESTION).exists() and time.monotonic() < deadline:
        time.sleep(_POLL)


def last(folder: Path) -> str:
    """That of the main thread. Letters outside ASCII were written as escapes."""
    text = (folder / _STACKS).read_text("ascii", "replace").rpartition("most recent call")[2]
    return _ESCAPE.sub(lambda match: chr(int(match[0][2:], 16)), text)
