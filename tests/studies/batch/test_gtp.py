"""Programs that speak GTP, in the arena and in a hunt."""

import json
import shlex
import sys

import pytest

BOT = """
import sys, time
from tandem.games import load
state, habit = load(sys.argv[1]).start(), sys.argv[2]
for line in sys.stdin:
    command, *words = line.split()
    answer = "="
    if command == "set_game" or words[1:] == ["pass"] or words[-1:] and words[-1][0] == "i":
        answer = "? syntax error"
    elif command in ("play", "genmove"):
        if state.legal_moves() == ["pass"]:
            state = state.play("pass")
        assert words[0] == {"first": "black", "second": "white"}[state.to_move]
        move = words[1].replace("j", "i") if words[1:] else state.legal_moves()[-1]
        state = state.play(move)
        if command == "genmove":
            if len(state.moves) > 2 and habit != "sound":
                move = {"hang": lambda: time.sleep(99), "die": lambda: sys.exit("no memory")}.get(
                    habit, lambda: habit
                )()
            answer = "thinking\\n= " + move.replace("i", "j" if len(move) == 2 else "i").upper()
    print(answer + "\\n", flush=True)
"""


@pytest.fixture
def bot(tmp_path):
    (file := tmp_path / "my bot.py").write_text(BOT, "utf-8")
    return lambda *words: shlex.quote("gtp:" + shlex.join([sys.executable, str(file), *words]))


@pytest.mark.parametrize(("game", "opening"), [("reversi", 57), ("nineboard", 3)])
def test_it_plays_whole_games_from_any_opening(game, opening, bot, tandem):
    line = f"arena {game} random {bot(game, 'sound')} --games 4 --opening {opening} --json"
    assert tandem(line).json["games"] == 4


def test_it_loses_by_resigning(bot, tandem):
    assert (
        tandem(f"arena tictactoe random {bot('tictactoe', 'resign')} --games 2 --json").json["wins"]
        == 2
    )


@pytest.mark.parametrize(
    ("habit", "feature", "words"),
    [
        ("z9", "legal", "'z9' is not a move"),
        ("die", "no-crash", "no memory"),
        ("hang", "in-time", "no answer"),
    ],
)
def test_a_hunt_tells_its_faults_apart(habit, feature, words, bot, tandem):
    options = "--agent random --games 1 --blocks 1 --seat first --timeout 1 --json"
    done = tandem(f"hunt tictactoe --target {bot('tictactoe', habit)} {options}")
    (finding,) = json.loads(done.out)["findings"]
    assert finding["feature"].startswith(feature)
    assert words in str(finding)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gtp:", "needs a command"),
        ("gtp:./no-such-bot", "cannot start ./no-such-bot"),
        ("'gtp:\"a'", "cannot read"),
    ],
)
def test_a_bad_command_is_named(name, cause, tandem):
    assert cause in tandem(f"arena tictactoe random {name}").err


def test_a_persons_match_runs_no_command(tandem):
    assert "unknown engine" in tandem("play tictactoe --opponent gtp:bot").err
