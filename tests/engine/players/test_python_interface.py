"""The search and its errors, as a notebook meets them."""

import dataclasses
import subprocess
import sys

import numpy as np
import pytest

from tandem.engine import analyse, consult
from tandem.games import TandemError, load
from tests.walks import after


@pytest.mark.parametrize("profile", ["classic", "strong"])
def test_analyse_gives_what_the_command_gives(tandem, profile):
    line = f"analyse connect4 --moves '4 4' --profile {profile} --simulations 3001 --threads 2"
    command = tandem(f"{line} --seed 5 --disable 1 --prioritise 7 --json").json
    engine = f"{profile}:simulations=3001,threads=2"
    result = analyse(after("connect4", "4 4"), engine, np.int64(5), disable="1", prioritise=["7"])
    assert result.best == command["best"]
    assert [(m.move, m.q, m.visits) for m in result.moves] == [
        (m["move"], m["q"], m["visits"]) for m in command["moves"]
    ]


def test_steering_acts_from_the_next_interval_on():
    adviser = consult(after("tictactoe"), "classic:simulations=400", intervals=4)
    before = adviser.simulate()
    adviser.steer("disable", " B2 ")
    later = [adviser.simulate() for _ in range(3)][-1]
    assert (later.of("b2").visits, later.simulations) == (before.of("b2").visits, 400)
    with pytest.raises(TandemError, match="used all its intervals"):
        adviser.simulate()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: analyse("connect4"), "a position is a State"),
        (lambda state: analyse(state, 3), "named by text"),
        (lambda state: analyse(state, "strnog"), "unknown engine 'strnog'"),
        (lambda state: analyse(state, "random"), "cannot advise"),
        (lambda state: analyse(state, "strong:seconds=0"), "seconds must be above 0"),
        (lambda state: analyse(state, seed=None), "seed must be a whole number"),
        (lambda state: analyse(state, disable=[4]), "a move is text"),
        (lambda state: analyse(state, disable="a1", prioritise="a1"), "cannot be both"),
        (lambda state: analyse(state, disable=state.legal_moves()), "must stay enabled"),
        (lambda _: analyse(after("tictactoe", "a1 a2 b1 b2 c1")), "the game is over"),
        (lambda state: consult(state, "level1"), "at least 3 simulations"),
        (lambda state: consult(state).steer("ban", "a1"), "'ban' is no action"),
        (lambda _: load("chess"), "unknown game"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, cause):
    with pytest.raises(TandemError, match=cause):
        call(after("tictactoe"))


def test_the_package_runs_as_a_module_and_help_loads_no_compiler(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "tandem", "--help"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Usage: tandem" in done.stdout
    assert [name for name in ("numba", "PySide6", "scipy") if name in done.stderr] == []


def test_a_result_shows_its_figures_and_names_a_move_that_it_lacks():
    result = analyse(after("tictactoe").play("b2"), "strong:simulations=300")
    first, row = result.moves[0], dataclasses.asdict(result.of(" A1"))
    assert (row["move"], row["q"], row["visits"]) == ("a1", first.q, first.visits)
    assert f"q={first.q}" in repr(first)
    with pytest.raises(TandemError, match="'b2' is not among the legal moves here: a1 b1"):
        list(map(result.of, ["a1", "b2"]))
    with pytest.raises(TandemError, match="not NoneType"):
        analyse(after("tictactoe"), disable=None)
