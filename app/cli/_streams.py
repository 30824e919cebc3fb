"""Standard output and standard error that may be full, closed, or a pipe that nobody reads."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO


class OutputError(Exception):
    """Not an OSError: click and rich turn some of those into exit status 1."""


class Guard(io.BufferedIOBase):
    """Passes bytes on at once, and remembers why it could not."""

    def __init__(self, stream: TextIO, fatal: bool) -> None:
        self._stream, self._fatal = stream, fatal
        self.failure: OSError | None = None

    def write(self, content: Any) -> int:
        try:
            left = memoryview(content)
            while left:  # an unbuffered stream may take only a part
                left = left[self._stream.buffer.write(left) :]
            self._stream.buffer.flush()
        except OSError as error:
            self.failure = error
            # Python would try again with what is left in the buffer, as it exits.
            with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self.fileno())
            if self._fatal:
                raise OutputError from error
        return len(content)

    @property
    def closed(self) -> bool:
        return self._stream.closed

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()


@contextlib.contextmanager
def guarded_streams() -> Iterator[tuple[Guard, Guard]]:
    """A command stops when its results cannot be written, and goes on when its progress cannot."""
    with _guarded("stdout", fatal=True) as out, _guarded("stderr", fatal=False) as err:
        yield out, err


@contextlib.contextmanager
def _guarded(name: str, fatal: bool) -> Iterator[Guard]:
    unwanted = not fatal or Path(sys.executable).stem == "pythonw"  # which never has the streams
    usual = getattr(sys, name) or _in_place_of_closed(os.O_WRONLY if unwanted else os.O_RDONLY)
    guard = Guard(usual, fatal)
    if isinstance(usual, io.TextIOWrapper):
        usual.flush()
        # A terminal may lack someone's letters.
        text = io.TextIOWrapper(guard, usual.encoding, "backslashreplace", write_through=True)  # type: ignore[type-var]
        setattr(sys, name, text)
    try:
        yield guard
    finally:
        setattr(sys, name, usual)


def _in_place_of_closed(access: int) -> TextIO:
    """It takes the free descriptor, which would otherwise go to the next file that is opened."""
    descriptor = os.open(os.devnull, access)
    os.set_inheritable(descriptor, True)
    return open(descriptor, "w", encoding="utf-8", closefd=False)
