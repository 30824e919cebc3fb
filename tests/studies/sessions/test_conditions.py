"""A match gives the help that its condition allows, whatever its front asks for."""

import pytest

from tests.databases import column, rows
from tests.protocols import LIVE, go_through, write
from tests.studies.sitter import Sitter


class Seated(Sitter):
    def __init__(self, session):
        self.seen, self.session = [], session
        self.match = session.play(go_through(session, ["match"]), self.seen.append)


@pytest.fixture
def seat(open_study, tmp_path):
    def seat_(**condition):
        conditions = [{"name": "only", "assisted": True, **condition}]
        groups = [{"name": "all", "matches": ["only"]}]
        study = open_study(write(tmp_path, conditions=conditions, groups=groups))
        return study, Seated(study.admit(LIVE))

    return seat_


@pytest.mark.parametrize("tools", [[], ["disable"], ["prioritise"], ["disable", "prioritise"]])
def test_only_the_allowed_steering_takes_effect(seat, tools):
    study, sitter = seat(steering=tools)
    now = sitter.turn()
    sitter.match.steer(now, "disable", ["a1"])
    sitter.match.steer(now, "prioritise", ["b2"])
    sitter.match.simulate(now)
    steering = sitter.turn(interval=2).advice.analysis.steering
    assert bool(steering.disabled) == ("disable" in tools)
    assert bool(steering.prioritised) == ("prioritise" in tools)
    assert column(study.store.path, "SELECT action FROM steering") == [*tools, "simulate"]


def test_advice_on_request_is_shown_and_stored_only_when_asked_for(seat):
    study, sitter = seat(advice="on-request")
    now = sitter.play(sitter.turn())
    assert now.withheld
    assert not any(snapshot.advice for snapshot in sitter.seen)
    sitter.match.request_advice(now)
    sitter.match.request_advice(now)
    sitter.play(sitter.until(lambda now: now.advice and now.advice.steerable))
    stored = rows(study.store.path, "SELECT ply, action, after_interval FROM steering")
    assert stored == [{"ply": 3, "action": "request", "after_interval": 0}]
    assert column(study.store.path, "SELECT ply FROM advice") == [3]


def test_a_first_choice_comes_before_the_advice_and_outlasts_a_crash(seat):
    study, sitter = seat(advice="after-first-choice")
    db, now = study.store.path, sitter.turn()
    sitter.match.request_advice(now)
    sitter.match.play(now, "a1")
    sitter.match.play(now, "a2")  # a second click, on what the person saw before
    sitter.until(lambda now: now.advice and now.advice.steerable)
    assert all(snapshot.first_choice == "a1" for snapshot in sitter.seen if snapshot.advice)
    assert rows(db, "SELECT * FROM moves") == []

    sitter = Seated(study.admit(sitter.session.participant.code))
    now = sitter.until(lambda now: now.advice and now.advice.steerable)
    assert sitter.play(now, "b2").wants_first_choice
    assert column(db, "SELECT move FROM first_choices") == ["a1"]
    assert column(db, "SELECT move FROM moves WHERE ply = 1") == ["b2"]
