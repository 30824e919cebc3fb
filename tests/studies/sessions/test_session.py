"""A participant's way through a study, and the experimenter's rules for taking part."""

import pytest

from tandem.studies._common.errors import ProtocolError, ResumeError, StoreError, StudyError
from tandem.studies._sessions.study import Entrance
from tests.databases import column, locked, rows
from tests.protocols import FORM, LIVE, PILOT, answers, go_through, play, write
from tests.waiting import wait_for


@pytest.fixture
def study(open_study, tmp_path):
    return open_study(write(tmp_path))


def people(study):
    return study.overview().allocation.people


def test_a_whole_session_is_stored_and_graded(study):
    session, db = study.admit(LIVE), study.store.path
    go_through(session)
    (person,) = people(study)
    assert (person.status, person.matches) == ("finished", (2, 2))
    query = "SELECT number, condition, assisted, kind FROM participant_matches ORDER BY number"
    found = [tuple(row.values()) for row in rows(db, query)]
    assert found == [(1, "assisted", 1, "live"), (2, "alone", 0, "live")]
    assert column(db, "SELECT answer FROM answers WHERE questionnaire = 'after'") == ["fine", "1"]
    assert set(column(db, "SELECT reuse_tree FROM engines")) == {0}
    assert column(db, "SELECT ended_at IS NOT NULL FROM visits") == [1]
    wait_for(lambda: study.overview().ungraded == 0)
    assert study.service.unfinished() == []
    with pytest.raises(StudyError, match="they are finished"):
        study.admit(person.code)


def test_the_check_holds_a_participant_until_they_are_right_and_keeps_each_try(study):
    session = study.admit(LIVE)
    step = go_through(session, ["check"]).step
    assert "answer this" in session.submit(step).complaints["ok"]
    assert "not right" in session.submit(step, {"ok": "No"}).complaints["ok"]
    assert session.submit(step, {"ok": "Yes"}).step.kind == "briefing"
    assert column(study.store.path, "SELECT correct FROM check_tries ORDER BY try") == [0, 1]


def test_a_second_click_does_not_skip_a_step_and_a_match_cannot_be_skipped(study):
    session = study.admit(LIVE)
    consent = session.page().step
    assert session.submit(consent).step == session.submit(consent).step
    with pytest.raises(StudyError, match="not over"):
        session.submit(go_through(session, ["match"]).step)


def test_a_session_goes_on_at_the_same_move_and_answer_and_records_each_gap(study):
    session, db = study.admit(LIVE), study.store.path
    code = session.participant.code
    before = play(session, go_through(session, ["match"]), moves=1).position.moves
    session.leave()
    session = study.admit(code.lower())
    assert play(session, session.page(), moves=0).position.moves == before
    step = go_through(session, ["questionnaire"]).step
    session.answer(step, "comment", "half a tho")
    page = study.admit(code).page()  # as after a crash
    assert (page.step, page.answers) == (step, {"comment": "half a tho"})
    visits = rows(db, "SELECT cause, from_step, gap_seconds >= 0 AS gap FROM visits ORDER BY visit")
    assert [tuple(visit.values()) for visit in visits] == [
        ("start", "consent", None),
        ("pause", "block1/match1", 1),
        ("crash", "end/ask:after", 1),
    ]
    with pytest.raises(ResumeError, match="another window"):
        session.answer(step, "comment", "stale")


def test_a_match_that_ended_just_before_a_crash_is_not_played_again(study):
    session = study.admit(LIVE)
    play(session, go_through(session, ["match"]))
    assert study.admit(session.participant.code).page().step.key == "block1/match2/rest"


def test_a_failed_write_can_be_repeated(study):
    session = study.admit(LIVE)
    step = go_through(session, ["check"]).step
    with locked(study.store.path, "BEGIN"), pytest.raises(StoreError, match="locked"):
        session.submit(step, answers(step))
    assert session.submit(step, answers(step)).step.kind == "briefing"
    assert column(study.store.path, "SELECT try FROM check_tries") == [1]


def test_sittings_and_optional_matches(open_study, tmp_path):
    groups = [{"name": "all", "matches": ["alone"], "optional": ["alone", "alone"]}]
    forms = [FORM | {"when": "after-match"}]
    study = open_study(write(tmp_path, design={"sittings": 2}, groups=groups, questionnaires=forms))
    session = study.admit(LIVE)
    offer = go_through(session, ["block1/match2/briefing"]).step
    assert session.submit(offer, declined=True).step.kind == "farewell"
    assert people(study)[0].status == "between sittings"
    session = study.admit(session.participant.code)
    assert session.page().step.key == "block2/rules"
    go_through(session)
    query = "SELECT sitting || optional FROM participant_matches ORDER BY sitting, number"
    assert column(study.store.path, query) == ["10", "20", "21", "21"]
    assert column(study.store.path, "SELECT cause FROM visits") == ["start", "sitting"]


