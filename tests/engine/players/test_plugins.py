"""The example package's adviser and player, installed by pip, in every place that takes one."""

import contextlib
import json
import re
import shutil
import subprocess
import sys

import pytest

from tandem.engine import Analysis, MoveStats, PlugInError, analyse
from tandem.engine._players.kinds import kinds
from tandem.studies import read
from tests.databases import column, execute, rows
from tests.protocols import LIVE, go_through, play, write
from tests.reference import ROOT
from tests.studies.sitter import Sitter
from tests.walks import after

CAUTIOUS = {"engine": "cautious", "options": "games=2"}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plug-in")
    source = shutil.copytree(ROOT / "docs/examples/cautious", folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "site", source], check=True, capture_output=True)
    return folder / "site"


@contextlib.contextmanager
def installed(site):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        kinds.cache_clear()
        try:
            yield __import__("cautious")
        finally:
            kinds.cache_clear()


@pytest.fixture
def package(site):
    with installed(site) as module:
        yield module


def study_file(folder, **sections):
    file = write(folder)
    text = file.read_text("utf-8")
    for name, section in sections.items():
        keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in section.items())
        before, _, rest = text.partition(f"[{name}]\n")
        text = f"{before}[{name}]\n{keys}\n{rest.partition(chr(10) * 2)[2]}"
    file.write_text(text, "utf-8")
    return file


def test_a_person_plays_a_match_with_the_adviser_and_steers_it(package, service, db):
    sitter = Sitter(service, "tictactoe", opponent="first-move", adviser="cautious:games=3")
    now = sitter.turn()
    sitter.match.steer(now, "disable", ["a1"])
    sitter.match.simulate(now)
    now = sitter.until(lambda now: now.advice.interval == 2 and not now.advice.running)
    assert [now.advice.analysis.of(move).visits for move in ("a1", "b1")] == [3, 6]
    while not now.ending:
        now = sitter.play(now)
    query = "SELECT profile, version, parameters FROM engines WHERE role = 'adviser'"
    assert rows(db, query) == [{"profile": "cautious", "version": 1, "parameters": '{"games": 3}'}]
    assert column(db, "SELECT simulations FROM advice WHERE ply = 1") == [27, 51]


def test_a_study_runs_with_it_and_is_reported_where_it_is_not_installed(site, tandem, tmp_path, db):
    file = study_file(tmp_path, adviser=CAUTIOUS, opponent={"engine": "first-move"})
    with installed(site):
        assert (
            tandem(f"study simulate {file} --db {db} --participants 2 --steering 1 1").status == 0
        )
        assert tandem(f"study baseline --db {db} --matches 3").status == 0
    assert column(db, "SELECT count(*) FROM unsteered_advice") > [0]
    tables = read(db, "simulated")
    advisers = {row["adviser"] for row in tables["matches"] + tables["baseline"]}
    assert advisers == {"cautious:games=2 (version 1)", None}
    report = tandem(f"study report --db {db} --include simulated --out {tmp_path}/r.html --json")
    assert report.json["hypotheses"][1]["n"] == [2, 3]
    assert "adviser.engine: cannot be 'cautious'" in tandem(f"study check {file}").out


def test_a_match_goes_on_only_with_the_version_that_it_began_with(package, open_study, tmp_path):
    study = open_study(study_file(tmp_path, adviser=CAUTIOUS))
    session = study.admit(LIVE)
    play(session, go_through(session, ["match"]), moves=1)
    session.leave()
    # A study's adviser runs in a process of its own, which would not see a patched class.
    execute(study.path, "UPDATE engines SET version = 2 WHERE role = 'adviser'")
    session = study.admit(session.participant.code)
    with pytest.raises(AssertionError, match="needs version 2 of the engine cautious"):
        play(session, session.page())


def test_both_kinds_play_in_the_arena_and_can_be_hunted(package, tandem):
    assert tandem("arena tictactoe cautious first-move --games 4 --json").json["score"] > 50
    assert tandem("hunt tictactoe --target first-move --agent random --games 50").status == 1
    assert "cannot advise" in tandem("play tictactoe --adviser first-move").err
    assert (
        "unexpected keyword argument 'depth'"
        in tandem("balance tictactoe --engine cautious:depth=1").err
    )


def every(**figures):
    return [MoveStats(move, **figures) for move in after("tictactoe").legal_moves()]


def test_an_adviser_may_give_q_without_counting_games(package, monkeypatch):
    monkeypatch.setattr(
        package.Cautious, "run", lambda *_: Analysis(every(estimate=70)[::-1], "b2")
    )
    result = analyse(after("tictactoe"), "cautious")
    assert (result.moves[0].move, result.moves[0].q, result.simulations) == ("a1", 70, 0)


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: "b2", "must give an Analysis, not str"),
        (lambda *_: Analysis(every()[1:], "b2"), "each legal move once"),
        (lambda *_: Analysis(every(), "a1"), "is disabled or not legal"),
        (lambda *_: Analysis(every(wins=0.5), "b2"), "whole numbers"),
        (lambda *_: Analysis(every(estimate=float("nan")), "b2"), "must be 0 to 100"),
        (lambda *_: Analysis(every(proven="won"), "b2"), "can be proven only"),
    ],
)
def test_a_wrong_answer_is_laid_at_the_advisers_door(package, monkeypatch, run, cause):
    monkeypatch.setattr(package.Cautious, "run", run)
    with pytest.raises(PlugInError, match=f"the engine cautious failed to advise: .*{cause}"):
        analyse(after("tictactoe"), "cautious", disable="a1")


def test_the_command_line_takes_its_advice_and_keeps_its_prints_out_of_the_json(
    package, monkeypatch, tandem
):
    answer = Analysis(every(estimate=70), "b2")
    monkeypatch.setattr(package.Cautious, "run", lambda *_: print("thinking") or answer)
    done = tandem("analyse tictactoe --engine cautious:games=2 --json")
    assert (done.json["best"], done.json["profile"]) == ("b2", "cautious")
    assert "thinking" in done.err


def test_an_exception_comes_with_its_line_and_position(package, monkeypatch, tandem):
    monkeypatch.setattr(package.Cautious, "run", lambda *_: {}["key"])
    done = tandem("analyse tictactoe --engine cautious --moves 'b2 a1'")
    assert re.search(r"KeyError: 'key' \(at test_plugins.py:\d+, after b2 a1\)", done.err)
