"""Loading a developer's own Python function or class, and saying where it went wrong."""

import importlib.util
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tandem.studies._errors import CodeError


def load_function(text: str, folder: str) -> Callable[..., Any]:
    """`text` is like bot.py:choose. The file may import its neighbours."""
    file, _, name = text.rpartition(":")
    path = Path(folder, file)
    if not path.is_file():
        raise CodeError(f"cannot load {text}: there is no file {path}")
    spec = importlib.util.spec_from_file_location(f"_own_{path.stem}", path)
    if not (spec and spec.loader):
        raise CodeError(f"cannot load {text}: its name must end in .py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    try:
        # From the source, since a cached copy can outlive an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    except (Exception, SystemExit) as error:
        raise CodeError(f"cannot load {text}: {': '.join(describe(error))}") from error
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        raise CodeError(f"cannot load {text}: {file} has no function or class named {name!r}")
    return function


def describe(error: BaseException) -> tuple[str, str]:
    """The kind and place of an exception, which tell one cause from another, and its message."""
    frames = list(traceback.walk_tb(error.__traceback__))
    theirs = [
        f
        for f in frames
        if not f[0].f_globals.get("__name__", "").startswith(("tandem.", "__main__"))
    ]
    where = f" at {Path(theirs[-1][0].f_code.co_filename).name}:{theirs[-1][1]}" if theirs else ""
    return type(error).__name__ + where, " ".join(str(error).split())[:200]
