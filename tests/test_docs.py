"""The manual's examples run, and it leaves nothing out."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

from tandem.studies._store.database import Store
from tests.commands import COMMANDS, example_of
from tests.databases import column, rows

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.processes
@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_documented_with_an_example_that_runs(name, run_example):
    assert f"`tandem {name}" in read("docs/commands.md")
    assert run_example(example_of(name)) == 0


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/playing.md",
        "docs/learning.md",
        "docs/hunting-games.md",
        "docs/studies.md",
        "docs/desk.md",
        "docs/languages.md",
        "docs/planning.md",
        "docs/analysis.md",
        "docs/training.md",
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


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page, run_example):
    result = doctest.testfile(str(ROOT / page), False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.processes
def test_the_readme_shows_its_game_and_the_finding_that_it_gives(tandem, monkeypatch):
    assert read("docs/examples/shop.py") in read("README.md")
    monkeypatch.chdir(ROOT / "docs/examples")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    printed = tandem("hunt shop.py:Shop --games 3000").out
    for words in (
        "ZeroDivisionError at shop.py:13",
        "work (36 times), buy (3 times)",
        "swords is 2",
    ):
        assert (words in printed, words in read("README.md")) == (True, True)


@pytest.mark.parametrize("module", ["tandem.games", "tandem.engine", "tandem.studies"])
def test_every_public_name_is_documented(module):
    names = importlib.import_module(module).__all__
    assert [name for name in names if f"`{name}" not in read("docs/python.md")] == []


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


def test_the_architecture_names_every_subpackage_and_only_files_that_exist():
    page = read("docs/developing.md")
    folders = ("app/qt", "studies", "engine", "games")
    packages = [p.name for folder in folders for p in (ROOT / folder).glob("_[a-z]*") if p.is_dir()]
    assert [name for name in packages if not re.search(rf" {name}\b", page)] == []
    text = "".join(page.read_text("utf-8") for page in PAGES)
    paths = re.findall(
        r"`((?:app|engine|games|resources|studies/_|tests|scripts)[\w/]*/[\w.]*)`", text
    )
    assert [path for path in paths if not (ROOT / path).exists() and "your" not in path] == []
