"""Compiling a generic function for one game, once, with the result kept on disk.

numba's own cache goes stale unnoticed when a called function in another file changes, and runs
damaged machine code as it finds it. So each function gets one file for each game, named after a
hash of every source file that it can reach (see `sources`), and checked against its checksum before
it is loaded. No path is in that name, so the files serve a copy of Tandem in any folder.
"""

import contextlib
import hashlib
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
from numba.core.serialize import dumps

from tandem.games._kernel import generic
from tandem.games._kernel.folders import cache_folder, find_entry, write_entry
from tandem.games._kernel.jit import OPTIONS, F
from tandem.games._kernel.processors import Processor, own_processor, portable_for
from tandem.games._kernel.sources import fingerprint

_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_CONFIG: Any = numba.config
_OPTIONS: Any = OPTIONS | {"nogil": True, "forceinline": False}
_FOLDER, _SUFFIX = "kernels", ".nbc"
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
    """Where newly compiled code is kept, or None if there is nowhere to write."""
    return cache_folder(_FOLDER)


def specialise(function: F, state: Any, *arguments: Any, rules: str = "") -> F:
    """Compile `function` for arguments like these.

    `rules` is a digest of whatever put the game's `Rules` together, which no import leads to.
    """
    signature = tuple(numba.typeof(value) for value in (state, *arguments))
    stem = f"{type(state).__name__}-{function.__name__}"
    sources = fingerprint(_modules(function, state, *arguments))
    types = type(state).__module__, str(signature)
    recipe = sources, rules, function.__module__, function.__qualname__, types, _toolchain()
    dispatcher: Any = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _CheckedCache(stem, recipe)
    dispatcher.compile(signature)
    dispatcher.disable_compile()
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
    """All else that the compiled code depends on, but for the processor."""
    return sys.version, numba.__version__, np.__version__, _CONFIG.BOUNDSCHECK


class _CheckedCache(NullCache):
    """What a dispatcher asks before it compiles, and tells afterwards, under numba's own lock."""

    def __init__(self, stem: str, recipe: tuple[Any, ...]) -> None:
        self._stem, self._recipe = stem, recipe

    def _key(self, processor: Processor) -> str:
        described = repr((self._recipe, processor)).encode()
        return f"{self._stem}-{hashlib.sha256(described).hexdigest()[:16]}"

    def load_overload(self, sig: tuple[Any, ...], target_context: Any) -> Any:
        own = own_processor()
        for processor in filter(None, (own, portable_for(own))):
            if content := find_entry(_FOLDER, self._key(processor), _SUFFIX):
                target_context.refresh()
                compiled = CompileResult._rebuild(target_context, *pickle.loads(content))
                if compiled.signature.args == sig:
                    return compiled
        _ON_COMPILE.get()()
        return None

    def save_overload(self, sig: tuple[Any, ...], cres: Any) -> None:
        # Dynamic globals are addresses in this process, which would mean nothing in another.
        if not (cres.lifted or cres.library.has_dynamic_globals) and (root := cache_root()):
            write_entry(root, self._key(own_processor()), _SUFFIX, dumps(cres._reduce()))
            # Only now, so that a prepared folder stays whole however long it lies unused.
            _forget_unused([*root.glob(f"{self._stem}-*"), *root.glob(".*.tmp")])


def _forget_unused(paths: Iterable[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _KEEP_UNUSED_SECONDS:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)
