"""Build the lab folder, and use it under Wine as a lab would.

A participant goes through `quick` in the window, the data is merged and exported, and bots and
games are hunted. docs/windows.md says what this needs, and what it cannot show.
"""

import argparse
import csv
import json
import shutil
import stat
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import build_lab
import windows_hunts
from build_lab import PYTHON, ROOT, SITE, WINDOW
from wine import PACKAGES, PROGRAMS, Lab, TrialError, Wine, expect

TEST_TOOLS = "distributed gymnasium hypothesis open-spiel pettingzoo pytest pytest-qt pytest-xdist"
PAGES = [
    *("study", "dialog", "consent", "instructions", "questionnaire", "rules", "check", "briefing"),
    *("match", "briefing", "match", "questionnaire", "rest", "briefing", "match", "questionnaire"),
    *("thanks", "pin", "finished"),
]
PATIENCE = 300  # seconds; it only bounds a hang


def prepare(lab: Lab) -> None:
    """On one computer, from which the folder is then copied."""
    lab.tandem("study", "new", lab.wine.name(lab.folder / "quick.toml"))
    said = lab.typed(f'"{lab.wine.name(lab.folder)}\\Prepare.cmd" connect4')
    expect("Prepared: Connect Four" in said, said)
    expect(any((lab.folder / "cache").rglob("*.*")), "the folder's cache is empty")


def sit(lab: Lab, pictures: Path) -> None:
    pin = tomllib.loads((lab.folder / "quick.toml").read_text("utf-8"))["lab"]["pin"]
    file = lab.desk / "gesture.json"
    shutil.copy(ROOT / "scripts/windows_eyes.py", lab.folder / SITE)
    opening = f"__import__('windows_eyes').open_eyes({lab.wine.name(file)!a}, {pin!a})"
    (hook := lab.folder / SITE / "eyes.pth").write_text(
        f"import sys; 'run' in sys.orig_argv and {opening}\n"
    )
    met: list[str] = []
    window = lab.wine.start(lab.folder / WINDOW, cwd=lab.folder)
    gestures, give_up = 0, time.monotonic() + PATIENCE
    while window.poll() is None:
        if time.monotonic() > give_up:
            lab.wine.photograph(pictures / "stuck.png")
            raise TrialError(f"the participant got no further than {met[-1:]}")
        if file.exists():
            page, gesture = json.loads(file.read_text())
            if [page] != met[-1:]:
                met.append(page)
                gestures, give_up = 0, time.monotonic() + PATIENCE
            if (gestures := gestures + 1) in (1, 3):
                lab.wine.photograph(pictures / f"{len(met):02}-{page}.png")
            lab.wine.beside("xdotool", *gesture)
            file.unlink()
        time.sleep(0.05)
    hook.unlink()
    expect(met == PAGES and window.returncode == 0, f"status {window.returncode} after {met}")
    expect(not lab.logs(), lab.logs())


def gather(lab: Lab) -> None:
    study = lab.wine.name(lab.folder / "quick.toml")
    lab.tandem("study", "simulate", study, "--participants", 2, "--workers", 2, "--db", "other.db")
    lab.tandem("study", "merge", lab.wine.name(lab.data / "studies/quick.db"), "--db", "all.db")
    lab.tandem("study", "merge", "other.db", "--db", "all.db")
    lab.tandem("study", "report", "--db", "all.db", "--out", "Übersicht.html")
    for people, more in ((1, ()), (3, ("--include", "simulated"))):
        lab.tandem("study", "export", "--db", "all.db", "--out", "tables", *more)
        with (lab.desk / "tables/matches.csv").open(encoding="utf-8-sig", newline="") as file:
            matches = list(csv.DictReader(file))
        expect(len(matches) == 2 * people, f"{people} people have {len(matches)} matches")


