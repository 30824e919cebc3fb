"""The installed command, in a process of its own."""

import contextlib
import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tandem.studies._common.errors import StudyError
from tests.databases import column
from tests.systems import needs_sh, needs_signals
from tests.waiting import wait_for

TANDEM = shutil.which("tandem", path=Path(sys.executable).parent) or shutil.which("tandem")


@pytest.mark.parametrize("arguments", ["--help", "analyse --help", "games"])
def test_help_loads_neither_qt_nor_numba(arguments):
    command = [sys.executable, "-X", "importtime", TANDEM, *arguments.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tandem.app.cli" in imports
    assert not any(heavy in imports for heavy in ("PySide6", "numba", "numpy"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["play", "reversi"]])
@pytest.mark.parametrize("broken", [{}, {"QT_QPA_PLATFORM": "xcb"}])
def test_without_a_display_the_window_commands_say_so(arguments, broken, data_folder):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {key: value for key, value in os.environ.items() if key not in unset} | broken
    result = subprocess.run([TANDEM, *arguments], env=env, capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "display" in line
    assert "analyse" in line
    assert not data_folder.exists()


def stored(db, table):
    ready = db.exists() and column(db, "SELECT name FROM sqlite_master WHERE name = ?", table)
    return ready and column(db, f"SELECT rowid FROM {table}")


def start(*arguments):
    return subprocess.Popen(
        [TANDEM, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@needs_signals
def test_an_arena_goes_on_after_ctrl_c(db, tmp_path):
    arena = ("arena", "connect4", "level2", "level1", "--json", "--workers", 2, "--games")
    with start(*arena, 100_000, "--db", db) as process:
        wait_for(lambda: stored(db, "job_results"))
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in err
    assert "Run the same command" in err

    kept = column(db, "SELECT finished_at FROM job_results")
    games = 2 * max(column(db, "SELECT task FROM job_results")) + 10
    resumed, whole = (
        json.loads(start(*arena, games, "--db", path).communicate(timeout=300)[0])
        for path in (db, tmp_path / "whole.db")
    )
    assert set(kept) <= set(column(db, "SELECT finished_at FROM job_results"))
    assert resumed | {"seconds_per_move": None} == whole | {"seconds_per_move": None}


@needs_signals
def test_ctrl_c_closes_the_window_in_the_middle_of_a_search(db):
    with start("play", "connect4", "--adviser", "classic:seconds=3000", "--db", db) as process:
        wait_for(lambda: stored(db, "runs"))
        process.send_signal(signal.SIGINT)
        err = process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert "Traceback" not in err
    assert column(db, "SELECT result FROM matches") == [None]


HANGING_BOT = """
import fcntl, time
def choose(state):
    fcntl.flock(alive := open("alive", "w"), fcntl.LOCK_EX)
    open("hanging", "w").close()
    time.sleep(300)
"""


@needs_signals
@pytest.mark.parametrize("end", ["SIGINT", "SIGKILL"])
def test_a_hanging_bot_ends_with_its_hunt(end, tmp_path, monkeypatch):
    import fcntl

    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(HANGING_BOT)
    line = "hunt tictactoe --target bot.py:choose --agent random --timeout 200"
    with start(*line.split()) as process:
        wait_for(Path("hanging").exists)
        process.send_signal(getattr(signal, end))
        assert "Traceback" not in process.communicate(timeout=60)[1]

    def has_ended():
        with Path("alive").open() as file, contextlib.suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True

    wait_for(has_ended, patience=20)


def dropping_ctrl_c(_arguments):
    ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
    wait_for(lambda: False, patience=20)


def renaming_ctrl_c(_arguments):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None


@pytest.mark.parametrize("library", [dropping_ctrl_c, renaming_ctrl_c])
def test_no_library_loses_ctrl_c(library, tandem, monkeypatch, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    monkeypatch.setattr("tandem.app.cli._main._run", library)
    ran = tandem("games")
    assert (ran.status, ran.err) == (130, "tandem: interrupted\n")


def in_shell(line, unbuffered="", **streams):
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    command = ["sh", "-c", f'"$0" {line}', TANDEM]
    return subprocess.run(command, env=env, stderr=subprocess.PIPE, text=True, **streams)


full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@full_device
@pytest.mark.parametrize(
    ("line", "unbuffered", "cause"),
    [
        ("games --json >/dev/full", "", "No space left on device"),
        ("games >/dev/full", "", "No space left on device"),
        ("--help >/dev/full", "1", "No space left on device"),
        ("games >&-", "", "it is closed"),
    ],
)
def test_results_that_cannot_be_written_give_one_line(line, unbuffered, cause):
    ran = in_shell(line, unbuffered)
    assert (ran.returncode, ran.stderr) == (
        2,
        f"tandem: cannot write to standard output: {cause}\n",
    )


@full_device
@pytest.mark.parametrize("line", ["nonsense 2>/dev/full", "nonsense 2>&-", "games >/dev/full 2>&1"])
def test_with_nowhere_to_complain_the_status_still_tells(line):
    ran = in_shell(line, stdout=subprocess.PIPE)
    assert (ran.returncode, ran.stdout) == (2, "")


@full_device
def test_a_command_finishes_although_its_progress_cannot_be_written(tandem, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr("sys.stderr", full)
        ran = tandem("hunt tictactoe --target random --agent random --games 20 --json")
    assert (ran.status, bool(json.loads(ran.out)["findings"])) == (2, True)


@needs_sh
@pytest.mark.parametrize("line", ["games", "games --json"])
def test_a_closed_pipe_ends_quietly_and_is_no_finding(line):
    reading, writing = os.pipe()
    os.close(reading)
    ran = in_shell(line, stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (2, "")


def raising(error):
    def main(*_, **__):
        raise error

    return main


def test_a_bug_keeps_its_traceback_and_is_no_finding(tandem, monkeypatch):
    monkeypatch.setattr("tandem.app.cli._commands.tandem.main", raising(KeyError("oops")))
    ran = tandem("games")
    assert (ran.status, "Traceback" in ran.err, "KeyError: 'oops'" in ran.err) == (70, True, True)


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (StudyError("two  faults:\n  one\t\x1b\n\n  two\n"), "two faults:\none ?\ntwo"),
        (click.UsageError("choose from:\n\ta,\n\tb"), "choose from: a, b"),
    ],
)
def test_only_tandems_own_errors_keep_their_lines(error, shown, tandem, monkeypatch):
    monkeypatch.setattr("tandem.app.cli._commands.tandem.main", raising(error))
    assert tandem("games").err == f"tandem: {shown}\n"
