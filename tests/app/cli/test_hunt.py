"""`hunt` and `replay`, as a CI job uses them."""

import json
import re
from xml.etree import ElementTree

from tests.walks import after


def test_a_finding_fails_the_job_and_its_command_replays_it(tandem, tmp_path):
    xml = tmp_path / "hunt.xml"
    result = tandem(f"hunt tictactoe --bug 1 --seat first --games 2000 --rules 2 --junit {xml}")
    assert (result.status, "Prediction" in result.out) == (1, True)
    suite = ElementTree.parse(xml).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    (command,) = re.findall(r"Replay  tandem (.*)", result.out)
    again = tandem(command)
    assert (again.status, "<- the fault" in again.out, "still fails" in again.out) == (
        1,
        True,
        True,
    )
    assert tandem(command.replace(" --bug 1", "")).status == 0


def test_the_json_and_a_longer_run_that_goes_on_from_a_shorter(tandem):
    line = "hunt tictactoe --bug 3 --preset paper --games 101 --json --blocks"
    short, longer = tandem(f"{line} 1"), tandem(f"{line} 2")
    found = json.loads(longer.out)
    assert (found["features"], found["blocks"][0]) == (
        ["never-loses"],
        json.loads(short.out)["blocks"][0],
    )
    assert "1 of 2 blocks are already" in longer.err
    assert [block["games"] for block in found["blocks"]] == [101, 101]
    assert {"moves", "fault_at", "board"} <= found["findings"][0].keys()


def test_hunts_that_differ_share_no_junit_name(tandem, tmp_path):
    xml, names = tmp_path / "hunt.xml", []
    for more in ("", "--seat first", "--seat second", "--agent uct", "--seed 1"):
        tandem(f"hunt tictactoe --target random --agent random --games 2 {more} --junit {xml}")
        cases = ElementTree.parse(xml).iter("testcase")
        names += [(case.get("classname"), case.get("name")) for case in cases]
    assert len(set(names)) == len(names) == 20
    assert ("tictactoe.random.random.seat-second", "never-loses") in names


def test_a_replay_checks_ones_own_feature_at_the_move_that_broke_it(tandem, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (own := tmp_path / "own.py").write_text("def holds(b, move, a, side): return move != 'b2'\n")
    line = "hunt tictactoe --target random --agent random --games 50 --feature own.py:holds"
    text = tandem(line).out
    assert set(re.findall(r"move \d was (\w+)", text)) == {"b2"}
    replays = re.findall("Replay  tandem (.*)", text)
    assert [tandem(replay).status for replay in replays] == [1, 1]
    own.write_text("def holds(b, move, a, side): return True\n")
    assert [tandem(replay).status for replay in replays] == [0, 0]


def test_a_missed_win_is_named(tandem, tmp_path):
    (bot := tmp_path / "bot.py").write_text("def choose(state): return state.legal_moves()[0]\n")
    line = f"hunt tictactoe --target {bot}:choose --feature takes-win --agent uct --timeout 60"
    findings = json.loads(tandem(f"{line} --games 300 --json").out)["findings"]
    assert findings
    for finding in findings:
        before = after("tictactoe", " ".join(finding["moves"][:-1]))
        assert before.play(finding["detail"].removesuffix(" wins")).result == before.to_move
