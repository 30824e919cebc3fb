"""The manual's examples run, and it leaves nothing out."""

import doctest
import io
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from tandem.app.cli._main import main, tandem
from tandem.studies._protocol import presets
from tandem.studies._protocol.presets import preset
from tandem.studies._store.database import Store
from tandem.studies._study import Entrance
from tests.databases import column, rows
from tests.protocols import go_through, write

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


def leaves(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from leaves(command, f"{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(leaves(tandem))


@pytest.fixture
def run_example(monkeypatch, tmp_path, open_study):
    """Runs a line in a folder with the files that the examples name, and opens no window."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr("sys.stdin", io.StringIO("xxx\n"))
    monkeypatch.setattr("tandem.app.cli._window.require_display", lambda: None)
    monkeypatch.setattr("tandem.app.qt._application.run", lambda lab, _: lab.close())
    monkeypatch.setattr("tandem.app.qt._application.run_study", lambda study, _: study.close())
    # The presets' referee would take a minute over a simulated study.
    light = {"referee": {"simulations": 1000}}
    monkeypatch.setattr(presets, "preset", lambda *given: preset(*given) | light)
    for number in (1, 2):
        study = open_study(write(tmp_path), f"lab{number}.db")
        go_through(study.admit(Entrance("live", number, f"P0{number}")), ["rest"])
        study.close()
    return lambda line: main(shlex.split(line))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_documented_with_an_example_that_runs(name, run_example):
    assert f"`tandem {name}" in read("docs/commands.md")
    (example,) = re.findall(rf"Example:\s+tandem ({name} .*)", COMMANDS[name].help)
    assert run_example(example) == 0


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/playing.md",
        "docs/studies.md",
        "docs/analysis.md",
        "docs/tuning.md",
        "docs/evolving.md",
        "docs/crafting.md",
        "docs/games.md",
    ],
)
def test_the_commands_on_a_page_run(page, run_example):
    lines = re.findall(r"^    (?:tandem|scripts/run) (\w[^#\n]*)", read(page), re.MULTILINE)
    assert lines
    assert [run_example(line) for line in lines] == [0] * len(lines)


def test_the_python_example_runs():
    result = doctest.testfile(str(ROOT / "docs/commands.md"), False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_every_table_is_documented_and_the_query_runs(db):
    Store(db).close()
    page = read("docs/data.md")
    names = column(db, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
    assert [name for name in names if f"| `{name}` |" not in page] == ["_sqlite_migrations"]
    assert rows(db, re.search(r"```sql\n(.*?)```", page, re.DOTALL)[1]) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in read("README.md")