def read_only(lab: Lab) -> None:
    """What was prepared is used, and what was not is compiled into the user's own cache."""
    own = lab.data / "Cache"
    folders = [lab.folder, *lab.folder.glob("cache/**")]
    for folder in folders:
        folder.chmod(stat.S_IRUSR | stat.S_IXUSR)
    try:
        for game, is_prepared in (("connect4", True), ("tictactoe", False)):
            before = set(own.rglob("*.*"))
            lab.tandem("analyse", game, "--simulations", 100)
            new = set(own.rglob("*.*")) - before
            expect(bool(new) != is_prepared, f"{game} added {len(new)} files to the user's cache")
        page = lab.wine.name(lab.folder / "report.html")
        said = lab.tandem("study", "report", "--db", "all.db", "--out", page, status=2)
        expect("read-only" in said, said)
    finally:
        for folder in folders:
            folder.chmod(stat.S_IRWXU)


def refuse(lab: Lab, pictures: Path) -> None:
    """With no console, a complaint needs a box."""
    (slip := lab.desk / "slip.toml").write_text("[[groups]]\nname = \n")
    window = lab.wine.start(lab.folder / WINDOW, lab.wine.name(slip), cwd=lab.folder)
    lab.wine.beside("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Tandem$")
    time.sleep(1)  # for it to be drawn
    lab.wine.photograph(pictures / "refusal.png")
    lab.wine.beside("xdotool", "key", "Return")
    expect(window.wait(PATIENCE) == 1, "a faulty protocol was not refused")
    expect("slip.toml" in lab.logs(), f"the logs do not name it: {lab.logs()}")


def run_tests(wine: Wine, built: Path, python: Path, arguments: list[str]) -> None:
    folder = wine.drive / "tests/Tandem"
    shutil.copytree(built, folder)
    build_lab.install_all(python, folder / SITE, *TEST_TOOLS.split(), "setuptools")
    # Wine 8 has this function only as a stub, which aborts.
    (folder / SITE / "wine.pth").write_text("import _winapi; del _winapi.CopyFile2\n")
    hidden = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "dist", "build")
    source = shutil.copytree(ROOT, folder.with_name("source"), ignore=hidden)
    # A worker is replaced if a test kills it.
    words = ["-P", "-um", "pytest", "--ignore", "tests/app/qt", "-n", "1", "-rfEs", *arguments]
    tests = wine.start(
        folder / PYTHON / "python.exe", *words, cwd=source, WINEPATH=wine.name(folder)
    )
    sys.stdout.writelines(tests.stdout or ())
    expect(tests.wait() == 0, "some tests failed")


def trial(scratch: Path, pictures: Path, tests: list[str] | None) -> None:
    pythons = build_lab.build(built := scratch / "built", scratch)
    wine = Wine(scratch)
    with wine.switched_on(built / SITE):
        if tests is not None:
            run_tests(wine, built, pythons.local, tests)
        else:
            use(wine, built, pictures)


def use(wine: Wine, built: Path, pictures: Path) -> None:
    pictures.mkdir(parents=True, exist_ok=True)
    (desk := wine.drive / "Meine Versuche ä").mkdir()
    print("Preparing", flush=True)
    prepare(Lab(wine, built.rename(wine.drive / "Tandem"), desk))
    copy = shutil.copytree(wine.drive / "Tandem", wine.drive / "Labor für Spiele/Tandem (2)")
    shutil.rmtree(wine.drive / "Tandem")
    lab = Lab(wine, copy, desk)
    print("A participant goes through quick", flush=True)
    sit(lab, pictures)
    print("A merge, a report and an export", flush=True)
    gather(lab)
    print("A protocol with a slip in it", flush=True)
    refuse(lab, pictures)
    print("A read-only folder", flush=True)
    read_only(lab)
    for hunt in windows_hunts.HUNTS:
        print(hunt.__doc__, flush=True)
        hunt(lab)
    print(f"The screens are in {pictures}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, default=ROOT / "dist/windows", metavar="FOLDER")
    parser.add_argument(
        "--tests",
        nargs=argparse.REMAINDER,
        help="run the headless tests instead; all that follows goes to pytest",
    )
    arguments = parser.parse_args()
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        sys.exit(f"try_windows: it needs {', '.join(missing)}. On Debian, install {PACKAGES}")
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            trial(Path(scratch), arguments.pictures.absolute(), arguments.tests)
    except (TrialError, build_lab.BuildError) as error:
        sys.exit(f"try_windows: {error}")
    print("All passed.")


if __name__ == "__main__":
    main()
