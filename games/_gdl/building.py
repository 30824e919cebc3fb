"""Building a sheet's propnet in a process of its own, which can be held to limits and stopped.

The limits are on work and never on the time of day, so a busy machine only takes longer. The sheet
comes on standard input. Lines of JSON leave: the progress, and then the propnet or a refusal.
"""

import contextlib
import gc
import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from tandem.games._errors import SheetError
from tandem.games._gdl import limits
from tandem.games._gdl.look import look_of
from tandem.games._gdl.source import RuleSheet

_PULSE = 0.1  # seconds between two reports
_WATCHER: ContextVar[Callable[[int], object]] = ContextVar("watcher", default=lambda _rules: None)
_SPEAKING = threading.Lock()


@contextlib.contextmanager
def while_grounding(watcher: Callable[[int], object]) -> Iterator[None]:
    """In this thread, `watcher` is often told the count of ground rules. It may raise to cancel."""
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


def built_elsewhere(sheet: RuleSheet) -> dict[str, Any]:
    factor, pipe, last = look_of(sheet.text).limit, subprocess.PIPE, ""
    command = [sys.executable, "-P", "-m", __name__, str(factor), str(factor * limits.SECONDS)]
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, creationflags=no_console
    ) as child:
        assert child.stdin
        assert child.stdout
        try:
            with contextlib.suppress(OSError), child.stdin:
                child.stdin.write(sheet.text.encode())
            for line in child.stdout:
                if not (line.startswith(b'{"') and line.rstrip().endswith(b"}")):
                    last = line.decode(errors="replace").strip() or last
                elif "cause" in (answer := dict(json.loads(line))):
                    raise SheetError(answer["cause"], answer["line"], sheet.origin)
                elif "propnet" in answer:
                    return answer
                else:
                    _WATCHER.get()(answer["rules"])
            spent = child.wait() < 0 or re.search("MemoryError|bad_alloc|memory", last)
        finally:
            child.kill()
    large = limits.too_large(f"grounding it takes over {factor * limits.BYTES >> 30} GB")
    raise SheetError(large if spent else f"clingo failed: {last:.200}", origin=sheet.origin)


def _say(answer: dict[str, Any], last: bool = True) -> None:
    """It leaves at once, since clingo would take a while to unwind."""
    line = json.dumps(answer)
    with _SPEAKING:
        try:
            print(line, flush=True)
        except OSError:  # its owner has gone
            last = True
        if last:
            os._exit(0)


def _refuse(cause: str, line: int | None = None) -> None:
    _say({"cause": cause, "line": line})


def _main(factor: int, seconds: float) -> None:
    from tandem.games._gdl.grounding import Grounder, ground_program
    from tandem.games._gdl.logic import roles_of
    from tandem.games._gdl.propnet import build
    from tandem.games._gdl.syntax import read_rules

    def watch() -> None:
        while time.process_time() < seconds:
            time.sleep(_PULSE)
            _say({"rules": grounder.rules}, last=False)
        _refuse(limits.too_large(f"grounding it takes over {seconds:g} seconds of a processor"))

    text, grounder = sys.stdin.buffer.read().decode(), Grounder(_refuse, factor)
    threading.Thread(target=watch, daemon=True).start()
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError, ValueError):  # not every system allows this
            resource.setrlimit(resource.RLIMIT_AS, (factor * limits.BYTES,) * 2)
    gc.disable()  # it would walk a million rules again and again
    try:
        rules = read_rules(text)
        _say(build(ground_program(rules, roles_of(rules), grounder), factor))
    except SheetError as error:
        _refuse(error.cause, error.line)


if __name__ == "__main__":
    _main(int(sys.argv[1]), float(sys.argv[2]))
