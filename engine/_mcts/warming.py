"""Getting a game's kernels ready without holding up the other threads.

The compiler is mostly Python and would hog the interpreter for seconds, so a child process fills
the cache, and this one only reads it.
"""

import contextlib
import functools
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from tandem.games._core.state import Game, find_game, load

_KERNELS = 6  # for each game; only the progress report depends on it
_ONE_AT_A_TIME = threading.Lock()


class _NotCachedError(Exception):
    pass


def _refuse() -> None:
    raise _NotCachedError


def warm_up(
    game: Game,
    progress: Callable[[float], None] = lambda _part: None,
    stop: Callable[[], bool] = lambda: False,
    *,
    learned: bool = False,
    also: Callable[[Game], object] | None = None,
) -> None:
    """Return when the game can be searched, or on `stop`. `progress` is called only to compile.

    `also` loads further kernels, and must be fit to pickle.
    """
    from tandem.games._kernel.cache import before_compiling, cache_root

    load_all = functools.partial(_load, game, learned, also)
    with _ONE_AT_A_TIME:
        with contextlib.suppress(_NotCachedError), before_compiling(_refuse):
            load_all()
            return
        progress(0.0)
        if cache_root():
            _compile_elsewhere(load_all, progress, stop)
        if not stop():
            load_all()  # if the child failed, this compiles, or raises what went wrong


def _load(game: Game, learned: bool, also: Callable[[Game], object] | None) -> None:
    from tandem.engine._mcts.compiled import (
        batch_kernel,
        inputs_of,
        learned_kernels,
        search_kernels,
    )

    search_kernels(game)
    if game.sheet:
        batch_kernel(game)
    if learned:
        inputs_of(game)
        learned_kernels(game)
    if also:
        also(game)


def ready(name: str | Path | Game, stop: Callable[[], bool] = lambda: False) -> Game:
    """`load`, for a thread that must not hog the interpreter: a rule sheet compiles as it loads.

    After a `stop`, the game is not loaded.
    """
    warm_up(game := find_game(name), stop=stop)
    return game if stop() else load(game)


def _compile_elsewhere(
    load_all: Callable[[], None], progress: Callable[[float], None], stop: Callable[[], bool]
) -> None:
    command = [sys.executable, "-P", "-m", __name__]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:

        def report() -> None:
            assert child.stdin
            with contextlib.suppress(OSError), child.stdin:
                child.stdin.write(pickle.dumps(load_all))
            for begun, _ in enumerate(child.stdout or (), 1):
                progress(min(begun / (_KERNELS + 1), 1.0))

        reporter = threading.Thread(target=report, name="compile-progress")
        reporter.start()
        while reporter.is_alive():
            if stop():
                child.kill()
            reporter.join(0.05)


def _fill_cache(load_all: Callable[[], None]) -> None:
    from tandem.games._kernel.cache import before_compiling

    with before_compiling(lambda: print(flush=True)):
        load_all()


if __name__ == "__main__":
    _fill_cache(pickle.load(sys.stdin.buffer))
