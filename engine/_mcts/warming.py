"""Getting a game's kernels ready without holding up the other threads.

A child process fills the cache, and this one only reads it.
"""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from tandem.engine._mcts.compiling import Load, compile_elsewhere
from tandem.games._core.state import Game, find_game, load

_SEARCH_KERNELS, _LEARNED_KERNELS = 6, 4
_LOCKS: dict[tuple[Game, str], threading.Lock] = {}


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

    `also` loads further kernels, and must be fit to pickle. Nothing waits for another game, and
    what is in the cache waits for no compiler.
    """
    from tandem.games._kernel.cache import cache_root

    wanted = loading(game, learned, also)
    if _from_cache(game, wanted):
        return
    progress(0.0)
    with _turn_to_compile(game, stop) as waited:
        if stop() or (waited and _from_cache(game, wanted)):
            return
        if cache_root():
            compile_elsewhere([wanted], progress, stop)
        if not (stop() or _from_cache(game, wanted)):
            wanted.call()  # the child failed, so this compiles, or raises what went wrong


def ready(name: str | Path | Game, stop: Callable[[], bool] = lambda: False) -> Game:
    """`load`, for a thread that must not hog the interpreter: a rule sheet compiles as it loads.

    After a `stop`, the game is not loaded.
    """
    warm_up(game := find_game(name), stop=stop)
    return game if stop() else load(game)


def loading(game: Game, learned: bool, also: Callable[[Game], object] | None) -> Load:
    kernels = _SEARCH_KERNELS + _LEARNED_KERNELS * learned + (also is not None)
    return Load(functools.partial(_load, game, learned, also), kernels)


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


def _from_cache(game: Game, wanted: Load) -> bool:
    from tandem.games._kernel.cache import before_compiling

    with (
        _LOCKS.setdefault((game, "reading"), threading.Lock()),
        contextlib.suppress(_NotCachedError),
        before_compiling(_refuse),
    ):
        wanted.call()
        return True
    return False


@contextlib.contextmanager
def _turn_to_compile(game: Game, stop: Callable[[], bool]) -> Iterator[bool]:
    """Whether another thread went first. After `stop` it is nobody's turn."""
    lock, waited = _LOCKS.setdefault((game, "compiling"), threading.Lock()), False
    while not lock.acquire(timeout=0.05):
        waited = True
        if stop():
            yield waited
            return
    try:
        yield waited
    finally:
        lock.release()
