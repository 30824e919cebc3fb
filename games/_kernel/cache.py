"""Compiling a generic function for one game, once, with the result kept on disk.

numba's own cache goes stale unnoticed when a called function in another file changes. So each
function gets a folder for each game, named after a hash of every source file that it can reach.
With one signature to a folder, processes that compile at the same time cannot mix up their files.
"""

import contextlib
import hashlib
import inspect
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any, cast

import numba
from numba.core.registry import cpu_target

from tandem.games._kernel.folders import cache_folder
from tandem.games._kernel.jit import F

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_CONFIG: Any = numba.config
_LOCK = threading.Lock()  # numba reads the cache folder from a global
_ON_COMPILE: ContextVar[Callable[[], object]] = ContextVar("on_compile", default=lambda: None)


@contextlib.contextmanager
def before_compiling(callback: Callable[[], object]) -> Iterator[None]:
    """Call `callback` whenever this thread is about to compile what the cache lacks."""
    token = _ON_COMPILE.set(callback)
    try:
        yield
    finally:
        _ON_COMPILE.reset(token)


def digest(files: Iterable[Path]) -> str:
    """Call this as the files are imported: a later edit must not be credited to running code."""
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in sorted(files))).hexdigest()


_SHARED = digest(Path(__file__).parent.glob("*.py"))


def cache_root() -> Path | None:
    """Where compiled code is kept, or None if nothing can be written there."""
    return cache_folder("kernels")


def specialise(function: F, sources: str, state: Any, *arguments: Any) -> F:
    """Compile `function` for arguments like these. `sources` digests what it reaches elsewhere."""
    signature = tuple(numba.typeof(value) for value in (state, *arguments))
    with _LOCK:
        root = cache_root()
        if root is None:
            _ON_COMPILE.get()()
            return _compile(function, signature, None)
        stem = f"{type(state).__name__}-{function.__name__}"
        recipe = (_SHARED, sources, inspect.getfile(function), _toolchain(function))
        folder = root / f"{stem}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
        if not any(folder.glob("*/*.nbc")):
            _ON_COMPILE.get()()
        try:
            compiled = _compile(function, signature, folder)
        except numba.core.errors.NumbaError:
            raise
        except Exception:
            # A full disk, or files cut short by a power failure, which fail in many ways.
            shutil.rmtree(folder, ignore_errors=True)
            return _compile(function, signature, None)
        _forget_unused(folder, root.glob(f"{stem}-*"))
        return compiled


def _toolchain(function: Callable[..., Any]) -> tuple[Any, ...]:
    """All else that makes numba compile again, so that a folder with files in it means a hit."""
    source = Path(inspect.getfile(function)).stat()
    processor = cpu_target.target_context.codegen().magic_tuple()
    return sys.version, numba.__version__, processor, _CONFIG.BOUNDSCHECK, source.st_mtime


def _compile(function: F, signature: tuple[Any, ...], folder: Path | None) -> F:
    previous, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(folder or "")
    try:
        jit = numba.njit(nogil=True, error_model="numpy", cache=folder is not None)
        dispatcher: Any = jit(function)
    finally:
        _CONFIG.CACHE_DIR = previous
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    return cast("F", dispatcher)


def _forget_unused(current: Path, versions: Iterable[Path]) -> None:
    with contextlib.suppress(OSError):
        os.utime(current)
        for folder in versions:
            if time.time() - folder.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder)
