"""Whole games under the learned referee: labels, hindsight, and what is stored of them."""

import itertools
import shutil

import pytest

from tandem.engine._mcts.analysis import Analysis
from tandem.engine._refereeing.assessment import PracticalStats
from tandem.games import TandemError, load
from tandem.studies import grade
from tandem.studies._match import grades
from tandem.studies._play.review import read_review
from tandem.studies._play.service import MatchService
from tandem.studies._store.database import Store
from tandem.studies._store.merge import merge_into
from tests.databases import column, contents, execute, rows
from tests.reference import ROOT
from tests.studies.sitter import Sitter
from tests.waiting import wait_for
from tests.walks import after, random_game

LIGHT = "learned:simulations=20000"


def graded(tandem, record, referee=LIGHT):
    game = record.partition(":")[0]
    return tandem(f"grade {game} --moves '{record}' --referee {referee} --json").json


@pytest.mark.parametrize(
    ("q", "faults", "label"),
    [
        (80, {}, "best"),
        (75, {}, "good"),
        (65, {}, "inaccuracy"),
        (50, {}, "mistake"),
        (49.9, {}, "blunder"),
        (79, {"sound": False}, "inaccuracy"),
        (79, {"careless": True}, "mistake"),
        (0, {"careless": True}, "blunder"),
    ],
)
def test_labels(q, faults, label):
    moves = PracticalStats("a", estimate=80), PracticalStats("b", estimate=q, **faults)
    assert grades.grade(Analysis(moves, "a"), "b", None).label == label


def test_no_move_is_blamed_for_falling_short_of_an_unsound_one():
    moves = PracticalStats("a", estimate=80, sound=False), PracticalStats("b", estimate=60)
    verdict = grades.grade(Analysis(moves, "b"), "b", None)
    assert (verdict.rank, verdict.loss, verdict.good, verdict.label) == (2, 20, False, "best")


def test_allowing_a_win_in_one_is_flagged_in_a_lost_position(tandem):
    game = graded(tandem, "connect4: 3 3 1 5 1 5 7 6 7 3 1 1 2 4 2 2")
    slip, turn = game["moves"][14], game["moves"][game["turning_point"] - 1]
    assert (slip["ply"], slip["sound"], slip["choice_matters"]) == (15, True, True)
    assert slip["label"] in ("mistake", "blunder")
    assert (turn["side"], turn["sound"], game["result"]) == ("first", False, "second")


def test_what_is_proven_later_is_carried_back(tandem):
    record = "nineboard: e5 d4 c3 g7 b2 e4 e3 e9 d9 c8 i4 h3 f9 g9 a8 c4 h1 f1 h2 f4"
    moves = graded(tandem, record)["moves"]
    assert [moves[n]["proven"] for n in (16, 17, 18, 19)] == ["loss", "win", "loss", "win"]
    assert moves[16]["q"] < 35


@pytest.mark.parametrize("game", ["nineboard", "inverted-pentago", "tictactoe"])
def test_neighbouring_grades_never_contradict_each_other(tandem, game):
    record = f"{game}: {' '.join(random_game(game, 2)[-1].moves)}"
    moves = graded(tandem, record, "learned:simulations=1000")["moves"]
    turned = {"win": "loss", "draw": "draw", "loss": "win"}
    checked = 0
    for move, reply in itertools.pairwise(moves):
        same = move["side"] == reply["side"]
        after_it = reply["best_q"] if same else 100 - reply["best_q"]
        assert abs(move["q"] - after_it) <= 20
        if reply["sound"] and reply["proven"]:
            assert move["proven"] == (reply["proven"] if same else turned[reply["proven"]])
            checked += 1
    assert checked


def test_a_small_rule_sheet_is_proven():
    graded = grade(load(ROOT / "docs/examples/hexapawn.kif").start(), LIGHT)
    assert [one.sound for one in graded.values()] == [True, False, False, True]


def test_a_position_is_graded_alike_from_python_and_the_command(tandem):
    found = grade(after("connect4", "4 4 5"), LIGHT)
    coming = graded(tandem, "connect4: 4 4 5")["next"]
    assert {one["move"]: one["q"] for one in coming} == {move: g.q for move, g in found.items()}
    assert {move for move, one in found.items() if one.good} == {"3", "6"}
    assert "The moves that could come next" in tandem("grade tictactoe").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tictactoe --moves 'b2 b2'", "that cell is taken"),
        ("tictactoe --moves 'connect4: 4'", "of connect4, not of tictactoe"),
        ("tictactoe --referee random", "a referee is learned, strong or classic"),
        ("tictactoe --referee learned:seconds=1", "at least 1,000 simulations"),
    ],
)
def test_what_cannot_be_graded_says_why(tandem, arguments, cause):
    refused = tandem(f"grade {arguments}")
    assert (refused.status, cause in refused.err) == (2, True), refused.err


@pytest.mark.parametrize("given", ["connect4", None])
def test_grade_wants_a_position_with_moves(given):
    with pytest.raises(TandemError, match="takes a position" if given else "the game is over"):
        grade(given or random_game("tictactoe", 0)[-1])


def test_stored_grades_are_those_of_the_review_and_take_in_the_opponent(service, db):
    now = Sitter(service, "nineboard").play_out()
    service.close()
    with Store(db, "read") as store:
        review = read_review(store, *column(db, "SELECT id FROM matches"))
    stored = rows(db, "SELECT * FROM hindsight ORDER BY ply")
    assert len(stored) == len(now.position.plies)
    for n, row in enumerate(stored):
        assert vars(review.grade(n)).items() <= row.items()
        assert row["turning_point"] == (n == review.graded.turning_point)
    query = "SELECT ply, q, best_q, rank, mistake, sound, label FROM {} WHERE ply % 2 ORDER BY ply"
    assert rows(db, query.format("grades")) == rows(db, query.format("hindsight"))


def test_a_crash_before_looking_back_is_made_good_at_the_next_launch(service, db):
    Sitter(service, "nineboard").play_out()
    service.close()
    query = "SELECT * FROM graded_moves JOIN hindsight USING (match_id, ply) ORDER BY ply"
    whole = rows(db, query)
    execute(db, "DELETE FROM hindsight; DELETE FROM assessments WHERE ply = 6")
    execute(db, "UPDATE grades SET q = 1")
    MatchService(db).close()
    assert rows(db, query) == whole != []


@pytest.mark.parametrize("order", [1, -1], ids=["provisional first", "final first"])
def test_a_merge_ends_with_the_final_grades(service, db, tmp_path, order):
    sitter, early, out = Sitter(service, "nineboard"), tmp_path / "early.db", tmp_path / "all.db"
    now = sitter.play(sitter.play(sitter.turn()))
    wait_for(lambda: len(column(db, "SELECT q FROM grades")) == 2)
    service.store.back_up(early)
    sitter.match.resign()
    sitter.until(lambda now: now.ending)
    service.close()
    assert len(column(db, "SELECT ply FROM hindsight")) == len(now.position.plies)
    assert column(early, "SELECT q FROM grades") != column(db, "SELECT q FROM grades")
    for source in (early, shutil.copy(db, tmp_path / "late.db"))[::order]:
        assert merge_into([source], out).conflicts == []
    assert contents(out) == contents(db)
