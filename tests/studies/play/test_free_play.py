"""Taking back, pasting, and looking over earlier matches."""

from dataclasses import replace

import pytest

from tandem.games import IllegalMoveError, UnknownGameError, load
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.results import StudyResults
from tandem.studies._common.errors import ProtocolError, StoreError, StudyError
from tandem.studies._match.loop import Position
from tandem.studies._match.setup import Branch
from tandem.studies._play.history import suggest_level
from tandem.studies._play.records import pasted
from tandem.studies._store.erasure import withdraw_by_code
from tandem.studies._store.history import PastMatch
from tests.databases import column, contents, locked
from tests.protocols import LIVE, go_through, play, tiny_protocol, write
from tests.studies.sitter import Sitter
from tests.waiting import wait_for

TURNS = "a1 nw+ b2 ne+ c3 sw+ d4 se+"


@pytest.mark.parametrize(
    ("played", "sides", "kept"),
    [
        (8, ["first"], 4),
        (5, ["first"], 4),
        (7, ["first"], 4),
        (8, ["first", "second"], 6),
        (2, ["second"], None),
    ],
)
def test_a_take_back_undoes_a_whole_turn(played, sides, kept):
    moves = tuple(TURNS.split())
    found = Position.after(load("pentago"), moves[:played]).taken_back(sides)
    assert found == (None if kept is None else moves[:kept])


@pytest.mark.parametrize(
    "text",
    [
        "reversi: d3 c5 f6",
        "\ufeff Reversi :\r\n1. D3 C5\r\n2. F6\r\n",
        '"d3, c5; f6"',
        "`reversi: 1) d3\u00a0c5 2) f6`",
    ],
)
def test_a_game_is_read_as_people_paste_it(text):
    assert pasted(text, load("reversi")).positions[-1].moves == ["d3", "c5", "f6"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no moves"),
        ("4 9", "move 2"),
        ("chess: e4", "unknown game"),
        ("4 " * 20_000, "at most"),
    ],
    ids=["empty", "illegal", "unknown", "huge"],
)
def test_what_is_no_game_gets_a_reason(text, message):
    with pytest.raises((IllegalMoveError, UnknownGameError), match=message):
        pasted(text, load("connect4"))


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ("3w", 3),
        ("3w 3w", 4),
        ("3l 3w 3l", 2),
        ("4w 3w 3w", 4),
        ("3d 3w 3l", 3),
        ("1l 1l", 1),
        ("8w 8w", 9),
    ],
)
def test_the_suggested_level(results, level):
    def past(text):
        score = {"w": 100, "d": 50, "l": 0}[text[1]]
        return PastMatch(
            "", load("reversi"), False, None, score, f"level{text[0]}", False, False, 9, 1
        )

    matches = [*map(past, results.split())]
    helped = [replace(past("7w"), **{key: True}) for key in ("assisted", "branched", "watched")]
    assert suggest_level(helped + matches, load("reversi"), assisted=False).level == level
    assert suggest_level(matches, load("pentago"), assisted=False) is None


def test_a_review_finds_the_grades_that_the_referee_stores(service):
    ended = Sitter(service, opponent="level4").play_out()
    wait_for(lambda: column(service.path, "SELECT 1 FROM hindsight"))
    review = service.history.review(ended.match_id)
    assert sorted(review.analyses) == review.reviewed
    assert [n + 1 for n in review.mistakes] == column(
        service.path, "SELECT ply FROM grades WHERE label IN ('mistake', 'blunder') ORDER BY ply"
    )
    for index, stored in review.examined.items():
        assert review.examine(index, lambda: False) == stored


def test_the_use_of_an_aid_outlasts_a_locked_file(service):
    match_id, log = Sitter(service).turn().match_id, service.history.log
    log.note(match_id, 1, "rules", "opened", None)
    with locked(service.path), pytest.raises(StoreError):
        log.flush()
    assert service.close() is None
    assert column(service.path, "SELECT aid FROM aid_uses") == ["rules"]


def conditions(**aids):
    return [
        {"name": name, "assisted": name == "assisted", "aids": aids.get(name, [])}
        for name in ("assisted", "alone")
    ]


def test_a_take_back_works_in_training_and_never_in_a_counted_match(open_study, tmp_path):
    groups = [{"name": "all", "training": ["alone"], "matches": ["alone", "assisted"]}]
    study = open_study(write(tmp_path, conditions=conditions(alone=["take-back"]), groups=groups))
    session, db = study.admit(LIVE), study.store.path
    page = go_through(session, ["match"])
    now, seen = play(session, page, moves=2), []
    session.play(
        page, seen.append, Branch("take-back", now.match_id, now.position.taken_back(["first"]))
    )
    wait_for(lambda: seen and seen[-1].persons_turn)
    session.leave()
    session = study.admit(session.participant.code)
    assert play(session, session.page(), moves=0).position.moves == now.position.moves[:2]
    assert len(column(db, "SELECT move FROM moves WHERE match_id = ?", now.match_id)) == 4

    page = go_through(session, ["block1/match1"])
    now = play(session, page, moves=1)
    with pytest.raises(StudyError, match="no move can be taken back"):
        session.play(page, seen.append, Branch("take-back", now.match_id, ()))
    go_through(session)
    session.history.log.note(now.match_id, 1, "rules", "opened", None)
    study.close()
    assert StudyResults(db, Options(frozenset({"training"}))).report().matches == 3
    withdraw_by_code(db, session.participant.code, erase=True)
    assert contents(db)["branches"] == contents(db)["aid_uses"] == set()


def test_a_participant_meets_only_their_own_matches_that_had_the_aid(open_study, tmp_path):
    engines = {
        "design": {"games": ["connect4"]},
        "opponent": {"engine": "strong", "simulations": 400},
    }
    study = open_study(
        write(tmp_path, conditions=conditions(alone=["practice", "progress"]), **engines)
    )
    sessions = [study.admit(LIVE), study.admit(LIVE)]
    for session in sessions:
        go_through(session)
    wait_for(lambda: not study.overview().ungraded)
    query = "SELECT match_id FROM participant_matches WHERE participant_id = ? AND NOT assisted"
    for session in sessions:
        allowed = column(study.store.path, query, session.participant.id)
        assert [match.id for match in session.history.matches()] == allowed
        assert {one.match_id for one in session.history.mistakes(load("connect4"))} == set(allowed)
    assert study.service.history.matches() == []


@pytest.mark.parametrize(
    ("aid", "message"), [("try-again", "add review"), ("lines", "needs an adviser")]
)
def test_an_aid_that_could_never_show_is_a_fault(aid, message):
    with pytest.raises(ProtocolError, match=message):
        tiny_protocol(conditions=conditions(alone=[aid]))
