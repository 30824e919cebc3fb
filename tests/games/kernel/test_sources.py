"""The key of compiled code covers every file that the code can depend on, and few others."""

import importlib
import os
import re
import subprocess
import sys

import pytest

from tandem.games._kernel.sources import reached
from tests.reference import ROOT

# The files of a package `toy`. Each is tied to the compiled function in another way.
TOY = {
    "__init__": "",
    "far": "FAR = 1",
    "near": "from toy.far import FAR\nNEAR = 10 * FAR",
    "table": "SIZE = 100",
    "optional": "EXTRA = 1000",
    "unrelated": "OTHER = 1",
    "pair": """
from typing import NamedTuple
class Pair(NamedTuple):
    a: int; b: int
""",
    "moves": """
from tandem.games.kit import kernel
@kernel
def mover(state):
    return 10000
""",
    "entry": """
from typing import TYPE_CHECKING
from tandem.games._kernel import generic
from toy.near import NEAR
from . import table
try:
    from toy.optional import EXTRA
except ImportError:
    EXTRA = 0
if TYPE_CHECKING:
    from toy.unrelated import OTHER
def later():
    import toy.unrelated
def total(state):
    return NEAR + table.SIZE + EXTRA + generic.mover(state) + state.a
""",
}
RUN = """
from pathlib import Path
from tandem.games._kernel.cache import before_compiling, specialise
from tandem.games.kit import Rules
from toy import entry, moves, pair, unrelated
{meanwhile}
start, compiled = pair.Pair(1, 2), []
Rules(1, start, 1, 1, None, None, moves.mover, None, str)
with before_compiling(lambda: compiled.append(1)):
    print(specialise(entry.total, start)(start), bool(compiled))
"""


@pytest.fixture
def launch(tmp_path):
    (tmp_path / "toy").mkdir()
    for name, text in TOY.items():
        (tmp_path / f"toy/{name}.py").write_text(text)

    def run(meanwhile=""):
        command = [sys.executable, "-B", "-c", RUN.format(meanwhile=meanwhile)]
        env = os.environ | {"TANDEM_CACHE_DIR": str(tmp_path / "cache")}
        return subprocess.check_output(command, env=env, cwd=tmp_path, text=True).strip()

    return run


def test_an_edit_takes_effect_however_the_function_reaches_it(launch, tmp_path):
    assert launch() == "11111 True"
    for name, old, new, printed in [
        ("unrelated", "1", "2", "11111 False"),
        ("far", "1", "2", "11121 True"),
        ("table", "1", "2", "11221 True"),
        ("optional", "1", "2", "12221 True"),
        ("moves", "1", "2", "22221 True"),
        ("pair", "a: int; b: int", "b: int; a: int", "22222 True"),
    ]:
        (tmp_path / f"toy/{name}.py").write_text(TOY[name].replace(old, new))
        assert launch() == printed, name


def test_old_code_is_not_cached_under_a_file_that_was_edited_after_its_import(launch):
    assert launch("Path('toy/far.py').write_text('FAR = 2')") == "11111 True"
    assert launch() == "11121 True"


@pytest.mark.parametrize(
    ("module", "dependency"),
    [
        ("engine._mcts.kernel.uct", "engine._mcts.kernel.values"),
        ("engine._alphabeta.league", "engine._alphabeta.evaluator"),
        ("engine._xcs.runs", "engine._mcts.kernel.memory"),
        ("engine._fuzzy.reasoner", "engine._fuzzy.inference"),
        ("games._builtin.reversi", "games._kernel.simd"),
        ("games._gdl.playouts", "games._gdl.limits"),
        ("games._startrek.rules", "games._startrek.messages"),
        ("studies._batch.tune.startrek.compiled", "games._startrek.combat"),
    ],
)
def test_kernels_depend_on_their_parts_and_not_on_the_catalogue(module, dependency):
    names = reached([importlib.import_module(f"tandem.{module}").__name__])
    assert f"tandem.{dependency}" in names
    assert "tandem.games._core.catalogue" not in names


def test_nothing_is_compiled_except_through_specialise():
    compiles = re.compile(r"\b(n?jit|cfunc|jitclass|(gu)?vectorize)\(|@(numba\.)?n?jit\b")
    files = [f for top in ("app", "engine", "games", "studies") for f in (ROOT / top).rglob("*.py")]
    compiling = [file for file in files if compiles.search(file.read_text("utf-8"))]
    assert compiling == [ROOT / "games/_kernel/cache.py"]
