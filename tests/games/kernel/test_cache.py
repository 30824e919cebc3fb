"""The disk cache of compiled code, each case in fresh processes on a copy of the sources."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tandem.engine._mcts.warming import warm_up
from tandem.games import load
from tandem.games._kernel.cache import cache_root
from tandem.games._kernel.folders import find_entry, read_entry, write_entry
from tests.reference import ROOT

COUNT_COMPILES = """
from numba.core import event
from tandem.games import load
with event.install_recorder("numba:run_pass") as passes:
    state = load("tictactoe").start()
    for move in "a1 a2 b1 b2 c1".split():
        state = state.play(move)
    {more}
print(state.result, bool(passes.buffer))
"""
SEARCH = """
    from tandem.engine._mcts.search import Search
    from tandem.engine._mcts.settings import Budget, Settings
    Search(load("tictactoe").start(), Settings("strong", Budget(2000)), 1).run(Budget(2000))
"""


@pytest.fixture
def launch(tmp_path):
    for package in ("games", "engine", "resources"):
        shutil.copytree(ROOT / package, tmp_path / "tandem" / package)

    def run(more="", cache=tmp_path / "cache"):
        return subprocess.run(
            [sys.executable, "-B", "-c", COUNT_COMPILES.format(more=more)],
            env=os.environ | {"TANDEM_CACHE_DIR": str(cache)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        ).stdout.strip()

    return run


def test_a_second_launch_compiles_nothing_even_after_edits_elsewhere(launch, tmp_path):
    assert launch(SEARCH) == "first True"
    for file in "games/_core/catalogue.py", "games/_builtin/connect4.py", "engine/_mcts/worker.py":
        with (tmp_path / "tandem" / file).open("a") as source:
            source.write("# edited\n")
    assert launch(SEARCH) == "first False"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("_builtin/tictactoe.py", "win_for(state.player ^ 1)", "win_for(state.player)"),
        ("_kernel/contract.py", "FIRST_WINS - 2 * player", "2 * player"),
    ],
)
def test_an_edit_to_the_rules_takes_effect(launch, tmp_path, file, old, new):
    assert launch() == "first True"
    source = tmp_path / "tandem/games" / file
    source.write_text(source.read_text().replace(old, new))
    assert launch() == "second True"


def test_works_with_nowhere_to_write(launch, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    for name in ("XDG_CACHE_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "a file"))
    assert [launch(cache=tmp_path / "a file") for _ in range(2)] == ["first True"] * 2


def test_a_cache_serves_a_copy_of_the_program_in_another_folder(launch):
    load("tictactoe").start().play("a1").play("a2").legal_moves()
    assert launch(cache=cache_root().parent) == "first False"


def test_a_read_only_cache_is_read_and_the_users_own_is_written(tmp_path, monkeypatch):
    chosen, own = tmp_path / "lab", tmp_path / "own"
    monkeypatch.setenv("TANDEM_CACHE_DIR", str(chosen))
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_: str(own))
    write_entry(cache_root(), "old", ".nbc", b"prepared")
    touch = Path.touch

    def refuse(path):
        if path.is_relative_to(chosen):
            raise PermissionError(path)
        touch(path)

    monkeypatch.setattr(Path, "touch", refuse)
    assert cache_root() == own / "kernels"
    write_entry(cache_root(), "new", ".nbc", b"later")
    assert [find_entry("kernels", key, ".nbc") for key in ("old", "new")] == [b"prepared", b"later"]


def zero_a_block(content):
    return content[:1024] + bytes(4096) + content[5120:]


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


WARM_UP = """
from numba.core import event
from tandem.engine._mcts.warming import warm_up
from tandem.games._core.state import Game
steps = []
with event.install_recorder("numba:run_pass") as passes:
    warm_up(Game("tictactoe"), steps.append)
print(bool(steps), bool(passes.buffer))
"""


def test_damaged_code_is_compiled_again_by_the_child_of_a_warm_up(tmp_path):
    warm_up(load("tictactoe"))
    (kernels := tmp_path / "kernels").mkdir()
    for file in cache_root().glob(f"{type(load('tictactoe').start()._packed).__name__}-*.nbc"):
        shutil.copy(file, kernels)
    for file in kernels.glob("*-step-*"):
        file.write_bytes(zero_a_block(file.read_bytes()))
    for file in list(kernels.glob("*-is_solvable-*")):
        file.unlink()
        file.mkdir()  # which can be neither read, unlinked nor replaced
    command, env = [sys.executable, "-P", "-c", WARM_UP], {"TANDEM_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.check_output(command, env=os.environ | env, text=True) for _ in range(2)]
    assert runs == ["True False\n", "False False\n"]


CONTENT = bytes(range(256)) * 40


@pytest.mark.parametrize("removable", [True, False])
@pytest.mark.parametrize("damage", [zero_a_block, flip_a_bit, lambda c: c[:-1], lambda _: b""])
def test_a_damaged_entry_is_never_read_and_can_be_made_again(
    damage, removable, tmp_path, monkeypatch
):
    write_entry(tmp_path, "key", ".nbc", CONTENT)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(CONTENT))

    def refuse(path):
        raise PermissionError(path)

    with monkeypatch.context() as patch:
        if not removable:
            patch.setattr("os.unlink", refuse)
        assert read_entry(tmp_path, "key", ".nbc") is None
        write_entry(tmp_path, "key", ".nbc", CONTENT)
        assert read_entry(tmp_path, "key", ".nbc") == CONTENT
    assert file.exists() != removable


def test_writers_that_race_or_are_killed_leave_one_whole_entry(tmp_path, monkeypatch):
    def killed(draft, _path):
        shutil.copy(draft, tmp_path / ".left.tmp")
        raise OSError

    def overtaken(draft, path):
        patch.undo()
        write_entry(tmp_path, "key", ".nbc", b"theirs")
        draft.replace(path)

    for fate, entries in (killed, [None]), (overtaken, [b"ours", b"theirs"]):
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", fate)
            write_entry(tmp_path, "key", ".nbc", b"ours")
        assert read_entry(tmp_path, "key", ".nbc") in entries
