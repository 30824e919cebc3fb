"""Loading a developer's own Python function or class, and saying where it went wrong."""

import importlib.util
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tandem.studies._errors import CodeError

_LIBRARIES = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")}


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
    theirs = [
        (Path(frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("tandem.", "__main__"))
    ]
    # The line that called a library says more than the library's own.
    written = [(file, line) for file, line in theirs if _LIBRARIES.isdisjoint(file.parents)]
    where = "".join(f" at {file.name}:{line}" for file, line in (written or theirs)[-1:])
    return type(error).__name__ + where, " ".join(str(error).split())[:200]
