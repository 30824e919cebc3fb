"""Build a folder that runs Tandem on any 64-bit Windows computer, with a Python of its own.

On Windows the folder gets a copy of the Python that runs this script. Elsewhere it gets
conda-forge's, by way of micromamba, mamba or conda. docs/windows.md says how to use it.
"""

import argparse
import importlib.metadata
import io
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("app", "engine", "games", "resources", "studies", "pyproject.toml", "README.md")
VERSION = "3.13"  # the first whose clocks are finer than 16 ms on Windows
LAUNCHERS = "distlib==0.4.5"  # has the programs that pip puts in front of a script
WINDOW, COMMANDS, PYTHON = "Start Tandem.exe", "tandem.exe", "python"
SITE = f"{PYTHON}/Lib/site-packages"

WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "extra": "",
}
UNUSED = shutil.ignore_patterns(
    *("*.pdb", "__pycache__", "site-packages", "test", "idlelib", "ensurepip", "turtledemo"),
    *("tkinter", "_tkinter.pyd", "tcl*.dll", "tk*.dll", "_test*.pyd"),
)
# Tandem draws with widgets. These names are so long that Explorer could not copy a deep folder.
UNUSED_PACKAGES = ("PySide6/qml", "bin")
# Whoever is logged in may have packages of their own, which would take the place of the folder's.
OWN_PACKAGES_ONLY = (
    "import site, sys; sys.path[:] = [p for p in sys.path if not site.USER_SITE"
    " or not p.lower().startswith(site.USER_SITE.lower())]\n"
)
MAIN = """\
import pathlib, sys
import lab

sys.exit(lab.{}(pathlib.Path(sys.argv[0]).absolute().parent, sys.argv[1:]))
"""
TEXTS = {
    "Commands.cmd": """\
@echo off
set "PATH=%~dp0;%PATH%"
echo Type "tandem --help" for the commands.
cmd /k
""",
    "Prepare.cmd": """\
@echo off
"%~dp0tandem.exe" prepare --portable %*
if not errorlevel 2 goto done
if errorlevel 3 goto done
echo Trying again, for this computer's own processor.
"%~dp0tandem.exe" prepare %*
:done
pause
""",
    "Read me.txt": """\
Tandem

Copy this whole folder to the computer. Nothing is installed.

Start Tandem   opens the window. If a protocol (a .toml file) lies beside it, or is dropped on it,
               it opens that study.
Prepare        compiles the games, so that nobody waits for that, and checks this computer. A
               protocol can be dropped on it. Copies made afterwards are prepared for most PCs.
Commands       opens a prompt for the "tandem" commands.

The data is not kept in this folder, but in %LOCALAPPDATA%\\tandem. So are the logs.
""",
}


class BuildError(Exception):
    pass


@dataclass(frozen=True)
class Pythons:
    windows: Path  # the folder of the one that is copied
    local: Path  # a program of the same version that runs here, for pip and for bytecode


def run(*command: object) -> None:
    words = [*map(str, command)]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"this failed: {' '.join(words)}\n{done.stdout}{done.stderr}".strip())


def from_conda_forge(folder: Path, platform: str | None, *packages: str) -> Path:
    """`platform` is such as "win-64", or None for this computer's."""
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not conda:
        raise BuildError("Python for Windows is fetched by micromamba, mamba or conda: install one")
    options = ["--override-channels", "--channel", "conda-forge"]
    options += ["--platform", platform] if platform else []
    run(conda, "create", "--yes", "--prefix", folder, *options, *packages)
    return folder


def find_pythons(scratch: Path) -> Pythons:
    if os.name == "nt":
        if sysconfig.get_platform() != "win-amd64" or "WindowsApps" in sys.base_prefix:
            raise BuildError("run this with the 64-bit Python of python.org or conda-forge")
        return Pythons(Path(sys.base_prefix), Path(sys.executable))
    windows = from_conda_forge(scratch / "windows", "win-64", f"python={VERSION}")
    local = from_conda_forge(scratch / "local", None, f"python={VERSION}", "pip")
    return Pythons(windows, local / "bin/python")


def copy_python(source: Path, target: Path) -> None:
    """In the layout of python.org, which needs no activation."""
    for name in ("Lib", "DLLs"):
        shutil.copytree(source / name, target / name, ignore=UNUSED)
    for pattern in ("python.exe", "pythonw.exe", "*.dll", "LICENSE*.txt"):
        for file in source.glob(pattern):
            shutil.copy(file, target)
    libraries = [file.name for file in source.glob("Library/bin/*.dll")]  # conda's
    for name in set(libraries) - UNUSED(source, libraries):
        if not (target / name).exists():
            shutil.copy(source / "Library/bin" / name, target / "DLLs")


