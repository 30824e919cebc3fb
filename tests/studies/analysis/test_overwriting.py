"""No command overwrites a file that is not Tandem's, and an export is whole or absent."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tandem.studies._reporting.codebook import layouts
from tests.reference import DATA

OWN_LIST = "participant,name\nP01,Given Family\n"
RELEASED = json.loads((DATA / "exports/format-1.json").read_text("utf-8"))


@pytest.fixture
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def export(tandem, simulated):
    return lambda more: tandem(f"study export --db {simulated} --include simulated {more}")


def files(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("participants.csv", OWN_LIST),
        ("participants.csv", "participant\nP01\n"),
        ("participants.csv", ""),
        ("codebook.csv", "table,column,type,description\nsurvey.csv,age,number,In years\n"),
        ("answers.csv", "\N{SNOWMAN}"),
        ("participants.csv", RELEASED["plain"]["participants.csv"] + "Anna,live\n"),
    ],
)
def test_an_export_leaves_someones_own_table_alone_unless_forced(export, here, name, text):
    (here / name).write_text(text, "utf-8")
    before, refused = files(here), export("--out .")
    assert (refused.status, files(here)) == (2, before)
    assert name in refused.err
    assert "--force" in refused.err
    assert export("--out . --force").status == 0
    assert files(here)[name] != before[name]


@pytest.mark.parametrize("form", ["", "--excel"])
def test_a_table_that_somebody_has_added_to_is_no_longer_ours(export, here, form):
    assert export(f"--out . {form}").status == export("--out .").status == 0
    with (here / "answers.csv").open("a") as table:
        table.write("P07,from paper\n")
    assert "would replace answers.csv, which" in export("--out .").err


@pytest.mark.parametrize("form", RELEASED)
def test_an_earlier_export_is_replaced_with_the_drafts_that_it_left(export, here, form):
    for name, text in RELEASED[form].items():
        (here / name).write_bytes(text.encode())
    (here / ".0123abcd.tmp").write_bytes(RELEASED[form]["moves.csv"].encode() + b"P01")
    (here / ".0123abce.tmp").touch()
    theirs = {".0123abcf.tmp": OWN_LIST.encode(), "notes.txt": b"mine"}
    for name, content in theirs.items():
        (here / name).write_bytes(content)
    for options in ("--shareable", "--excel", ""):
        assert export(f"--out . {options}").status == 0
    assert files(here).keys() == {*RELEASED[form], *(f"{name}.csv" for name in layouts()), *theirs}
    assert files(here).items() >= theirs.items()


@pytest.mark.parametrize("name", ["codebook.csv", "moves.csv", "baseline.csv"])
def test_a_table_that_windows_has_locked_leaves_the_old_export_whole(
    export, here, monkeypatch, name
):
    export("--out .")
    before, replace = files(here), os.replace

    def as_on_windows(source, target):
        if Path(name) in (Path(source), Path(target)):
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    refused = export("--out . --shareable")
    assert (refused.status, files(here)) == (2, before)
    assert f"{name}: Access is denied. If it is open in another program" in refused.err


DIE_EXPORTING = """
import os, sys
from tandem.app.cli._main import main
from tandem.studies._reporting.csv_tables import CsvTable
owner, name, left = *{"writing": (CsvTable, "add"), "syncing": (os, "fsync")}[sys.argv[1]], [0]
usual = getattr(owner, name)
def dying(*given):
    left[0] += 1
    return os._exit(9) if left[0] > int(sys.argv[2]) else usual(*given)
setattr(owner, name, dying)
main(sys.argv[3:])
"""


@pytest.mark.parametrize(
    ("moment", "calls", "earlier"),
    [("writing", 900, True), ("syncing", 5, True), ("syncing", 5, False)],
)
def test_a_killed_export_leaves_no_code_for_a_shareable_one_to_carry(
    export, simulated, here, moment, calls, earlier
):
    folder = here / "tables"
    if earlier:
        export("--out tables --shareable")
    before = files(folder)
    line = f"{moment} {calls} study export --db {simulated} --include simulated --out tables"
    assert subprocess.run([sys.executable, "-c", DIE_EXPORTING, *line.split()]).returncode == 9
    assert {k: v for k, v in files(folder).items() if "unfinished" not in k} == before
    assert folder.exists() == earlier
    assert not list(here.rglob(".*"))
    assert export("--out tables --shareable").status == 0
    assert [name for name, content in files(here).items() if b"SIMULATED-" in content] == []


def test_a_report_replaces_only_what_was_named_or_is_its_own(tandem, simulated, here):
    report = f"study report --db {simulated} --include simulated --json"
    (here / "report.html").write_text("<p>Mine")
    assert "not a report that Tandem wrote" in tandem(report).err
    assert (here / "report.html").read_text() == "<p>Mine"
    figures = tandem(f"{report} --out report.html").json["figures"]
    Path(figures[0]).write_text("<svg>Edited for the paper</svg>")
    again = tandem(report).json["figures"]
    assert again == [figures[0].replace(".svg", "-2.svg"), *figures[1:]]
    assert Path(figures[0]).read_text() == "<svg>Edited for the paper</svg>"


def test_a_power_analysis_refuses_before_it_works(tandem, here):
    (here / "power.html").write_text("<p>Mine")
    assert "power.html is not a report" in tandem("study power quick").err
