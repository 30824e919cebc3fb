"""`tandem train`, and matches with what it saves."""

import json

import pytest

from tandem.engine._mcts.weights import weights_for
from tandem.studies._batch.stored_runs import list_batches, read_batch
from tests.databases import column, execute
from tests.networks import random_weights, saved
from tests.reference import ROOT
from tests.studies.sitter import Sitter

SHORT = "--minutes 0.005 --games 4 --seconds 0.002 --workers 2"


@pytest.mark.parametrize(
    "game", ["tictactoe", ROOT / "docs/examples/hexapawn.kif"], ids=["built-in", "sheet"]
)
def test_its_weights_play_in_the_arena(game, tandem, tmp_path):
    done = tandem(f"train {game} {SHORT} --json --report {tmp_path}/r.html").json
    assert (done["games"], len(done["curve"])) == (4, 10)
    assert done["self_play_games"] > 1000
    assert done["interval"][0] <= done["score"] <= done["interval"][1]
    assert "Score against strong" in (tmp_path / "r.html").read_text("utf-8")
    line = f"arena {game} learned:weights={done['file']} random --simulations 20 --games 20 --json"
    assert tandem(line).json["score"] > 60


def test_a_run_goes_on_from_its_last_stage(tandem, db, tmp_path):
    line = f"train tictactoe {SHORT} --db {db} --save {tmp_path}/w.npz --json"
    first = tandem(line).json
    assert tandem(line).json == first
    execute(db, "DELETE FROM job_results WHERE task > 3")
    kept = column(db, "SELECT result FROM job_results ORDER BY task")
    (batch,) = list_batches(db)
    assert "unfinished" in read_batch(db, batch).sections[0].blocks[0].text
    again = tandem(line)
    assert "4 of 11 stages are already" in again.err
    assert column(db, "SELECT result FROM job_results ORDER BY task")[:4] == kept
    assert again.json["curve"][:4] == first["curve"][:4]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--minutes nan", "minutes must be above 0"),
        ("--seconds 0", "seconds must be above 0"),
        ("--games 3", "must be even"),
        ("--save notes.txt", "must end in .npz"),
    ],
)
def test_bad_input_is_refused_before_any_work(options, cause, tandem, db):
    assert cause in tandem(f"train tictactoe {options} --db {db}").err
    assert not db.exists()


def test_a_match_stores_its_weights_and_goes_on_only_with_them(service, db, tmp_path):
    weights = random_weights("tictactoe")
    file = saved(weights, tmp_path / "My Weights.npz")
    sitter = Sitter(service, "tictactoe", opponent=f"learned:weights={file},simulations=50")
    sitter.play(sitter.turn())
    sitter.match.leave()
    (stored,) = column(db, "SELECT parameters FROM engines WHERE role = 'opponent'")
    assert json.loads(stored) == {"weights": str(file.resolve()), "hash": weights.hash}
    (unfinished,) = service.unfinished()
    saved(random_weights("tictactoe", 1), file)
    weights_for.cache_clear()
    stopped = Sitter(service, resume=unfinished).until(lambda now: now.failure)
    assert f"this needs the weights {weights.hash}" in stopped.failure


def test_a_hunt_takes_weights_from_a_path_with_capitals(tandem, tmp_path):
    file = saved(random_weights("tictactoe"), tmp_path / "My_Weights.npz")
    options = "--agent random --games 2 --blocks 1 --feature legal"
    assert tandem(f"hunt tictactoe --target learned:weights={file} {options}").status == 0
