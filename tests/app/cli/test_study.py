"""The study commands."""

import pytest

from tandem.studies._sessions.study import Entrance
from tests.protocols import write


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_plan_says_when_it_is_complete(tandem):
    assert tandem("study new p.toml --preset pilot1").status == 0
    assert "12 participants, and at each multiple. 7 is 5 short" in (
        tandem("study plan p.toml --participants 7").out
    )
    plan = tandem("study plan p.toml --json").json
    assert [slot["slot"] for slot in plan["slots"]] == list(range(1, 13))
    matches = plan["slots"][1]["matches"]
    assert [(m["game"], m["assisted"], m["training"]) for m in matches[:2]] == [
        ("inverted-pentago", False, True),
        ("inverted-pentago", False, False),
    ]


def test_the_papers_clock_can_be_chosen_and_gets_a_warning(tandem):
    tandem("study new p.toml --preset refined --seconds 9")
    report = tandem("study check p.toml --json").json
    assert {"adviser.seconds", "opponent.seconds"} < {note["key"] for note in report["warnings"]}


def test_check_lists_every_fault(tandem, tmp_path):
    write(tmp_path, design={"sitings": 2, "side": "frist"})
    result = tandem("study check study.toml")
    assert result.status == 1
    assert result.out.splitlines() == [
        "fault: design.side: cannot be 'frist': did you mean first?",
        "fault: design.sitings: is not a key: did you mean sittings?",
    ]


def test_a_plan_shows_the_rosters_codes_as_they_are(tandem, tmp_path):
    (tmp_path / "r.csv").write_text("code;computer\n007;2\n[bold]x;1\nz;1\n")
    write(tmp_path, lab={"roster": "r.csv", "computers": 2})
    slots = tandem("study plan study.toml --json").json["slots"]
    assert [(slot["code"], slot["computer"]) for slot in slots[:2]] == [("007", 2), ("[bold]x", 1)]
    assert "[bold]x" in tandem("study plan study.toml").out
    assert "1 short of a multiple of 2" in tandem("study check study.toml").out


def test_a_conflict_is_reported_settled_and_merged(tandem, tmp_path, open_study):
    for code in "ab":
        open_study(write(tmp_path), f"{code}.db").admit(Entrance("live", code=code))
    refused = tandem("study merge a.db b.db --db all.db")
    assert refused.status == 1
    assert "slot 1 is held by a and b" in refused.out
    assert tandem("study withdraw B --db b.db --keep").status == 0
    assert tandem("study merge a.db b.db --db all.db --json").json["participants"] == 2
    people = tandem("study status --db all.db --json").json["participants"]
    assert {one["code"]: one["status"] for one in people} == {"a": "unfinished", "b": "withdrawn"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new study.toml", "already exists"),
        ("new nowhere/p.toml", "cannot write"),
        ("new p.toml --seconds -1", "seconds must be above 0"),
        ("check typo.toml", "cannot read the protocol"),
        ("check lab.db", "not a text file"),
        ("plan study.toml --participants 0", "not in the range"),
        ("run study.toml --live --pilot", "only one of"),
        ("run study.toml --slot 2", "go with --live"),
        ("status --db typo.db", "no such file"),
        ("merge study.toml --db all.db", "not a SQLite database"),
        ("withdraw x --db typo.db --keep", "no such file"),
        ("withdraw x --db lab.db --erase", "no participant in this database has the code 'x'"),
        ("withdraw x --db lab.db", "--keep or --erase"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(tandem, tmp_path, open_study, line, message):
    open_study(write(tmp_path)).close()
    result = tandem(f"study {line}")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lab.db", "study.toml"]


def test_check_knows_of_this_computers_frozen_protocol(tandem, tmp_path, monkeypatch):
    monkeypatch.setattr("tandem.app.cli._window.require_display", lambda: None)
    monkeypatch.setattr("tandem.app.qt._main.application.run_study", lambda study, _: study.close())
    tandem("study new p.toml --preset quick")
    assert "warning: texts.consent" in tandem("study run p.toml --live").err
    assert "warning" not in tandem("study run p.toml --live").err
    assert "can be run" in tandem("study check p.toml").out
    (file := tmp_path / "p.toml").write_bytes(file.read_bytes().replace(b"[[replace", b"["))
    said = tandem("study check p.toml").out
    assert ("has changed since in texts" in said, "can be run" in said) == (True, False)


def test_a_drop_out_is_told_from_a_withdrawal(tandem, tmp_path, open_study):
    study = open_study(write(tmp_path))
    first = study.admit(Entrance("live", code="a")).participant
    study.admit(Entrance("live", first.slot, "b", replacing=first.id))
    tandem("study withdraw b --db lab.db --keep")
    people = tandem("study status --db lab.db --json").json["participants"]
    assert [one["left_because"] for one in people] == ["dropped-out", "withdrew"]
    tandem("study export --db lab.db --out t")
    assert ",dropped-out" in (tmp_path / "t/participants.csv").read_text("utf-8")
