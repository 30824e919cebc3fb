"""A hunt in a game as a job: what it stores, reports and writes, and bad input."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tandem.studies._batch import list_batches, read_batch


def mend(folder):
    source = folder / "faulty.py"
    source.write_text(source.read_text().replace("self.fault()", "pass"))


def test_a_clean_run_says_what_it_did_not_cover(tandem, hunt, folder):
    source = folder / "faulty.py"
    source.write_text(source.read_text() + "\nWalk.all_actions = ['chop', 'swim']\n")
    coverage = hunt("Walk")["coverage"]
    lines = source.read_text().splitlines()
    missed, run = (
        [lines[n - 1].strip() for n in coverage[key]["faulty.py"]]
        for key in ("lines_never_run", "lines_run")
    )
    assert "return self.x" in missed
    assert "self.fault()" in run
    assert (coverage["games"], coverage["actions_never_taken"]) == (300, ["swim"])
    text = tandem("hunt faulty.py:Walk --games 20").out
    assert "never taken: swim" in text
    assert "That is no proof" in " ".join(text.split())


def test_the_same_seed_gives_the_same_hunt(hunt):
    one, other = (hunt("Lock", f"--db {name}.db", games=500)["coverage"] for name in "ab")
    assert one["steps"] == other["steps"]


def test_stored_findings_are_tried_first_also_after_they_were_mended(hunt, folder):
    faulty = (folder / "faulty.py").read_text()
    hunt("Lock", games=10_000)
    (finding,) = hunt("Lock", games=1)["findings"]
    assert finding["stored"]
    (folder / "faulty.py").write_text(faulty.replace("self.open < 40", "self.open < 41"))
    result = hunt("Lock", games=1)
    assert (result["findings"], result["coverage"]["mended"]) == ([], 1)
    (folder / "faulty.py").write_text(faulty)
    assert hunt("Lock", games=1)["findings"]


def test_blocks_are_stored_and_reported_like_any_job(hunt, folder):
    result = hunt("Sticks", "--blocks 2 --db h.db --junit h.xml --report h.html")
    assert (len(result["findings"]), result["coverage"]["games"]) == (1, 600)
    cases = {c.get("name"): [e.tag for e in c] for c in ElementTree.parse("h.xml").iter("testcase")}
    assert [cases[name] for name in ("no-crash", "never-stuck", "as-declared")] == [
        [],
        ["failure"],
        ["skipped"],
    ]
    assert "left (3 times), craft" in (folder / "h.html").read_text()
    (batch,) = list_batches(folder / "h.db")
    assert read_batch(folder / "h.db", batch).sections[0].blocks[0].title.startswith("never-stuck")


def test_a_finding_becomes_a_test_that_passes_once_it_is_mended(hunt, folder):
    (folder / "checks").mkdir()
    for _ in range(2):
        hunt("Sticks", "--pytest checks/test_found.py")
    assert (folder / "checks/test_found.py").read_text().count("def test_") == 1
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:pytest-qt", "checks"]
    assert "1 failed" in subprocess.run(command, capture_output=True, text=True).stdout
    mend(folder)
    assert "1 passed" in subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hunt faulty.py:Lacking", "faulty.py:Lacking lacks act, observe"),
        ("hunt faulty.py:Seedless", "must take (seed)"),
        ("hunt faulty.py:Finished --games 5", "nothing was tested"),
        ("hunt faulty.py:Missing", "no function or class named 'Missing'"),
        ("hunt faulty.py", "name the game's class too"),
        ("hunt nowhere.py:Game", "there is no file"),
        ("hunt chess", "gym:ID"),
        ("hunt gym:Nothing-v0", "cannot make gym:Nothing-v0"),
        ("hunt openspiel:tic_tac_to", "did you mean tic_tac_toe?"),
        ("hunt exec:./nothing", "cannot start ./nothing"),
        ("hunt faulty.py:Walk --python nothing", "there is no Python at nothing"),
        ("hunt faulty.py:Walk --feature faulty.py:broken", "faulty.py:broken failed: AttributeErr"),
        ("hunt faulty.py:Walk --feature end", "did you mean ends?"),
        ("hunt faulty.py:Walk --skip no-crash", "cannot be skipped"),
        ("hunt faulty.py:Walk --pytest faulty.py", "was not written by"),
        ("hunt faulty.py:Walk --target random", "--target is for hunting a bot"),
        ("hunt connect4 --target random --seconds 1", "--seconds is for hunting in a game"),
        ("replay faulty.py:Walk --actions left", "--actions is a list of strings in JSON"),
    ],
)
def test_bad_input_gets_a_line_that_names_the_cause(tandem, folder, line, message):
    ran = tandem(line)
    assert ran.status == 2
    assert message in ran.err.strip().splitlines()[-1]
