"""The two programs of a lab folder, and what the shells of Windows leave to them."""

import sys
from pathlib import Path

import pytest

from tandem import _lab as lab
from tandem.app.cli._main import expanded

PROTOCOL = 'title = "A"\n[[conditions]]\nname = '


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "player.toml").write_text("[weights]\n")
    return tmp_path


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setattr(lab, "_show", (messages := []).append)
    return messages


def test_without_a_protocol_the_window_opens_and_a_shortcut_gives_any_command(folder):
    assert lab.command_for(folder, []) == []
    assert lab.command_for(folder, ["play", "reversi"]) == ["play", "reversi"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_protocol_beside_it_opens_even_with_a_slip(folder, encoding):
    (file := folder / "Spring.TOML").write_text(PROTOCOL, encoding)
    assert lab.command_for(folder, []) == ["study", "run", str(file)]


def test_of_two_protocols_one_must_be_dropped(folder, shown):
    for name in ("a.toml", "b.toml"):
        (folder / name).write_text(PROTOCOL)
    assert lab.command_for(folder, [str(folder / "b.toml")])[-1] == str(folder / "b.toml")
    assert [lab.window(folder, []), lab.window(folder, [str(folder / "a.docx")])] == [1, 1]
    assert ("a.toml, b.toml" in shown[0], "a.docx is not a protocol" in shown[1]) == (True, True)


def test_it_has_its_own_cache_and_no_other_programs_settings(folder):
    given = {"PythonPath": "x", "QT_PLUGIN_PATH": "y", "PATH": "z"}
    assert lab.environment_for(folder, given) == {
        "PATH": "z",
        "TANDEM_CACHE_DIR": str(folder / "cache"),
    }
    assert lab.environment_for(folder, {"TANDEM_CACHE_DIR": "c"}) == {"TANDEM_CACHE_DIR": "c"}


def test_a_complaint_is_shown_and_logged(folder, shown, data_folder):
    assert lab.window(folder, ["→"]) == 1
    (log,) = (data_folder / "logs").iterdir()
    assert shown == [f"No such command '→'.\n\nThe log is {log}"]


def test_a_death_shows_its_last_lines_and_only_the_latest_logs_with_words_stay(
    folder, shown, data_folder, monkeypatch
):
    def ending(status, said):
        def call(*_, stdout, **__):
            stdout.write(said)
            return status

        monkeypatch.setattr("subprocess.call", call)
        return lab.window(folder, [])

    assert (ending(0, b""), shown) == (0, [])
    for number in range(30):
        (data_folder / f"logs/2001-{number:02}.log").write_text("words" * (number < 25))
    assert ending(3, b"early\n" + b"late\n" * 12) == 1
    assert ("status 3" in shown[0], "late" in shown[0], "early" in shown[0]) == (True, True, False)
    assert min((data_folder / "logs").iterdir()).name == "2001-06.log"


def test_an_incomplete_folder_is_named(folder, shown, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(folder / "pythonw.exe"))
    assert lab.window(folder, []) == 1
    assert f"Was the whole of {folder} copied?" in shown[0]


def test_stars_and_the_home_are_expanded_and_actions_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("lab2.db", "lab1.db", "a"):
        Path(name).touch()
    kept = ["none*.db", "['a','b?']", "[a]", "%PATH%", "$PATH", "~x"]
    assert expanded(["lab*.db", "~", *kept]) == ["lab1.db", "lab2.db", str(Path.home()), *kept]
