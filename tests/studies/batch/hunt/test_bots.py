"""Hunting a developer's own bot, however it fails."""

import shlex
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tandem.engine._mcts.tactics import misses_block, misses_win
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._batch.hunt.replay import ask_again
from tandem.studies._batch.hunt.report import as_suite, describe_finding
from tandem.studies._common.errors import HuntError
from tandem.studies._reporting.junit_xml import junit
from tests.walks import after, random_game, wins_within

PROGRAM = f"exec:{shlex.quote(sys.executable)} bots.py"


def test_uct_finds_and_shortens_a_flaw_in_a_connect_four_bot(hunt):
    asked = {"game": "connect4", "agent": "uct", "features": ("blocks-loss",), "games": 150}
    hunted = hunt(target="bots.py:blind_in_column_six", **asked)
    (finding,) = hunted.findings
    assert after("connect4", " ".join([*finding.moves, "6"])).result == "first"
    assert len(finding.moves) <= 10
    assert ask_again(hunted.parameters, finding.moves, finding.fault_at)[0]
    mended = hunt(target="bots.py:careful", **asked | {"games": 30})
    assert (mended.findings, ask_again(mended.parameters, finding.moves, finding.fault_at)[0]) == (
        [],
        False,
    )


def test_every_way_of_failing_is_a_finding_and_the_hunt_goes_on(hunt):
    hunted = hunt(target="bots.py:troubled", agent="random", games=60, timeout=4)
    causes = {one.moves: (one.feature, one.cause.partition(":")[0]) for one in hunted.findings}
    assert causes == {
        ("a1",): ("no-crash", "KeyError at bots.py"),
        ("b1",): ("in-time", "no answer within 4 s"),
        ("c1",): ("no-crash", "exit status 3"),
        ("a2",): ("legal", "an answer that is no move"),
        ("b2",): ("legal", "an illegal move"),
    }
    assert (hunted.blocks[0]["games"], {one.fault_at for one in hunted.findings}) == (60, {2})


def test_a_black_box_gets_only_a_conditional_proof(hunt):
    assert hunt(target="bots.py:perfect", agent="exhaustive").proof == "conditional"
    varying = hunt(target="level3", agent="exhaustive", features=("takes-win",))
    assert (varying.findings, varying.proof, varying.chances) == ([], None, [])


def test_a_program_and_its_nonsense(hunt):
    assert hunt(target=f"{PROGRAM} plain", features=("legal",), games=30).findings == []
    hunted = hunt(target=f"{PROGRAM} babbles", agent="random", features=("legal",), games=60)
    (finding,) = hunted.findings
    assert (finding.moves, "\x1b" in describe_finding(hunted, finding)) == (("b2",), False)
    assert "<oops>" in ElementTree.fromstring(junit([as_suite(hunted)])).find(".//failure").text


def test_ones_own_feature(hunt):
    hunted = hunt(features=("bots.py:keeps_out_of_c3",), games=2000)
    (finding,) = hunted.findings
    assert (finding.detail, finding.moves) == ("it played c3", ("b2", "c3"))


def test_a_feature_that_reads_the_moves_gets_its_own_games_verdict(hunt, tmp_path):
    (tmp_path / "order.py").write_text(
        "def check(before, move, after, side):\n"
        "    return before.moves[:3] != ('c1', 'b2', 'a1') or 'c1 came first'\n"
    )
    asked = {"features": ("order.py:check",), "folder": str(tmp_path)}
    compiled = hunt(agent="random", games=2000, **asked)
    assert [one.moves for one in compiled.findings] == [("c1", "b2", "a1", "b1")]
    assert compiled.blocks[0]["failures"] == compiled.findings[0].games
    oracle, game = Oracle(compiled.parameters), compiled.parameters.game.name
    one, other = after(game, "a1 b2 c1"), after(game, "c1 b2 a1")
    assert one == other
    assert [bool(oracle.broken(state, "b1", "second")) for state in (one, other)] == [False, True]


def test_a_rare_random_crash_replays_with_its_seed(hunt):
    hunted = hunt(target="bots.py:unlucky", agent="random", features=("no-crash",), games=400)
    (finding,) = hunted.findings
    assert ask_again(
        replace(hunted.parameters, seed=finding.seed), finding.moves, finding.fault_at
    )[0]


def test_a_chatty_feature_blames_the_move_that_broke_it_and_hides_no_other(hunt):
    hunted = hunt(bug=3, agent="exhaustive", features=("bots.py:chatty", "never-loses"))
    assert {one.feature for one in hunted.findings} == {"bots.py:chatty", "never-loses"}
    assert {one.fault_at for one in hunted.findings if one.feature == "bots.py:chatty"} == {3}
    assert {one.fault_at % 2 for one in hunted.findings if one.feature == "never-loses"} == {0}


def test_a_stray_line_is_named_and_spoils_no_later_game(hunt):
    hunted = hunt(target=f"{PROGRAM} repeats", agent="random", features=("legal",), games=40)
    assert {"'z9'" in one.detail for one in hunted.findings} == {True}
    assert hunted.blocks[0]["failures"] < 20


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
    hunted = hunt(target="bot.py:choose", folder=str(tmp_path), agent="random", games=1)
    assert [one.cause for one in hunted.findings] == ["IndexError at bot.py:3"]
    assert "move 2 was never made" in describe_finding(hunted, hunted.findings[0])
