"""Any text from a developer's own code reaches the database, the files and the terminal."""

import json
import os
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tandem.studies._batch.stored_runs import list_batches, read_batch
from tandem.studies._reporting.junit_xml import JUnitCase, JUnitSuite, junit
from tandem.studies._reporting.page import write_page
from tests.reference import ROOT

EXAMPLES = ROOT / "docs/examples"
# Only Linux takes any bytes as a file's name.
NAME = os.fsdecode(b"b\xfc") if sys.platform == "linux" else "b"
ODD, SHOWN = r'"b\udcfc \x1b\x00 \U0001f600"', "b\\udcfc ?? \U0001f600"
MUTE = """
class Mute(Exception):
    def __str__(self): raise RuntimeError
    __repr__ = __str__
"""
BOT = f"""
import os
def choose(state):
    print({ODD})
    if "a1" not in state.legal_moves(): raise ValueError({ODD})
    if "b1" not in state.legal_moves(): raise Mute
    if "c1" not in state.legal_moves(): return Mute()
    return {ODD}
def verdict(*_): return {ODD}
def asserts(*_): assert False, {ODD}
def mute(*_): raise Mute
class Vague:
    def __bool__(self): raise ValueError({ODD})
def vague(*_): return Vague()
"""
HUNT = "hunt tictactoe --agent random --seat first --timeout 30"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(f"{NAME}.py").write_text(MUTE + BOT)


def strict(out):
    """As a reader in another language would be."""
    document = json.loads(out)
    return json.loads(json.dumps(document, ensure_ascii=False).encode())


def test_a_bots_odd_messages_and_moves_are_findings(tandem):
    ran = tandem(f"{HUNT} --games 60 --target {NAME}.py:choose --junit j.xml --json")
    found = {one["cause"].split()[0]: one["detail"] for one in strict(ran.out)["findings"]}
    assert (ran.status, found.keys()) == (1, {"ValueError", "Mute", "an"})
    assert (found["ValueError"], found["Mute"]) == (SHOWN, "<its str() raised RuntimeError>")
    assert SHOWN in ElementTree.parse("j.xml").find(".//testcase[@name='no-crash']/failure").text
    write_page(read_batch(None, *list_batches(None)), Path("r.html"))
    assert "ValueError at b" in Path("r.html").read_text("utf-8")


def test_a_features_odd_verdicts_are_findings(tandem):
    features = f"--feature {NAME}.py:verdict --feature {NAME}.py:asserts"
    ran = tandem(f"{HUNT} --games 2 --target random {features} --junit j.xml")
    assert (ran.status, ran.out.count(SHOWN)) == (1, 2)
    suite = ElementTree.parse("j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "2")


@pytest.mark.parametrize(("name", "shown"), [("mute", "raised RuntimeError>"), ("vague", SHOWN)])
def test_a_feature_that_fails_oddly_is_bad_input(name, shown, tandem):
    ran = tandem(f"{HUNT} --games 2 --target random --feature {NAME}.py:{name}")
    assert (ran.status, ran.err.endswith(f"{shown}\n")) == (2, True)


def edited(example, old, new):
    text = (EXAMPLES / example).read_text()
    assert old in text
    Path(f"{NAME}.py").write_text(text.replace(old, new) + MUTE)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (f"raise ValueError({ODD})", SHOWN),
        ("raise Mute", "raised RuntimeError>"),
        ("self.bag[Mute()] = 1", "RuntimeError"),
        (f"self.bag[{ODD}] = 1", "pumpkin_pie"),
    ],
)
def test_a_worlds_odd_text_is_in_its_finding(line, shown, tandem):
    edited("camp.py", "self.bag -= RECIPES[item]", line)
    ran = tandem(f"craft pumpkin_pie --world {NAME}.py:Camp --junit j.xml --report r.html --json")
    assert (ran.status, shown in strict(ran.out)["findings"][0]["cause"]) == (1, True)
    assert shown in ElementTree.parse("j.xml").find(".//failure").text
    assert "pumpkin_pie" in Path("r.html").read_text("utf-8")


def test_a_game_with_an_odd_name_is_tuned_and_its_odd_failure_is_told(tandem):
    shutil.copy(EXAMPLES / "dungeon.toml", f"{NAME}.toml")
    shutil.copy(EXAMPLES / "dungeon.py", f"{NAME}.py")
    line = f"tune {NAME}.py:Dungeon --runs 1 --generations 1 --individuals 5 --training 1 --fresh 2"
    ran = tandem(f"{line} --report r.html --json")
    assert (ran.status, bool(strict(ran.out))) == (0, True)
    assert ".py:Dungeon" in Path("r.html").read_text("utf-8")
    edited("dungeon.py", "self.torch -= 1", "raise Mute")
    ran = tandem(line)
    assert (ran.status, "<its str() raised RuntimeError>" in ran.out) == (1, True)


def test_junit_keeps_apart_names_that_differ_only_in_what_xml_cannot_hold():
    cases = [JUnitCase("a\x01", "one"), JUnitCase("a\x02", "two")]
    root = ElementTree.fromstring(junit([JUnitSuite("s", 0, cases)]))
    assert [case.get("name") for case in root.iter("testcase")] == ["a?", "a? (2)"]
