"""The entry point: it turns failures into one line and an exit status."""

import _thread
import contextlib
import errno
import glob
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence

from tandem.app.cli._streams import OutputError, guarded_streams

_BAD_INPUT, _BUG, _INTERRUPTED = 2, 70, 130
_NO_READER = errno.EPIPE, errno.EINVAL  # as after `| head`; the second on Windows


def main(arguments: Sequence[str] | None = None) -> int:
    with guarded_streams() as (out, err):
        status = _status(arguments)
        if out.failure and out.failure.errno not in _NO_READER:
            cause = "it is closed" if out.failure.errno == errno.EBADF else out.failure.strerror
            _complain(f"cannot write to standard output: {cause}", _BAD_INPUT)
        return max(status, _BAD_INPUT) if out.failure or err.failure else status


def _status(arguments: Sequence[str] | None) -> int:
    try:
        with _sure_interrupts():
            return _run(arguments)
    except KeyboardInterrupt:
        return _complain("interrupted", _INTERRUPTED)
    except OutputError:
        return _BAD_INPUT
    except SystemExit:
        raise
    except BaseException:  # Python's own status would be 1, which means a finding
        traceback.print_exc()
        return _BUG


def _typed() -> list[str]:
    return expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]


def expanded(words: Sequence[str]) -> list[str]:
    """The shells of Windows leave ~ and * to the program.

    click would also take [ ] for a pattern and expand $ and %, which spoils a replay's actions.
    """

    def names(word: str) -> list[str]:
        path = os.path.expanduser(word) if word[:2] in ("~", "~/", "~\\") else word  # noqa: PTH111
        is_pattern = "*" in path or "?" in path
        return sorted(glob.glob(path.replace("[", "[[]")) if is_pattern else ()) or [path]  # noqa: PTH207

    return [name for word in words for name in names(word)]


def _run(arguments: Sequence[str] | None) -> int:
    # Imported here, so that Ctrl-C is already handled while they load.
    import click

    from tandem.app.cli._commands import tandem
    from tandem.app.cli._output import grounding_notice
    from tandem.games import TandemError

    try:
        with grounding_notice():
            words = _typed() if arguments is None else arguments
            return int(tandem.main(words, prog_name="tandem", standalone_mode=False) or 0)
    except click.ClickException as error:
        return _complain(" ".join(error.format_message().split()), _BAD_INPUT)
    except TandemError as error:
        return _complain(str(error), _BAD_INPUT)
    except click.Abort:
        raise KeyboardInterrupt from None


@contextlib.contextmanager
def _sure_interrupts() -> Iterator[None]:
    """Ctrl-C is dropped in a callback of the compiler, and renamed by an extension that loads."""
    pressed, usual_hook = False, sys.unraisablehook

    def press(*_signal: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def press_again() -> None:
        if pressed:  # unless the command has ended meanwhile
            _thread.interrupt_main()

    def dropped(unraisable: "sys.UnraisableHookArgs") -> None:
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            threading.Timer(0.01, press_again).start()
        else:
            usual_hook(unraisable)

    usual_handler = signal.getsignal(signal.SIGINT)
    if usual_handler is signal.default_int_handler:  # a background job is to go on ignoring it
        signal.signal(signal.SIGINT, press)
    sys.unraisablehook = dropped
    try:
        yield
    except Exception:
        if pressed:
            raise KeyboardInterrupt from None
        raise
    finally:
        pressed, sys.unraisablehook = False, usual_hook
        signal.signal(signal.SIGINT, usual_handler)


def _complain(message: str, status: int) -> int:
    from tandem.studies._common import printable

    lines = (printable(" ".join(line.split())) for line in message.split("\n"))
    print("tandem:", "\n".join(filter(None, lines)), file=sys.stderr)
    return status
