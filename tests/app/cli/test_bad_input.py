"""Every command, given every kind of bad input: one clear line, status 2, and nothing changed."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tests.commands import COMMANDS, example_of
from tests.databases import execute
from tests.systems import needs_modes

OUTPUTS = ("out", "report", "save", "junit")
NUMBERS = (click.types.IntParamType, click.types.FloatParamType, click.Tuple)
SENSELESS = ("-1", "nan", "9" * 30)
BATCHES = [name for name, one in COMMANDS.items() if any(p.name == "workers" for p in one.params)]


def with_value(name, parameter, value):
    """The command's example, with this value in place of its own."""
    words = shlex.split(example_of(name))
    if isinstance(parameter, click.Option):
        words += [parameter.opts[0], *[value] * parameter.nargs]
    else:
        arguments = [one for one in COMMANDS[name].params if isinstance(one, click.Argument)]
        place = len(name.split()) + arguments.index(parameter)
        words[place : place + (not words[place].startswith("--"))] = [value]
    return shlex.join(words)


def bad_lines(name):
    for parameter in COMMANDS[name].params:
        values = []
        if isinstance(parameter.type, NUMBERS):
            values = SENSELESS
        elif parameter.name in ("game", "games", "words", "names"):
            values = ["nowhere.kif", "picture.kif", "nonesuch"]
        elif (name == "languages" and parameter.name == "code") or parameter.name == "language":
            values = ["nonesuch", "fr", "../de"]
        elif parameter.name == "shared":
            values = ["lab2.db"]
        elif parameter.name in ("db", "inputs", "pilot") and isinstance(parameter.type, click.Path):
            values = ["damaged.db", "newer.db", "study.toml", "picture.kif", "nowhere/a.db"]
        elif parameter.name in OUTPUTS or (name, parameter.name) == ("study new", "file"):
            values = ["lab2.db", "study.toml/a.html"]
        elif isinstance(parameter.type, click.Path):
            values = ["nowhere.toml", "lab2.db", "picture.kif"]
            values += ["sticks/sticks.py"] * (name != "study allow")
        yield from (with_value(name, parameter, value) for value in values)


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("name", COMMANDS)
def test_bad_input_gets_one_line_and_changes_nothing(name, run_example, capsys):
    whole = Path("lab1.db").read_bytes()
    Path("damaged.db").write_bytes(whole[:100] + b"\xff" * 5000 + whole[5100 : len(whole) // 2])
    Path("picture.kif").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    shutil.copy("lab1.db", "newer.db")
    execute("newer.db", "INSERT INTO _sqlite_migrations VALUES (99, 'tandem', 'later', '2100')")
    before, lines = contents(), list(bad_lines(name))
    assert lines
    for line in lines:
        status, (out, err) = run_example(line), capsys.readouterr()
        assert (line, status, out, err.splitlines()[-1][:8]) == (line, 2, "", "tandem: ")
        assert contents() == before, line


@pytest.mark.parametrize("name", BATCHES)
def test_ctrl_c_stops_a_batch_with_a_line_and_its_status(name, run_example, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tandem.studies._jobs.runner._batches", interrupt)
    assert run_example(example_of(name)) == 130
    assert capsys.readouterr().err.endswith(f"tandem: interrupted{os.linesep}")


@needs_modes
def test_a_read_only_folder_is_named_by_every_command_that_would_write_there(run_example):
    Path("locked").mkdir()
    shutil.copy("lab1.db", "locked/lab1.db")
    for path, mode in (("locked/lab1.db", 0o444), ("locked", 0o555)):
        Path(path).chmod(mode)
    targets = {
        "db": "a.db",
        "out": "a.html",
        "report": "a.html",
        "save": "a.toml",
        "junit": "a.xml",
    }
    others = {("tables", "out"): "a.toml", ("train", "save"): "a.npz"}
    lines = ["study new locked/a.toml", "study withdraw P01 --keep --db locked/lab1.db"] + [
        with_value(name, one, f"locked/{others.get((name, one.name)) or targets[one.name]}")
        for name, command in COMMANDS.items()
        for one in command.params
        if one.name in targets and isinstance(one.type, click.Path)
    ]
    code = """if True:
        import shlex, sys
        from tandem.app.cli._main import main
        print([line for line in sys.argv[1:] if main(shlex.split(line)) != 2])
    """
    # Root could write there, unless it gives up that power.
    humbly = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*humbly, sys.executable, "-c", code, *lines]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    said = [line for line in done.stderr.splitlines() if line.startswith("tandem: ")]
    assert (done.stdout, len(said)) == ("[]\n", len(lines)), done.stderr
    assert [line for line in said if "locked" not in line] == []
