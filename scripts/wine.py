"""A Windows computer for try_windows.py, made of Wine and a screen that nobody sees.

What Wine 8 lacks is added to its own system folder, and never to the folder that a lab gets.
"""

import contextlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from build_lab import COMMANDS, from_conda_forge, run

PROGRAMS = ("wine", "wineserver", "Xvfb", "xdotool", "import", "as", "ld", "objcopy", "objdump")
PACKAGES = "wine wine64 xvfb xdotool imagemagick binutils fonts-dejavu-core"
# Python would ask WMI for the system's name, and the debugger would hold up a crash for ever.
_OVERRIDES = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,_wmi.pyd=;ucrtbase,mscms=n,b"
_COLOURS = (
    "GetColorProfileFromHandle",
    "CloseColorProfile",
    "WcsCreateIccProfile",
    "OpenColorProfileW",
)
_RETURN_0 = ".globl nothing\nnothing: xor %eax, %eax\nret\n"
_PATIENCE = 1200  # seconds; it only bounds a hang
# Root could write to a read-only folder, unless it gives up that power.
_HUMBLY = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


class TrialError(Exception):
    pass


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise TrialError(otherwise)


class Wine:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.drive = folder / "prefix/drive_c"
        self.drive.parent.mkdir(exist_ok=True)
        own = ("TANDEM_", "QT_", "PYTHON", "NUMBA_", "VIRTUAL_ENV", "WAYLAND_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(own)} | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDLLOVERRIDES": _OVERRIDES,
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",
        }

    def name(self, path: Path) -> str:
        """As Windows programs know it."""
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def start(
        self, *words: object, cwd: Path, code_page: str = "cp1252", **variables: str
    ) -> subprocess.Popen[str]:
        """Through a pipe, since Python under Wine cannot write to a file of Linux."""
        return subprocess.Popen(
            ["wine", *map(str, words)],
            cwd=cwd,
            env=self.environment | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding=code_page,
            errors="replace",
        )

    def beside(self, *words: object) -> str:
        """A program of Linux, on the same screen."""
        command = [*map(str, words)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=_PATIENCE)

    def photograph(self, file: Path) -> None:
        self.beside("import", "-window", "root", file)

    def is_running(self, argument: str) -> bool:
        """Whether a program has that among its arguments."""
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            with contextlib.suppress(OSError):
                if argument.encode() in file.read_bytes().split(b"\0"):
                    return True
        return False

    @contextlib.contextmanager
    def switched_on(self, site: Path) -> Iterator[None]:
        """`site` has the packages whose needs are to be met."""
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
            assert screen.stdout
            self.environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            try:
                # Wine's services would otherwise hold the pipe of the program that starts them.
                self._quietly(*_HUMBLY, "wineserver", "--persistent")
                self._quietly("wine", "wineboot", "--init")
                self._quietly("wine", "winecfg", "-v", "win10")
                if not (self.drive / "windows/system32/icuuc.dll").exists():
                    self._add_libraries(site)
                yield
            finally:
                self._quietly("wineserver", "--kill")
                screen.terminate()

    def _quietly(self, *command: str) -> None:
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdout=nowhere, stderr=nowhere)

    def _add_libraries(self, site: Path) -> None:
        random = {"ProcessPrng": "advapi32.SystemFunction036"}
        self._add_library("bcryptprimitives", random)  # for pydantic
        self._add_library("mscms", dict.fromkeys(_COLOURS, "nothing"))  # for Qt, as is ICU
        icu = from_conda_forge(self._folder / "icu", "win-64", "icu") / "Library/bin"
        version = next(icu.glob("icuuc[0-9]*.dll")).stem.removeprefix("icuuc")
        for part in ("uc", "dt"):
            shutil.copy(icu / f"icu{part}{version}.dll", self.drive / "windows/system32")
        imports = self.beside("objdump", "-p", site / "PySide6/Qt6Core.dll")
        names = set(re.findall(r"\b(?:ucnv|UCNV)_\w+", imports))
        self._add_library("icuuc", {name: f"icuuc{version}.{name}_{version}" for name in names})

    def _add_library(self, name: str, exports: Mapping[str, str]) -> None:
        source, code, table = (self._folder / f"{name}.{kind}" for kind in ("s", "o", "def"))
        source.write_text(_RETURN_0)
        table.write_text("EXPORTS\n" + "".join(f"{k} = {v}\n" for k, v in exports.items()))
        run("as", "-o", code, source)
        run("objcopy", "-O", "pe-x86-64", "--remove-section", ".note*", code)
        library = self.drive / f"windows/system32/{name}.dll"
        library.unlink(missing_ok=True)
        run("ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, code, table)


@dataclass(frozen=True)
class Lab:
    """Somebody at that computer."""

    wine: Wine
    folder: Path  # Tandem's
    desk: Path  # where commands are given

    @property
    def data(self) -> Path:
        (local,) = self.wine.drive.glob("users/*/AppData/Local")
        return local / "tandem"

    def logs(self) -> str:
        return "".join(log.read_text("utf-8") for log in self.data.glob("logs/*"))

    def tandem(self, *words: object, status: int = 0) -> str:
        program = self.wine.start(self.folder / COMMANDS, *words, cwd=self.desk)
        said = program.communicate(timeout=_PATIENCE)[0]
        expect(program.returncode == status, f"{words} gave {program.returncode}:\n{said}")
        return said

    def typed(self, lines: str) -> str:
        """At the prompt that Commands opens."""
        script = self.wine.name(self.folder / "Commands.cmd")
        prompt = self.wine.start("cmd", "/c", "call", script, cwd=self.desk, code_page="cp437")
        return prompt.communicate(f"{lines}\n\nexit\n", _PATIENCE)[0]
