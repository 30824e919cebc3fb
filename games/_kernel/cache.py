"""Compiling a generic function for one game, once, with the result kept on disk.

numba's own cache goes stale unnoticed when a called function in another file changes, and runs
damaged machine code as it finds it. So each function gets one file for each game, named after a
hash of every source file that it can reach, and checked against its checksum before it is loaded.
"""

import contextlib
import hashlib
import inspect
import pickle
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any, cast

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from tandem.games._kernel.folders import cache_folder, read_entry, write_entry
from tandem.games._kernel.jit import F

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_CONFIG: Any = numba.config
_SUFFIX = ".nbc"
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
    stem = f"{type(state).__name__}-{function.__name__}"
    types = type(state).__module__, str(signature)
    recipe = (_SHARED, sources, inspect.getfile(function), types, _toolchain(function))
    key = f"{stem}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy")(function)
    dispatcher._cache = _CheckedCache(root := cache_root(), key)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    if root:
        _forget_unused([*root.glob(f"{stem}-*"), *root.glob(".*.tmp")])
    return cast("F", dispatcher)


def _toolchain(function: Callable[..., Any]) -> tuple[Any, ...]:
    """All else that the compiled code depends on."""
    source = Path(inspect.getfile(function)).stat()
    processor = cpu_target.target_context.codegen().magic_tuple()
    return sys.version, numba.__version__, processor, _CONFIG.BOUNDSCHECK, source.st_mtime


class _CheckedCache(NullCache):
    """What a dispatcher asks before it compiles, and tells afterwards, under numba's own lock."""

    def __init__(self, root: Path | None, key: str) -> None:
        self._root, self._key = root, key

    def load_overload(self, sig: tuple[Any, ...], target_context: Any) -> Any:
        if self._root and (content := read_entry(self._root, self._key, _SUFFIX)):
            target_context.refresh()
            compiled = CompileResult._rebuild(target_context, *pickle.loads(content))
            if compiled.signature.args == sig:
                return compiled
        _ON_COMPILE.get()()
        return None

    def save_overload(self, sig: tuple[Any, ...], cres: Any) -> None:
        # Dynamic globals are addresses in this process, which would mean nothing in another.
        if self._root and not (cres.lifted or cres.library.has_dynamic_globals):
            write_entry(self._root, self._key, _SUFFIX, dumps(cres._reduce()))


def _forget_unused(paths: Iterable[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)
