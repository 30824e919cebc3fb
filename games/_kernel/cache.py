"""Compiling a generic function for one game, once, with the result kept on disk.

numba's own cache goes stale unnoticed when a called function in another file changes, and runs
damaged machine code as it finds it. So each function gets one file for each game, named after a
hash of every source file that it can reach (see `sources`), and checked against its checksum before
it is loaded.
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
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from tandem.games._kernel import generic
from tandem.games._kernel.folders import cache_folder, read_entry, write_entry
from tandem.games._kernel.jit import F
from tandem.games._kernel.sources import fingerprint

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
    """For results that depend on these files. Call it as they are imported, before any edit."""
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in sorted(files))).hexdigest()


def cache_root() -> Path | None:
    """Where compiled code is kept, or None if nothing can be written there."""
    return cache_folder("kernels")


def specialise(function: F, state: Any, *arguments: Any, rules: str = "") -> F:
    """Compile `function` for arguments like these.

    `rules` is a digest of whatever put the game's `Rules` together, which no import leads to.
    """
    signature = tuple(numba.typeof(value) for value in (state, *arguments))
    stem = f"{type(state).__name__}-{function.__name__}"
    sources = fingerprint(_modules(function, state, *arguments))
    types = type(state).__module__, str(signature)
    recipe = (sources, rules, inspect.getfile(function), function.__qualname__, types, _toolchain())
    key = f"{stem}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy")(function)
    dispatcher._cache = _CheckedCache(root := cache_root(), key)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
    if root:
        _forget_unused([*root.glob(f"{stem}-*"), *root.glob(".*.tmp")])
    return cast("F", dispatcher)


def _modules(function: Callable[..., Any], state: Any, *arguments: Any) -> set[str]:
    """Where the function, the game's kernels, the arguments' classes and the options are set."""
    parts = function, *generic.kernels_of(type(state)), *_named_tuples((state, *arguments))
    return {__name__, *(part.__module__ for part in parts)}


def _named_tuples(value: Any) -> Iterator[type]:
    """A signature gives the types of their fields, but not which name is in which place."""
    if hasattr(type(value), "_fields"):
        yield type(value)
    if isinstance(value, tuple):
        for item in value:
            yield from _named_tuples(item)


def _toolchain() -> tuple[Any, ...]:
    """All else that the compiled code depends on."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    return sys.version, numba.__version__, np.__version__, processor, _CONFIG.BOUNDSCHECK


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
