"""Install Tandem away from the checkout, and use it there.

By default a wheel is built from the committed files and put in a read-only folder, beside this
environment's packages, with those for development hidden. With --full, the wheel and then the git
repository each go into a fresh environment of their own, and every batch command is run.
"""

import argparse
import os
import shlex
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("app", "engine", "games", "resources", "studies")
# Root could write to a read-only folder, unless it gives up that power.
HUMBLY = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()

SHORT = (
    "games cephalopod",
    "arena tictactoe level3 random --games 4 --workers 1",
    "craft pumpkin_pie --workers 1 --report pie.html",
    "tables startrek",
    "study new mine.toml",
    "study check mine.toml",
)
REST = (
    "balance tictactoe --simulations 100 --games 4",
    "bench tictactoe --simulations 1000",
    "hunt tictactoe --seat first --games 1000",
    "tune startrek --generations 2 --games 5 --runs 1",
    "evolve reversi --generations 2 --individuals 4 --runs 1",
    "train tictactoe --minutes 0.01 --games 2",
    "analyse connect4 --profile learned --simulations 100",
    "judge reversi heuristic random --games 100",
    "analyse hexapawn.kif --simulations 100",
    "analyse dots-and-boxes --simulations 100",
    "study simulate mine.toml --participants 2 --db mine.db",
    "study baseline --db mine.db --matches 2",
    "study regrade --db mine.db --simulations 250001",
    "study power mine.toml --participants 2 --assume H=30 --assume H+M=60 --baseline 2",
    "study report --db mine.db --out mine.html --include simulated",
    "study export --db mine.db --out tables --include simulated",
)
HIDING = """
import sys
sys.modules.update(dict.fromkeys(("pytest", "hypothesis", "distributed", "mypy", "ruff")))
"""
MATCH = """
import sys
from PySide6.QtCore import QTimer
from tandem.app.qt._main import application as _application
from tandem.studies._play.service import MatchService
from tandem.studies._match.setup import free_play

assert _application.__file__.startswith(sys.argv[1]), _application.__file__
results = []

def begin(window):
    def act():
        screen = window.match_screen
        if screen.snapshot.ending or screen.snapshot.failure:
            results.append(screen.snapshot.failure or screen.snapshot.ending.result)
            window.close()
        elif screen.snapshot.persons_turn:
            screen.match.play(screen.snapshot, screen.snapshot.position.state.legal_moves()[0])

    window.begin(free_play("tictactoe", adviser="classic:simulations=300"))
    QTimer(window, interval=100, timeout=act).start()

_application.run(MatchService(), begin)
assert results[0] in ("first", "second", "draw"), results
"""


def run(*command: object, **options: Any) -> None:
    done = subprocess.run(
        [*map(str, command)], capture_output=True, text=True, timeout=900, **options
    )
    if done.returncode:
        sys.exit(
            f"{shlex.join(map(str, command))} gave {done.returncode}:\n{done.stdout}{done.stderr}"
        )


def pip(python: object, *arguments: object) -> None:
    run(python, "-m", "pip", "--disable-pip-version-check", *arguments)


def build_wheel(scratch: Path) -> Path:
    run("git", "clone", ROOT, source := scratch / "source")
    tracked = {f.relative_to(source).as_posix() for d in FOLDERS for f in (source / d).rglob("*.*")}
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", scratch, source)
    (wheel,) = scratch.glob("*.whl")
    packed = {name.removeprefix("tandem/") for name in zipfile.ZipFile(wheel).namelist()}
    if missing := tracked - packed:
        sys.exit(f"The wheel lacks {', '.join(sorted(missing))}")
    return wheel


def make_read_only(folder: Path) -> None:
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~0o222)


def use(python: Path, installed: Path, lines: tuple[str, ...], **extra: str) -> None:
    """As a user with a home of their own, in another folder."""
    home = Path(tempfile.mkdtemp(dir=installed.parent))
    (home / "hexapawn.kif").write_bytes((ROOT / "docs/examples/hexapawn.kif").read_bytes())
    environment = {"PATH": os.defpath, "HOME": str(home), "QT_QPA_PLATFORM": "offscreen", **extra}
    options = {"cwd": home, "env": environment}
    run(*HUMBLY, python, "-c", MATCH, installed, **options)
    print("  played a match in the window", flush=True)
    for line in lines:
        run(*HUMBLY, installed / "bin/tandem", *line.split(), **options)
        print(f"  tandem {line}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="takes several minutes")
    full = parser.parse_args().full
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        wheel = build_wheel(scratch)
        if not full:
            print("A wheel, in a read-only folder:")
            pip(sys.executable, "install", "--no-deps", "--target", site := scratch / "site", wheel)
            (site / "sitecustomize.py").write_text(HIDING)
            make_read_only(site)
            use(Path(sys.executable), site, SHORT, PYTHONPATH=str(site))
            return
        for label, what in (("wheel", wheel), ("git", f"git+{(scratch / 'source').as_uri()}")):
            print(
                f"From {label}, in a fresh environment{' that is read-only' * (label == 'wheel')}:"
            )
            run(sys.executable, "-m", "venv", environment := scratch / label)
            pip(python := environment / "bin/python", "install", what)
            if label == "wheel":
                make_read_only(environment)
            use(python, environment, SHORT + REST)


if __name__ == "__main__":
    main()
