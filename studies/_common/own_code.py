"""Loading a developer's own Python function or class, and saying where it went wrong."""

import contextlib
import hashlib
import importlib.util
import sys
import sysconfig
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tandem.studies._common.errors import CodeError
from tandem.studies._common.unicode import encodable, printable

_LIBRARIES = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")}


def load_function(text: str, folder: str) -> Callable[..., Any]:
    """`text` is like bot.py:choose. The file may import its neighbours."""
    file, _, name = text.rpartition(":")
    if not (file and name.isidentifier()):
        raise CodeError(f"cannot load {text}: write FILE.py:NAME, to name what is in the file")
    path = file_of(text, folder)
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
        raise CodeError(f"cannot load {text}: {': '.join(describe(error))}") from None
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        raise CodeError(f"cannot load {text}: {file} has no function or class named {name!r}")
    return function


def file_of(text: str, folder: str) -> Path:
    return Path(folder, text.rpartition(":")[0])


def fingerprint(files: Sequence[Path]) -> str:
    """Of these, and of the Python files beside them, which they may import.

    It is part of a job's fingerprint, so that an interrupted job does not go on with other code.
    """
    beside = {other for file in files if file.suffix == ".py" for other in file.parent.glob("*.py")}
    contents = hashlib.sha256()
    for file in [*files, *sorted(beside)]:
        with contextlib.suppress(OSError, ValueError), file.open("rb") as stream:
            contents.update(hashlib.file_digest(stream, "sha256").digest())
    return contents.hexdigest()[:16]


def describe(error: BaseException) -> tuple[str, str]:
    """The kind and place of an exception, which tell one cause from another, and its message."""
    theirs = [
        (Path(frame.f_code.co_filename), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith(("tandem.", "__main__"))
    ]
    # The line that called a library says more than the library's own.
    written = [(file, line) for file, line in theirs if _LIBRARIES.isdisjoint(file.parents)]
    where = "".join(f" at {file.name}:{line}" for file, line in (written or theirs)[-1:])
    return one_line(type(error).__name__[:60] + where, limit=400), one_line(error)


def one_line(value: object, form: Callable[[object], str] = str, limit: int = 200) -> str:
    """Anything of a developer's, as text that is safe to store and to show."""
    try:
        text = " ".join(form(value).split())
    except (Exception, SystemExit) as error:
        text = f"<its {form.__name__}() raised {type(error).__name__}>"
    return printable(encodable(text[:limit]))[:limit]
