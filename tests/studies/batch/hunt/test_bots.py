"""Hunting a developer's own bot, however it fails."""

import shlex
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tandem.engine._mcts.tactics import misses_block, misses_win
from tandem.studies._batch.hunt.replay import ask_again
from tandem.studies._batch.hunt.wording import as_suite, describe
from tandem.studies._common.errors import HuntError
from tandem.studies._reporting.junit_xml import junit
from tests.walks import after, random_game, wins_within

PROGRAM = f"exec:{shlex.quote(sys.executable)} bots.py"


def test_uct_finds_and_shortens_a_flaw_in_a_connect_four_bot(hunt):
    asked = {"game": "connect4", "agent": "uct", "features": ("blocks-loss",), "games": 150}
    found = hunt(target="bots.py:blind_in_column_six", **asked)
    (finding,) = found.findings
    assert after("connect4", " ".join([*finding.moves, "6"])).result == "first"
    assert len(finding.moves) <= 10
    assert ask_again(found.spec, finding.moves, finding.fault_at)[0]
    mended = hunt(target="bots.py:careful", **asked | {"games": 30})
    assert (mended.findings, ask_again(mended.spec, finding.moves, finding.fault_at)[0]) == (
        [],
        False,
    )


def test_every_way_of_failing_is_a_finding_and_the_hunt_goes_on(hunt):
    found = hunt(target="bots.py:troubled", agent="random", games=60, timeout=4)
    causes = {one.moves: (one.feature, one.cause.partition(":")[0]) for one in found.findings}
    assert causes == {
        ("a1",): ("no-crash", "KeyError at bots.py"),
        ("b1",): ("in-time", "no answer within 4 s"),
        ("c1",): ("no-crash", "exit status 3"),
        ("a2",): ("legal", "an answer that is no move"),
        ("b2",): ("legal", "an illegal move"),
    }
    assert (found.blocks[0]["games"], {one.fault_at for one in found.findings}) == (60, {2})


def test_a_black_box_gets_only_a_conditional_proof(hunt):
    assert hunt(target="bots.py:perfect", agent="exhaustive").proof == "conditional"
    varying = hunt(target="level3", agent="exhaustive", features=("takes-win",))
    assert (varying.findings, varying.proof, varying.as_json()["exact"]) == ([], None, [])


def test_a_program_and_its_nonsense(hunt):
    assert hunt(target=f"{PROGRAM} plain", features=("legal",), games=30).findings == []
    found = hunt(target=f"{PROGRAM} babbles", agent="random", features=("legal",), games=60)
    (finding,) = found.findings
    assert (finding.moves, "\x1b" in describe(found, finding)) == (("b2",), False)
    assert "<oops>" in ElementTree.fromstring(junit([as_suite(found)])).find(".//failure").text


def test_ones_own_feature(hunt):
    found = hunt(features=("bots.py:keeps_out_of_c3",), games=2000)
    (finding,) = found.findings
    assert (finding.detail, finding.moves) == ("it played c3", ("b2", "c3"))


def test_a_rare_random_crash_replays_with_its_seed(hunt):
    found = hunt(target="bots.py:unlucky", agent="random", features=("no-crash",), games=400)
    (finding,) = found.findings
    assert ask_again(replace(found.spec, seed=finding.seed), finding.moves, finding.fault_at)[0]


def test_a_chatty_feature_blames_only_the_target_and_hides_no_other(hunt):
    found = hunt(bug=3, agent="exhaustive", features=("bots.py:chatty", "never-loses"))
    assert {one.feature for one in found.findings} == {"bots.py:chatty", "never-loses"}
    assert {one.fault_at % 2 for one in found.findings} == {0}


def test_a_stray_line_is_named_and_spoils_no_later_game(hunt):
    found = hunt(target=f"{PROGRAM} repeats", agent="random", features=("legal",), games=40)
    assert {"'z9'" in one.detail for one in found.findings} == {True}
    assert found.blocks[0]["failures"] < 20


def test_a_mended_bot_is_hunted_afresh_even_if_only_its_import_changed(hunt, tmp_path):
    (tmp_path / "bot.py").write_text("def choose(state):\n    return eval(open('brain').read())\n")
    for brain, failures in (("None", 3), ("state.legal_moves()[0]", 0)):
        (tmp_path / "brain").write_text(brain)
        asked = {"agent": "random", "features": ("legal",), "games": 3, "folder": str(tmp_path)}
        assert hunt(target="bot.py:choose", **asked).blocks[0]["failures"] == failures


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"target": "nowhere.py:choose"}, "there is no file"),
        ({"target": "bots.py:typo"}, "no function or class named 'typo'"),
        ({"target": "exec:./nowhere"}, "cannot start"),
        ({"target": f"exec:{shlex.quote(sys.executable)} -c pass"}, "exited with status 0"),
        ({"target": "levle3"}, "unknown engine"),
        ({"features": ("never-looses",)}, "did you mean never-loses"),
        ({"features": ("bots.py:faulty_feature",)}, "ZeroDivisionError"),
        ({"game": "connect4"}, "plays only tictactoe"),
        ({"game": "connect4", "target": "random", "agent": "exhaustive"}, "too large"),
        ({"target": "random", "bug": 1}, "only the target no-loss"),
    ],
)
def test_what_cannot_be_hunted_gets_a_reason(hunt, asked, message):
    with pytest.raises(HuntError, match=message):
        hunt(**asked)


@pytest.mark.parametrize(("game", "turn"), [("connect4", 1), ("nineboard", 1), ("pentago", 2)])
def test_immediate_wins_and_losses_against_a_slow_search(game, turn):
    seen = set()
    for seed in range(12 // turn**2):
        states = random_game(game, seed)
        for index, state in list(enumerate(states))[-5:-1]:
            side, left = state.to_move, turn - index % turn
            rival = "first" if side == "second" else "second"
            for move in state.legal_moves()[:8]:
                then = state.play(move)
                missed = wins_within(state, side, left) and not wins_within(then, side, left - 1)
                open_ = wins_within(then, rival, left + turn - 1) and not wins_within(
                    state, rival, left + turn
                )
                assert (misses_win(state, move), misses_block(state, move)) == (missed, open_)
                seen |= {missed, open_}
    assert seen == {True, False}


def test_a_crash_inside_a_library_is_placed_in_the_bots_own_file(hunt, tmp_path):
    (tmp_path / "bot.py").write_text("import random\ndef choose(_):\n  return random.choice([])")
    found = hunt(target="bot.py:choose", folder=str(tmp_path), agent="random", games=1)
    assert [one.cause for one in found.findings] == ["IndexError at bot.py:3"]
    assert "move 2 was never made" in describe(found, found.findings[0])