def build_wheel(python: Path, scratch: Path) -> Path:
    """From a copy, since setuptools would pack what an earlier build left in the checkout."""
    (source := scratch / "source").mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", scratch, source)
    return next(scratch.glob("*.whl"))


def install(python: Path, site: Path, *requirements: object) -> None:
    options = ["--platform", "win_amd64", "--only-binary", ":all:", "--no-compile"]
    options += ["--constraint", str(ROOT / "scripts/pins.txt")]
    run(python, "-m", "pip", "install", "--target", site, *options, *requirements)


def missing_on_windows(site: Path) -> list[str]:
    """pip reads a requirement's conditions for the system that it runs on."""
    sys.path.append(str(site))  # for `packaging`, which matplotlib brings
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    sys.path.pop()
    installed = list(importlib.metadata.distributions(path=[str(site)]))
    names = {canonicalize_name(one.name) for one in installed}
    system = WINDOWS | {"python_version": VERSION, "python_full_version": f"{VERSION}.0"}
    return [
        f"{needed.name}{needed.specifier}"
        for one in installed
        for needed in map(Requirement, one.requires or ())
        if needed.marker and needed.marker.evaluate(system)
        if canonicalize_name(needed.name) not in names
    ]


def install_all(python: Path, site: Path, *requirements: object) -> None:
    install(python, site, *requirements)
    if os.name != "nt" and (missing := missing_on_windows(site)):
        install(python, site, *missing)


def launcher(stub: bytes, python: str, function: str) -> bytes:
    """The stub runs the Python that the line after it names, on the archive that follows."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("__main__.py", MAIN.format(function))
        packed.writestr("lab.py", (ROOT / "app/launcher/_lab.py").read_bytes())
    return stub + f"#!<launcher_dir>\\{PYTHON}\\{python} -I\r\n".encode() + archive.getvalue()


def assemble(folder: Path, pythons: Pythons, scratch: Path, extras: Sequence[str]) -> None:
    print("Installing Python and the packages", flush=True)
    copy_python(pythons.windows, folder / PYTHON)
    site = folder / SITE
    install_all(pythons.local, site, build_wheel(pythons.local, scratch), *extras)
    for name in UNUSED_PACKAGES:
        shutil.rmtree(site / name, ignore_errors=True)
    for file in site.glob("*.dist-info/direct_url.json"):  # it names a folder on this computer
        file.unlink()
    (site / "own-packages-only.pth").write_text(OWN_PACKAGES_ONLY, "ascii")
    # numba needs the C++ runtime, which neither Windows nor python.org's Python has.
    for file in site.glob("shiboken6/msvcp140*.dll"):
        if not (folder / PYTHON / file.name).exists():
            shutil.copy(file, folder / PYTHON)

    print("Writing bytecode", flush=True)
    # Checked by hash, since copying changes a file's time. Some files are templates, and fail.
    options = ["-qq", "-j0", "--invalidation-mode", "checked-hash", "-s", str(folder)]
    options += ["-x", r"[\\/]tests[\\/]", str(folder / PYTHON / "Lib")]
    subprocess.run([pythons.local, "-m", "compileall", *options], capture_output=True)

    install(pythons.local, scratch / "launchers", LAUNCHERS)
    for name, stub, python, function in (
        (WINDOW, "w64.exe", "pythonw.exe", "window"),
        (COMMANDS, "t64.exe", "python.exe", "commands"),
    ):
        program = (scratch / "launchers/distlib" / stub).read_bytes()
        (folder / name).write_bytes(launcher(program, python, function))
    for name, text in TEXTS.items():
        (folder / name).write_text(text, "ascii", newline="\r\n")


def build(folder: Path, scratch: Path, extras: Sequence[str] = ()) -> Pythons:
    """The folder takes its name only when it is whole."""
    if os.path.lexists(folder):
        raise BuildError(f"{folder} exists already: remove it, or name another folder")
    draft = folder.with_name(f"{folder.name}.{os.urandom(4).hex()}.unfinished")
    try:
        draft.mkdir(parents=True)
        print("Finding Python", flush=True)
        assemble(draft, pythons := find_pythons(scratch), scratch, extras)
        draft.rename(folder)
    except OSError as error:
        raise BuildError(f"cannot build {folder}: {error}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return pythons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist/Tandem")
    parser.add_argument(
        "--with",
        dest="extras",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="also install this package or wheel, such as one with a game or an adviser",
    )
    arguments = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("build_lab: Tandem needs Python 3.11 or newer")
    folder = arguments.folder.absolute()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            build(folder, Path(scratch), arguments.extras)
    except BuildError as error:
        sys.exit(f"build_lab: {error}")
    print(f"Built {folder}. Copy it to a lab computer, and run Prepare there once.")


if __name__ == "__main__":
    main()
