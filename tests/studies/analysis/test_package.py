"""The package for a data archive, and the preregistration."""

import csv
import shutil
import subprocess

import pytest

from tandem.studies._analysis.materials import PathRemover
from tandem.studies._protocol.reading import load
from tandem.studies._sessions.study import Entrance
from tests.protocols import PIN, go_through, tiny_protocol, write
from tests.trials import write_planned


@pytest.fixture
def package(tandem, planned, tmp_path):
    line = f"study package --db {planned} --include simulated --out {tmp_path}/archive"
    assert tandem(line).status == 0
    return tmp_path / "archive"


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_it_holds_no_code_pin_or_typed_answer(tandem, open_study, tmp_path):
    study = open_study(write(tmp_path, lab={"pin": "918273645546"}))
    for code in ("Marigold", "Foxglove"):
        go_through(study.admit(Entrance("live", code=code)), text="my own words")
    study.close()
    out = tmp_path / "archive"
    assert tandem(f"study package --db {study.path} --out {out} --exclude foxglove").status == 0
    contents = everything_in(out).lower()
    for secret in ("918273645546", "marigold", "foxglove", "my own words", "2026-"):
        assert secret.encode() not in contents
    assert b"excluded by the experimenter" in contents


def test_its_protocol_has_no_path_and_can_be_run_again(package, planned_once):
    assert planned_once.parent.name in (planned_once.parent / "study.toml").read_text("utf-8")
    assert planned_once.parent.name.encode() not in everything_in(package)
    (file,) = package.glob("protocol-*/protocol.toml")
    file.write_text(f'{file.read_text("utf-8")}\n[lab]\npin = "{PIN}"\n', "utf-8")
    again, original = load(file), load(planned_once.parent / "study.toml")
    assert again.id == original.id


def test_paths_are_removed_wherever_they_are_repeated():
    adviser = {"engine": "", "code": "C:/Users/kim/mine.py:A", "sha256": "0" * 64}
    adviser |= {"simulations": None, "options": "book=/home/kim/a.bin,depth=2"}
    remover = PathRemover([tiny_protocol(adviser=adviser)])
    stored = {"adviser": ["own:code=C:/Users/kim/mine.py:A,options=book=/home/kim/a.bin,depth=2"]}
    assert remover.cleaned(stored) == {"adviser": ["own:code=mine.py:A,options=book=a.bin,depth=2"]}


def test_only_an_unchanged_package_is_replaced(tandem, package, planned):
    line = f"study package --db {planned} --include simulated --out {package}"
    assert tandem(line).status == 0
    (package / "notes.txt").write_text("mine")
    before = everything_in(package)
    assert "not an unchanged package's" in tandem(line).err
    assert everything_in(package) == before
    assert (
        "include the simulated data" in tandem(f"study package --db {planned} --out {package}2").err
    )


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is no dependency")
def test_the_script_gives_the_reports_figures_and_notices_other_data(package):
    def run():
        return subprocess.run(["Rscript", package / "analysis.R"], capture_output=True, text=True)

    done = run()
    assert (done.returncode, done.stdout.splitlines()[-1][:12]) == (0, "All 13 tests"), done.stderr
    with (package / "data/trials.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    with (package / "data/trials.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"first_right": "0"} for row in rows)
    assert "differ from the report: accuracy" in run().stderr


def test_a_preregistration_has_the_plan_and_is_never_overwritten_unasked(tandem, tmp_path):
    plan = {"participants": 48, "fastest_seconds": 1.5}
    file, out = write_planned(tmp_path, analysis=plan, title="<b>*x*"), tmp_path / "plan.md"
    line = f"study preregister {file} --out {out} --json"
    assert tandem(line).json["protocol_id"] == load(file).id
    text = out.read_text("utf-8")
    assert text.startswith("# Preregistration: \\<b\\>\\*x\\*")
    for words in (
        "48 participants",
        "under 1.5 seconds",
        "doubts reversed",
        "within 60 percentage",
    ):
        assert words in text
    assert (PIN in text.replace(load(file).id, ""), str(tmp_path) in text) == (False, False)
    assert [tandem(line).status, tandem(f"{line} --force").status] == [2, 0]
