"""A rule sheet, or another package's game, wherever a game's name goes."""

import contextlib
import json
import os
import subprocess
import sys

import pytest

from tandem.games import load
from tandem.games._kernel.folders import cache_folder
from tandem.studies._match.loop import Position
from tandem.studies._match.notation import split_moves, write_record
from tandem.studies._play.records import pasted
from tandem.studies._play.service import MatchService
from tandem.studies._protocol import reading
from tandem.studies._sessions.draft import Draft
from tests.databases import column
from tests.protocols import LIVE, go_through, write
from tests.studies.sitter import Sitter


def elsewhere(*words, **environment):
    """In a process of its own."""
    code = "import sys; from tandem.app.cli._main import main; sys.exit(main())"
    command = [sys.executable, "-c", code, *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def forget(name):
    (cache_folder("sheets") / f"{name}.kif").unlink(missing_ok=True)


def test_moves_in_brackets_are_split_and_pasted_whole():
    assert split_moves(["(claim (link a b)),noop;(drop 4)(drop 5) e5"]) == [
        "(claim (link a b))",
        "noop",
        "(drop 4)",
        "(drop 5)",
        "e5",
    ]
    moves = ["(move a 1 a 2)", "(move b 4 b 3)"]
    for text in (
        write_record(Position.after(load("hexapawn.kif"), moves)),
        "hexapawn.kif: 1. (MOVE a 1  a 2) 2) (move b 4 b 3)",
    ):
        assert pasted(text, load("connect4")).positions[-1].moves == moves


def test_analysis_proves_a_win_and_takes_steering(tandem):
    moves = "(move a 1 a 2) (move d 4 d 3) (move a 2 a 3) (move d 3 d 2)"
    line = f"analyse hexapawn.kif --simulations 3000 --json --moves '{moves}'"
    found = tandem(line).json
    assert (found["best"], [m["proven"] for m in found["moves"] if m["move"] == found["best"]]) == (
        "(move a 3 b 4)",
        ["win"],
    )
    assert tandem(f"{line} --disable '(move a 3 b 4)'").json["best"] != found["best"]
    assert tandem("perft hexapawn.kif 3 --json").json["counts"] == [4, 16, 66]


@pytest.mark.processes
def test_engines_play_it_on_workers(tandem):
    assert tandem("arena hexapawn.kif level5 random --games 20 --json").json["score"] >= 90
    assert tandem("balance 'My Bridges.KIF' --simulations 50 --games 6 --json").json["games"] == 6
    assert "<b>North</b>" in tandem("games 'My Bridges.KIF'").out


@pytest.mark.parametrize("agent", ["xcs", "uct"])
def test_a_bot_is_hunted_and_the_finding_replays(agent, tandem, folder):
    (folder / "bot.py").write_text("def choose(state):\n    return state.legal_moves()[0]\n")
    ran = tandem(f"hunt hexapawn.kif --target bot.py:choose --agent {agent} --games 30 --workers 1")
    assert ran.status == 1
    command = next(line for line in ran.out.splitlines() if "tandem replay" in line)
    again = tandem(command.partition("tandem ")[2])
    assert ("hexapawn.kif" in command, again.status) == (True, 1)
    assert "turn: white" in again.out


def test_a_match_is_advised_graded_and_resumed_without_its_file(service, db, folder):
    sitter = Sitter(service, "hexapawn.kif", adviser="classic:simulations=300")
    before = sitter.play(sitter.turn())
    service.close()
    (folder / "hexapawn.kif").unlink()
    forget(before.setup.game)
    with contextlib.closing(MatchService(db)) as again:
        (stored,) = again.unfinished()
        assert stored.moves == tuple(before.position.moves)
        assert Sitter(again, resume=stored).play_out().ending.result
    assert column(db, "SELECT name FROM sheets") == [before.setup.game.name]


def test_a_study_runs_merges_and_reports_without_the_file(open_study, folder, tandem):
    (folder / "lab").mkdir()
    (folder / "hexapawn.kif").rename(folder / "lab/Hexapawn.kif")
    file = write(folder / "lab", design={"games": ["Hexapawn.kif"]})
    study, (name,) = open_study(file), reading.load(file).design.games
    go_through(study.admit(LIVE))
    study.close()
    (folder / "lab/Hexapawn.kif").unlink()
    assert tandem("study merge lab.db --db all.db").status == 0
    forget(name)
    for line in ("baseline --matches 2", "report --out r.html", "export --out tables"):
        ran = elsewhere("study", *line.split(), "--db", "all.db")
        assert ran.returncode == 0, ran.stderr
    assert "Hexapawn" in (folder / "r.html").read_text("utf-8")
    assert column(folder / "all.db", "SELECT count(*) FROM grades") == column(
        folder / "all.db", "SELECT count(*) FROM moves WHERE player = 'person'"
    )


def test_a_simulated_study_keeps_its_sheet(folder, tandem):
    file = write(folder, design={"games": ["hexapawn.kif"]})
    assert tandem(f"study simulate {file} --participants 1 --db s.db").status == 0
    assert column(folder / "s.db", "SELECT name FROM sheets") == [load("hexapawn.kif").name]


def test_editing_keeps_a_sheets_path_and_changing_the_sheet_changes_the_protocol(folder):
    file = write(folder, design={"games": ["hexapawn.kif"]})
    draft = Draft(file)
    draft.table["design"]["games"].append(draft.add_sheet(folder / "My Bridges.KIF"))
    draft.save(draft.judge().protocol)
    assert '["hexapawn.kif", "My Bridges.KIF"]' in file.read_text("utf-8")
    before = reading.load(file).id
    with (folder / "hexapawn.kif").open("a") as sheet:
        sheet.write("(column e) (left d e)")
    assert reading.load(file).id != before


@pytest.mark.parametrize("game", ["hexapawn.kif", "tictactoe"])
def test_a_sound_game_passes_the_check(game, tandem):
    found = tandem(f"games check {game} --json").json
    assert (found["cause"], found["complete"]) == (None, game == "tictactoe")
    assert found["positions"] > 5000


@pytest.fixture
def package(folder):
    """The example package, as pip would leave it."""
    (about := folder / "sticks/tandem_sticks-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: tandem-sticks\nVersion: 1.0\nSummary: Take sticks.\n")
    (folder / "sticks/telling.py").write_text(
        "from tandem.games.kit import Reason\n"
        "def reasons(state, move):\n    yield Reason('takes', f'It takes {move}.')\n"
    )
    (about / "entry_points.txt").write_text(
        "[tandem.games]\nsticks = sticks:RULES\n[tandem.reasons]\nsticks = telling:reasons\n"
    )
    return lambda *words: elsewhere(*words, PYTHONPATH=str(folder / "sticks"))


def test_another_packages_game_is_listed_checked_searched_and_hunted(package):
    assert "Take sticks." in package("games").stdout
    assert "every position that can arise" in package("games", "check", "sticks").stdout
    assert json.loads(package("analyse", "sticks", "--json").stdout)["best"] == "1"
    assert "2: It takes 2." in package("analyse", "sticks", "--explain").stdout
    hunted = package("hunt", "sticks", "--target", "random", "--games", "20", "--workers", "1")
    assert (hunted.returncode, "left: " in hunted.stdout) == (1, True)


@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        (
            "    return count",
            "    return count * (state.left != 14)",
            1,
            "no legal move, although the game is not over.\nThe shortest sequence: 1 3 3",
        ),
        ("max_length=21", "max_length=9", 1, "past max_length, 9"),
        (
            "import numpy as np",
            "import nothing",
            2,
            "cannot load sticks from sticks:RULES: ModuleNotFound",
        ),
        (
            "return state.player",
            "return state.nobody",
            2,
            "numba cannot compile sticks: Unknown attribute 'nobody'",
        ),
    ],
)
def test_a_fault_in_a_packages_game_is_named(old, new, status, said, package, folder):
    file = folder / "sticks/sticks.py"
    file.write_text(file.read_text().replace(old, new))
    ran = package("games", "check", "sticks")
    assert (ran.returncode, said in ran.stdout + ran.stderr) == (status, True), ran
