"""Games as they are written: environments, OpenSpiel, text programs and rule sheets."""

import random
import shutil
import sys
import venv
from pathlib import Path

import pytest

from tandem.games import load
from tandem.games._gdl.interpreter import Interpreter
from tandem.studies._batch.adapters.prompts import Dialogue, Prompts
from tests.systems import WINDOWS

EXAMPLES = Path(__file__).parents[4] / "docs" / "examples"
QUIZ = f"exec:{sys.executable} quiz.py"
PROMPTS = """
[[prompts]]
text = ">"
answers = ["look", "pick", "quit", "sing"]
odd = false

[[prompts]]
text = "which door (*)?"
numbers = [1, 3]
"""


@pytest.mark.parametrize(
    "game",
    [
        "gym:Blackjack-v1",
        "gym:FrozenLake-v1(is_slippery=False)",
        "gym:Pendulum-v1",
        "openspiel:kuhn_poker",
        "openspiel:goofspiel(num_cards=4)",
        "openspiel:pig(winscore=10)",
        "connect4",
        "startrek",
        f"{EXAMPLES}/hexapawn.kif",
        f"{EXAMPLES}/dungeon.py:Dungeon",
        f"{EXAMPLES}/camp.py:Camp",
    ],
    ids=lambda game: Path(game).name,
)
def test_a_sound_game_is_played_and_has_no_finding(hunt, game):
    result = hunt(game, "--timeout 60", games=40)
    assert result["findings"] == []
    assert result["coverage"]["steps"] > 40


def test_tictactoe_itself_is_hunted_without_its_bot(hunt):
    assert "never-stuck" in hunt("tictactoe", "--target none --timeout 60")["features"]


def test_an_observation_must_be_in_its_space(hunt):
    pytest.importorskip("pettingzoo")
    (finding,) = hunt("envs.py:Slope")["findings"]
    assert (finding["feature"], finding["actions"]) == ("as-declared", ["1"] * 6)


def test_a_parallel_environment_is_played(hunt):
    pytest.importorskip("pettingzoo")
    (finding,) = hunt("envs.py:Bids")["findings"]
    assert finding["cause"].startswith("ZeroDivisionError at envs.py")
    assert sorted(finding["actions"]) == ["1", "2"]


def test_a_sheet_may_have_chance_and_simultaneous_moves(hunt):
    (finding,) = hunt("dice.kif")["findings"]
    assert finding["cause"] == "ann has no goal value at the end"
    assert finding["actions"] == ["ann: (say 2)", "bob: (say 2)", "random: (say 2)"]


def test_the_interpreter_plays_a_sheet_as_its_propnet_does():
    file, chooser = EXAMPLES / "hexapawn.kif", random.Random(0)
    rules = Interpreter(file.read_text())
    for _ in range(20):
        facts, state = rules.start, load(file).start()
        while not (seen := rules.inspect(facts))[0]:
            legal = seen[1]
            mover = rules.roles[state.to_move == "second"]
            assert sorted(legal[mover]) == sorted(state.legal_moves())
            moves = {role: chooser.choice(own) for role, own in legal.items()}
            facts, state = rules.advance(facts, moves), state.play(moves[mover])
        assert state.result


def test_the_interpreter_follows_recursive_rules():
    rules = Interpreter(
        """
        (role a) (init (edge 1 2)) (init (edge 2 3)) (init (edge 3 1)) (legal a cut)
        (<= (path ?x ?y) (true (edge ?x ?y)))
        (<= (path ?x ?z) (path ?x ?y) (path ?y ?z))
        (<= (next (edge 1 2)) (does a cut))
        (<= terminal (not (path 1 1))) (goal a 0)
        """
    )
    assert not rules.inspect(rules.start)[0]
    assert rules.inspect(rules.advance(rules.start, {"a": "cut"}))[0]


@pytest.mark.parametrize("described", [True, False])
def test_a_text_program_is_driven_through_a_terminal(hunt, replay, folder, described):
    (folder / "quiz.toml").write_text(PROMPTS)
    more = "--timeout 60 --feature repeatable" + " --prompts quiz.toml" * described
    findings = hunt(QUIZ, more, games=100)["findings"]
    assert sorted(one["cause"] for one in findings) == [
        "IndexError at quiz.py:13",
        "ValueError at quiz.py:11",
    ]
    assert {len(one["actions"]) for one in findings} == {2}
    assert replay(findings[0]).status == 1


def test_a_game_runs_in_a_python_that_has_no_tandem(hunt, replay, folder, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(folder / "bare")
    (finding,) = hunt("Sticks", "--python bare")["findings"]
    assert (
        str(Path("bare/Scripts/python.exe" if WINDOWS else "bare/bin/python")) in finding["replay"]
    )
    assert replay(finding).status == 1


def test_a_game_may_be_part_of_a_package(hunt, folder):
    (package := folder / "cave").mkdir()
    (package / "__init__.py").touch()
    shutil.copy(folder / "faulty.py", package / "base.py")
    (package / "game.py").write_text("from .base import Sticks as Game\n")
    result = hunt("cave/game.py:Game")
    assert [one["feature"] for one in result["findings"]] == ["never-stuck"]
    assert "cave/base.py" in result["coverage"]["lines_run"]


@pytest.mark.parametrize("prompt", ["Choice:", "7) Quit", "Gold 10 >"])
def test_a_menu_is_tried_whatever_its_prompt(prompt):
    dialogue = Dialogue(Prompts([]))
    dialogue.show(f"5) Bet\n6. Train\n{prompt}", prompt)
    assert {"5", "6"} <= set(dialogue.actions())


@pytest.mark.parametrize(
    ("game", "cause"),
    [(f"exec:{sys.executable} quizz.py", "can't open file"), ("faulty.py:Nameless", "__str__")],
)
def test_what_cannot_be_tested_is_bad_input_and_no_finding(tandem, folder, game, cause):
    ran = tandem(f"hunt '{game}' --games 3")
    assert (ran.status, cause in ran.err) == (2, True)
