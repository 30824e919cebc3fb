import pytest

from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.engine._mcts.steering import UNSTEERED
from tandem.engine._players.spec import search_settings
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import Grade, examine, grade
from tandem.studies._match.loop import Position
from tandem.studies._match.setup import free_play
from tandem.studies._play.service import MatchService
from tandem.studies._store.database import Store
from tandem.studies._store.matches import MatchLog
from tests.databases import column, locked, rows
from tests.studies.sitter import ADVISER, Sitter
from tests.waiting import wait_for
from tests.walks import after


def analysis(*moves):
    return Analysis(tuple(MoveStats(*move) for move in moves), moves[0][0], UNSTEERED, 0)


FOUR = analysis(("a", 70, 0, 30), ("b", 50, 10, 40), ("c", 55, 0, 45), ("d", 54, 0, 46))


@pytest.mark.parametrize(
    ("move", "previous", "expected"),
    [
        ("a", None, Grade(70, 70, 1, 0, good=True, mistake=False, choice_matters=True)),
        ("a", 90, Grade(70, 70, 1, 0, good=True, mistake=True, choice_matters=True)),
        ("c", 74.9, Grade(55, 70, 2, 15, True, False, True, label="inaccuracy")),
        ("d", 10, Grade(54, 70, 4, 16, False, False, True, label="mistake")),
    ],
)
def test_the_measures(move, previous, expected):
    assert grade(FOUR, move, previous) == expected


@pytest.mark.parametrize(
    ("moves", "matters"),
    [
        ([("a", 1, 0, 1)], False),
        ([("a", 0, 0, 1, "loss", 2), ("b", 0, 0, 1, "loss", 8)], False),
        ([("a", 0, 0, 1, "loss", 2), ("b", 0, 1, 0, "draw")], True),
        ([("a", 0, 0, 1, "loss", 2), ("b", 0, 0, 1)], True),
    ],
)
def test_positions_in_which_the_choice_cannot_matter(moves, matters):
    assert grade(analysis(*moves), "a", None).choice_matters == matters


def test_neither_the_condition_nor_steering_changes_a_grade(service, db):
    steered = Sitter(service, adviser=ADVISER)
    now = steered.turn()
    steered.match.steer(now, "disable", list("234567"))
    steered.match.simulate(now)
    steered.play(steered.turn(interval=2), "1")
    alone = Sitter(service)
    alone.play(alone.turn(), "1")
    service.close()
    one, two = rows(db, "SELECT q, best_q, rank FROM grades")
    assert one == two
    assert one["rank"] > 1


def test_the_strong_referees_grades_can_be_computed_again(service, db, monkeypatch):
    monkeypatch.setattr("tandem.studies._match.setup.referee", lambda game: referee(game, "strong"))
    now = Sitter(service).play_out()
    service.close()
    previous = None
    for stored in rows(db, "SELECT * FROM grades ORDER BY ply"):
        ply = now.position.plies[stored["ply"] - 1]
        again = examine(ply.before, search_settings(now.setup.referee.engine), stored["seed"])
        query = "SELECT q FROM grade_moves WHERE ply = ? ORDER BY move"
        assert column(db, query, stored["ply"]) == [stats.q for stats in again.moves]
        assert (vars(grade(again, ply.move, previous)) | {"label": None}).items() <= stored.items()
        previous = stored["q"]
    assert previous is not None


def leave_ungraded(db, rules_version=1):
    with Store(db) as store:
        log = MatchLog.begin(store, free_play("tictactoe"), rules_version)
        position = Position(after("tictactoe"))
        for move in ("b2", "b1", "b3"):  # the last throws away a won game
            position = position.play(move)
            log.move(position, 1.0)


def test_what_a_crash_left_ungraded_is_graded_at_the_next_launch(db):
    leave_ungraded(db, rules_version=99)
    leave_ungraded(db)
    service = MatchService(db)
    wait_for(lambda: len(column(db, "SELECT q FROM grades")) == 2)
    service.close()
    assert rows(db, "SELECT sound, good, choice_matters FROM grades ORDER BY ply") == [
        {"sound": 1, "good": 1, "choice_matters": 0},
        {"sound": 0, "good": 0, "choice_matters": 1},
    ]
    assert column(db, "SELECT count(*) FROM graded_moves WHERE q IS NULL") == [2]


def test_the_referee_reports_a_failed_write_and_tries_again(service, db):
    leave_ungraded(db)
    with locked(db):
        service._referee.notify()
        assert "locked" in wait_for(lambda: service.grading_trouble)
    wait_for(lambda: not service.grading_trouble)
    assert column(db, "SELECT ply FROM grades") == [1, 3]
