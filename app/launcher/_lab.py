"""What the two programs in a lab folder do. `scripts/build_lab.py` packs this file into each.

At its top it imports only the standard library, so that it can report a folder that is incomplete.
"""

import contextlib
import ctypes
import os
import re
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path

CACHE = "cache"
_KEPT_LOGS, _SHOWN_LINES = 20, 12
_INTERRUPTED = 130
# By a pattern and not by parsing, so that a protocol with a slip in it is opened and explained.
_PROTOCOL = re.compile(rb"(?m)^\W*(\[\[ *(groups|conditions) *\]\]|(groups|conditions) *= *\[)")
# Another program's settings, by which this Python would load that program's libraries.
_FOREIGN = ("PYTHON", "QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH")


class StartError(Exception):
    pass


def protocols_in(folder: Path) -> list[Path]:
    """Other TOML files may lie there too, such as a saved player that a protocol names."""
    files = (file for file in sorted(folder.glob("[!.]*")) if file.suffix.lower() == ".toml")
    # Without its zeros, a file that Notepad saved in UTF-16 is recognised too.
    return [
        f for f in files if f.is_file() and _PROTOCOL.search(f.read_bytes().replace(b"\0", b""))
    ]


def command_for(folder: Path, arguments: Sequence[str]) -> list[str]:
    """What follows `tandem`. The arguments are files that were dropped, or a shortcut's command."""
    if arguments and not Path(arguments[0]).is_absolute() and not Path(arguments[0]).is_file():
        return list(arguments)
    files = [Path(argument) for argument in arguments] or protocols_in(folder)
    if len(files) > 1:
        names = ", ".join(file.name for file in files)
        raise StartError(f"Which is to be opened: {names}? Drop that one alone on Start Tandem.")
    if files and files[0].suffix.lower() != ".toml":
        raise StartError(f"{files[0].name} is not a protocol, whose name ends in .toml.")
    return ["study", "run", str(files[0])] if files else []


def environment_for(folder: Path, given: Mapping[str, str]) -> dict[str, str]:
    kept = {name: value for name, value in given.items() if not name.upper().startswith(_FOREIGN)}
    return kept | {"TANDEM_CACHE_DIR": given.get("TANDEM_CACHE_DIR") or str(folder / CACHE)}


def _new_log() -> Path:
    from tandem.games._kernel.folders import is_writable
    from tandem.studies._common import data_folder

    folder = data_folder() / "logs"
    if not is_writable(folder):
        (folder := Path(tempfile.gettempdir(), "tandem-logs")).mkdir(exist_ok=True)
    logs = sorted(folder.glob("*.log"))
    kept = [log for log in logs if log.stat().st_size][1 - _KEPT_LOGS :]
    for old in set(logs) - set(kept):
        with contextlib.suppress(OSError):  # it is in use
            old.unlink()
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}.log"


def _supervise(python: Path, folder: Path, arguments: Sequence[str]) -> None:
    """Tandem gets a console that is never shown, and whatever it starts inherits that one.

    As a process apart, this also sees Tandem die in compiled code.
    """
    command = [str(python), "-P", "-s", "-X", "faulthandler", "-m", "tandem"]
    command += command_for(folder, arguments)
    environment = environment_for(folder, os.environ) | {"PYTHONIOENCODING": "utf-8"}
    with (log := _new_log()).open("wb") as output:
        status = subprocess.call(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    if status not in (0, _INTERRUPTED):
        said = log.read_text("utf-8", "replace").strip()
        _, complained, complaint = f"\n{said}".rpartition("\ntandem: ")
        last = "\n".join(said.splitlines()[-_SHOWN_LINES:])
        cause = complaint if complained else f"Tandem stopped with status {status}.\n\n{last}"
        raise StartError(f"{cause.strip()[:2000]}\n\nThe log is {log}")


def _show(message: str) -> None:
    if sys.platform == "win32":
        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(None, message, "Tandem", error_icon | in_front)
    else:
        print(message, file=sys.stderr)


def window(folder: Path, arguments: Sequence[str]) -> int:
    """Start Tandem.exe"""
    python = Path(sys.executable)
    try:
        _supervise(python.with_name(python.name.replace("pythonw", "python")), folder, arguments)
    except StartError as error:
        _show(str(error))
    except Exception as error:
        cause = traceback.format_exception_only(error)[-1]
        _show(f"Tandem cannot start. Was the whole of {folder} copied?\n\n{cause}")
    else:
        return 0
    return 1


def commands(folder: Path, arguments: Sequence[str]) -> int:
    """tandem.exe"""
    from tandem.app.cli._main import main

    environment = environment_for(folder, os.environ)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    return main()
