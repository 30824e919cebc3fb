import json

import pytest

from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.games import IllegalMoveError
from tests.databases import column, rows
from tests.studies.sitter import ADVISER, Sitter
from tests.waiting import wait_for


@pytest.mark.parametrize("game", ["connect4", "inverted-pentago"])
@pytest.mark.parametrize("adviser", [None, ADVISER])
@pytest.mark.parametrize("person", ["first", "second"])
def test_a_whole_match_is_stored_and_graded(service, db, game, adviser, person):
    end = Sitter(service, game, person=person, adviser=adviser).play_out().ending
    wait_for(lambda: column(db, "SELECT 1 FROM hindsight"))
    service.close()
    (match,) = rows(db, "SELECT * FROM matches")
    assert (match["result"], match["assisted"]) == (end.result, adviser is not None)
    assert match["started_at"] <= match["ended_at"]
    moves = rows(db, "SELECT * FROM moves ORDER BY ply")
    assert [(m["side"], m["move"]) for m in moves] == [(p.side, p.move) for p in end.position.plies]
    assert all(move["thinking_seconds"] > 0 for move in moves)
    own = [move["ply"] for move in moves if move["side"] == person]
    assert column(db, "SELECT ply FROM graded_moves WHERE rank >= 1 ORDER BY ply") == own
    assert column(db, "SELECT ply FROM advice ORDER BY ply") == (own if adviser else [])
    assert len(set(column(db, "SELECT seed FROM engines"))) == (3 if adviser else 2)
    assert column(db, "SELECT search_version FROM runs") == [SEARCH_VERSION]


def test_unassisted_snapshots_hold_no_advice(service):
    sitter = Sitter(service)
    sitter.play_out()
    assert {now.advice for now in sitter.seen} == {None}


def test_the_advice_shown_and_each_steering_action_are_stored(service, db):
    sitter = Sitter(service, adviser=ADVISER)
    shown = [sitter.turn()]
    sitter.match.steer(shown[0], "disable", ["1", "4"])
    sitter.match.steer(shown[0], "prioritise", ["7"])
    sitter.match.simulate(shown[0])
    shown.append(sitter.turn(interval=2))
    sitter.match.steer(shown[1], "enable", ["1"])
    sitter.match.simulate(shown[1])
    shown.append(sitter.turn(interval=3))
    following = sitter.play(shown[2], "4")  # a disabled move

    assert following.position.moves[0] == "4"
    assert not following.advice.steering.disabled | following.advice.steering.prioritised
    steps = rows(db, "SELECT * FROM steering ORDER BY step")
    assert [(s["after_interval"], s["action"], json.loads(s["moves"])) for s in steps] == [
        (1, "disable", ["1", "4"]),
        (1, "prioritise", ["7"]),
        (1, "simulate", []),
        (2, "enable", ["1"]),
        (2, "simulate", []),
    ]
    query = "SELECT * FROM advice_moves WHERE ply = 1 AND interval = ? ORDER BY move"
    for interval, (now, disabled) in enumerate(zip(shown, ("", "14", "4"), strict=True), 1):
        stored = rows(db, query, interval)
        assert [(r["move"], r["q"], r["wins"], r["visits"]) for r in stored] == [
            (s.move, s.q, s.wins, s.visits) for s in now.advice.analysis.moves
        ]
        assert "".join(r["move"] for r in stored if r["disabled"]) == disabled


def test_late_and_repeated_commands_are_dropped(service, db):
    sitter = Sitter(service, adviser=ADVISER)
    first = sitter.turn()
    sitter.match.steer(first, "disable", list("1234567"))
    sitter.match.simulate(first)
    sitter.match.simulate(first)
    sitter.match.steer(first, "disable", ["1"])
    later = sitter.play(sitter.turn(interval=2), "4")
    sitter.match.play(first, "5")
    sitter.match.steer(first, "disable", ["2"])
    sitter.play(later, "3")
    assert column(db, "SELECT move FROM moves WHERE player = 'person' ORDER BY ply") == ["4", "3"]
    assert column(db, "SELECT action FROM steering") == ["simulate"]


def test_a_move_can_be_played_in_the_middle_of_an_interval(service, db):
    sitter = Sitter(service, adviser="classic:seconds=3000")
    now = sitter.until(lambda now: now.advice and now.advice.analysis)
    with pytest.raises(IllegalMoveError):
        sitter.match.play(now, "9")
    sitter.match.play(now, "2")
    sitter.until(lambda now: now.position.number == 3)
    last_shown = [s.advice for s in sitter.seen if s.advice and s.position.number == 1][-1]
    assert rows(db, "SELECT complete, simulations FROM advice WHERE ply = 1") == [
        {"complete": 0, "simulations": last_shown.analysis.simulations}
    ]


@pytest.mark.parametrize("person", ["first", "second"])
def test_resigning_stops_whichever_engine_is_thinking(service, db, person):
    endless = "classic:seconds=3000"
    sitter = Sitter(service, person=person, opponent=endless, adviser=endless)
    sitter.until(lambda now: now.position)
    sitter.match.resign()
    ending = sitter.until(lambda now: now.ending).ending
    assert ending.resigned
    assert ending.result != person
    assert rows(db, "SELECT result, resigned FROM matches") == [
        {"result": ending.result, "resigned": 1}
    ]
    assert rows(db, "SELECT * FROM moves") == []
    assert service.unfinished() == []


def test_a_match_that_was_left_resumes_and_plays_the_same(service, db):
    setup = {"opponent": "classic:simulations=200", "adviser": ADVISER}
    whole = Sitter(service, **setup).play_out().position.moves
    sitter = Sitter(service, **setup)
    left_at = sitter.play(sitter.play(sitter.turn()))
    sitter.match.leave()
    sitter.match.join()

    (stored,) = service.unfinished()
    assert (stored.setup, list(stored.moves)) == (left_at.setup, whole[:4])
    resumed = Sitter(service, resume=stored)
    assert resumed.turn().advice.analysis.moves == left_at.advice.analysis.moves
    assert resumed.play_out().position.moves == whole
    assert column(db, "SELECT from_ply FROM runs WHERE match_id = ?", stored.id) == [1, 5]
    assert "already over" in Sitter(service, resume=stored).until(lambda now: now.failure).failure


def test_only_the_latest_window_on_a_match_may_write(service, db):
    older = Sitter(service)
    now = older.turn()
    newer = Sitter(service, resume=service.unfinished()[0])
    newer.turn()
    older.match.play(now, "1")
    assert "another window" in older.until(lambda now: now.failure).failure
    assert newer.play(newer.turn(), "7").position.moves == column(db, "SELECT move FROM moves")