def test_a_pilot_is_marked_takes_no_slot_and_freezes_nothing(study, tmp_path):
    pilot = study.admit(PILOT).participant
    assert (pilot.kind, pilot.code[:6]) == ("pilot", "PILOT-")
    write(tmp_path, title="Better")
    live = study.admit(LIVE).participant
    assert (live.slot, live.protocol.title) == (1, "Better")


def test_the_first_live_participant_freezes_the_protocol(study, tmp_path):
    first = study.admit(LIVE).participant
    write(tmp_path, lab={"pin": "9999"})
    assert study.admit(LIVE).pin == "9999"
    write(tmp_path, opponent={"simulations": 61})
    with pytest.raises(StudyError, match=r"changed since in opponent.*set version = 2"):
        study.admit(LIVE)
    assert study.admit(PILOT).protocol.opponent.simulations == 61
    write(tmp_path, opponent={"simulations": 61}, version=2)
    assert study.admit(LIVE).protocol.version == 2
    assert study.admit(first.code).protocol.opponent.simulations == 60
    write(tmp_path)
    with pytest.raises(StudyError, match="version 2 has begun"):
        study.admit(LIVE)


def test_a_session_resumes_when_the_file_is_broken_or_gone(study, tmp_path):
    code = study.admit(LIVE).participant.code
    write(tmp_path, design={"sittings": 0})
    assert "design.sittings" in study.overview().obstacle
    with pytest.raises(ProtocolError):
        study.admit(LIVE)
    assert study.admit(code).page().step.kind == "consent"
    (tmp_path / "study.toml").unlink()
    assert study.admit(code).page().step.kind == "consent"


def test_a_database_holds_one_study(study, open_study, tmp_path):
    study.admit(LIVE)
    with pytest.raises(StudyError, match="holds the study 'tiny', not 'other'"):
        open_study(write(tmp_path, "other.toml", name="other"))


def test_a_replacement_takes_the_slot_and_is_linked(study):
    first, second = study.admit(LIVE), study.admit(LIVE)
    with pytest.raises(StudyError, match="slot 1 is held"):
        study.admit(Entrance("live", 1))
    new = study.admit(Entrance("live", 1, replacing=first.participant.id)).participant
    assert (new.slot, new.replaces) == (1, first.participant.id)
    with pytest.raises(ResumeError, match="withdrawn"):
        first.submit(first.page().step)
    second.withdraw(erase=False)
    assert study.admit(LIVE).participant.replaces == second.participant.id
    assert study.admit(LIVE).participant.slot == 3
    assert study.overview().conflicts == []
    reasons = column(study.store.path, "SELECT reason || erased FROM withdrawals ORDER BY rowid")
    assert reasons == ["dropped-out0", "declined1"]


def test_computers_take_different_slots_without_talking(open_study, tmp_path):
    file = write(tmp_path, lab={"computers": 3})
    with pytest.raises(StudyError, match="which of the lab's 3 computers"):
        open_study(file).admit(LIVE)
    labs = [open_study(file, f"{number}.db", number) for number in (1, 2, 3)]
    slots = [lab.admit(LIVE).participant.slot for lab in labs for _ in range(2)]
    assert sorted(slots) == [1, 2, 3, 4, 5, 6]


def test_a_roster_gives_the_codes(open_study, tmp_path):
    (tmp_path / "people.csv").write_text("Name;Code\nprivate name;007\nb;008\n")
    study = open_study(write(tmp_path, lab={"roster": "people.csv"}))
    assert study.admit(Entrance("live", code="008")).participant.slot == 2
    for entrance, message in [
        (Entrance("live", code="7"), "not on the roster"),
        (Entrance("live", 3, "007"), "gives the code '007' to slot 1"),
        (Entrance("live", 3, "008"), "is in use"),
    ]:
        with pytest.raises(StudyError, match=message):
            study.admit(entrance)
    assert study.admit(LIVE).participant.code == "007"
    with pytest.raises(StudyError, match="every slot for computer 1 is taken"):
        study.admit(LIVE)
    assert b"private name" not in study.store.path.read_bytes()
