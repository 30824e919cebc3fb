"""A change to these signatures is a change of behaviour: raise SEARCH_VERSION with it."""

import json
import os
import subprocess
import sys

import pytest

from tandem.engine import analyse
from tandem.engine._mcts.compiled import inputs_of
from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.games import load
from tandem.studies import grade
from tandem.studies._batch.bench import signature
from tests.reference import DATA, GAMES
from tests.walks import random_game

PINNED = json.loads((DATA / "signatures.json").read_text("utf-8"))
LEARNED = json.loads((DATA / "learned.json").read_text("utf-8"))
# Between them these use every vector operation and the bit selection that has a fast path.
SAMPLE = ["connect4", "reversi", "pentago"]
ELSEWHERE = f"""
import json
from tandem.engine import analyse
from tandem.engine._mcts.compiled import search_kernels
from tandem.games import load
from tandem.studies._batch.bench import signature
simulate = search_kernels(load("connect4")).simulate
code = simulate.inspect_asm(simulate.signatures[0])
learned = analyse(load("connect4").start(), "learned:simulations=5000").moves
signatures = [signature(load(g)) for g in {SAMPLE}]
print(json.dumps(["pdep" in code or "ymm" in code, signatures, [m.visits for m in learned]]))
"""


@pytest.mark.parametrize("game", GAMES)
def test_the_search_behaves_as_its_version_says(game):
    assert signature(load(game)) == PINNED[str(SEARCH_VERSION)][game]


@pytest.mark.parametrize("game", LEARNED["visits"])
def test_the_learned_search_behaves_as_it_did(game):
    found = analyse(load(game).start(), "learned:simulations=5000")
    assert [stats.visits for stats in found.moves] == LEARNED["visits"][game]


@pytest.mark.parametrize("game", GAMES)
def test_a_network_sees_what_it_saw_when_people_trained_theirs(game):
    assert inputs_of(load(game))[1] == LEARNED["inputs"][game]


def test_a_study_under_way_meets_the_same_weights():
    assert {game: load(game).about.weights for game in GAMES} == LEARNED["weights"]


@pytest.mark.parametrize("game", LEARNED["grades"])
def test_a_study_under_way_meets_the_same_referee(game):
    graded = grade(random_game(game, 0)[4], "learned:simulations=5000")
    assert [round(one.q, 6) for one in graded.values()][:4] == LEARNED["grades"][game]


def test_the_portable_code_gives_the_same_numbers(tmp_path):
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "0"}
    printed = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        env=os.environ | generic | {"TANDEM_CACHE_DIR": str(tmp_path)},
        capture_output=True,
        check=True,
    ).stdout
    signatures = [PINNED[str(SEARCH_VERSION)][game] for game in SAMPLE]
    assert json.loads(printed) == [False, signatures, LEARNED["visits"]["connect4"]]
