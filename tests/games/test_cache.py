"""The disk cache of compiled code, each case in fresh processes on a copy of the sources."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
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
    from tandem.engine._search import Search
    from tandem.engine._settings import Budget, Settings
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


def test_a_second_launch_compiles_nothing(launch):
    assert [launch(SEARCH), launch(SEARCH)] == ["first True", "first False"]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("_tictactoe.py", "win_for(state.player ^ 1)", "win_for(state.player)"),
        ("_kernel/contract.py", "FIRST_WINS - 2 * player", "2 * player"),
    ],
)
def test_an_edit_to_the_rules_takes_effect(launch, tmp_path, file, old, new):
    assert launch() == "first True"
    source = tmp_path / "tandem/games" / file
    source.write_text(source.read_text().replace(old, new))
    assert launch() == "second True"


def test_works_with_nowhere_to_write(launch, tmp_path):
    (tmp_path / "a file").touch()
    assert launch(cache=tmp_path / "a file") == "first True"


def test_recovers_from_a_cache_that_was_cut_short(launch, tmp_path):
    launch()
    for file in (tmp_path / "cache").rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:100])
    assert [launch(), launch(), launch()] == ["first True", "first True", "first False"]


def test_kernels_import_only_what_their_cache_is_keyed_on():
    games = [file for file in (ROOT / "games").glob("*.py") if "max_length=" in file.read_text()]
    games += (ROOT / "games/_reversi").glob("*.py")
    assert len(games) == 9
    for file in (*games, *ROOT.glob("games/_kernel/*.py"), *ROOT.glob("engine/_kernel/*.py")):
        nodes = ast.walk(ast.parse(file.read_text()))
        for module in (node.module for node in nodes if isinstance(node, ast.ImportFrom)):
            own = module.startswith(f"tandem.games.{file.parent.name}.")
            assert not module.startswith("tandem") or "._kernel" in module or own, file
