"""A child process that fills the cache of compiled code, and says how far it has got.

The compiler is mostly Python, and would hog the interpreter of a window for seconds. The child gets
its work as a pickle on standard input, and answers in lines that begin with `_MARK`.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tandem.games._errors import TandemError

_MARK = "tandem-compiler"  # a game from another package may print too
_LOWEST_PRIORITY = 19


class Load(NamedTuple):
    call: Callable[[], object]  # loads some kernels, and is fit to pickle
    kernels: int  # about how many; only the progress report depends on it


def compile_elsewhere(
    loads: Sequence[Load],
    progress: Callable[[float], None],
    stop: Callable[[], bool],
    *,
    background: bool = False,
    variables: Mapping[str, str] | None = None,
) -> dict[int, str]:
    """Make the calls in order, and return why any failed, by its index. `stop` ends the child.

    `progress` is called on another thread. In the `background`, the child has the lowest priority.
    """
    if not loads or stop():
        return {}
    failures: dict[int, str] = {}
    done, total = 0, sum(load.kernels for load in loads)

    def listen() -> None:
        nonlocal done
        assert child.stdin
        with contextlib.suppress(OSError), child.stdin:
            child.stdin.write(work)
        begun = 0
        for line in child.stdout or ():
            event, _, cause = line.decode(errors="replace").partition(_MARK)[2].partition(":")
            if event == " compiling":
                begun = min(begun + 1, loads[done].kernels)
            elif event == " done":
                if cause.strip():
                    failures[done] = cause.strip()
                done, begun = done + 1, 0
            else:
                continue
            progress((sum(load.kernels for load in loads[:done]) + max(begun - 0.5, 0)) / total)

    work = pickle.dumps([load.call for load in loads])
    with _start(background, variables or {}) as child:
        listener = threading.Thread(target=listen, name="compile-progress")
        listener.start()
        try:
            while listener.is_alive() and not stop():
                listener.join(0.05)
        finally:
            child.kill()
            listener.join()
    if not stop():
        failures |= dict.fromkeys(range(done, len(loads)), "the compiler's process ended early")
    return failures


def _start(background: bool, variables: Mapping[str, str]) -> subprocess.Popen[bytes]:
    """Every stream is given, since under pythonw there is none to inherit."""
    on_windows = ["CREATE_NO_WINDOW", *["IDLE_PRIORITY_CLASS"] * background]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *["--background"] * background],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **variables},
        creationflags=sum(getattr(subprocess, name, 0) for name in on_windows),
    )


def _say(event: str, cause: str = "") -> None:
    try:
        sys.stdout.buffer.write(f"{_MARK} {event}:{cause}\n".encode(errors="replace"))
        sys.stdout.buffer.flush()
    except OSError:  # its owner has gone
        os._exit(0)


def _fill_cache() -> None:
    from tandem.games._kernel.cache import before_compiling, cache_root

    def announce() -> None:
        if not cache_root():
            raise TandemError("no cache folder can be written: name one in TANDEM_CACHE_DIR")
        _say("compiling")

    for call in pickle.load(sys.stdin.buffer):
        try:
            with before_compiling(announce):
                call()
        except Exception as error:
            cause = str(error) if isinstance(error, TandemError) else repr(error)
            _say("done", " ".join(cause.split()))
        else:
            _say("done")


if __name__ == "__main__":
    if "--background" in sys.argv and hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
    gc.set_threshold(200_000)  # the compiler makes millions of objects, and keeps most
    _fill_cache()
