"""The desk, the check of a computer, and the PIN after a restart."""

import pytest
from PySide6.QtTest import QTest

from tandem.app.qt._experimenter.readiness import ReadinessDialog
from tandem.studies._sessions import open_session
from tests.app.qt.hands import (
    all_text,
    choose_file,
    choose_tab,
    click,
    click_when_ready,
    dialog,
    give_pin,
    until,
)
from tests.labs import filled, hasten
from tests.protocols import LIVE, PIN, go_through, write


def test_the_desk_shows_a_computer_and_gathers_it(
    qtbot, open_studies, open_study, tmp_path, monkeypatch
):
    hasten(monkeypatch)
    (shared := tmp_path / "shared").mkdir()
    file = write(tmp_path, lab={"computers": 2})
    (other := open_study(file, "other.db", 2)).share(shared)
    go_through(other.admit(type(LIVE)("live", code="<b>P02")), ["rules"])
    studies = open_studies(open_study(file))
    choose_tab(studies.tabs, "Lab")
    desk = studies.desk
    assert not desk.gather.isEnabled()
    click(desk.choose)
    choose_file(studies, shared)
    until(qtbot, lambda: {"<b>P02", "tictactoe, rules", "up to date"} <= set(all_text(desk.table)))
    assert "nothing heard from computer 1" in desk.facts.text()
    click_when_ready(qtbot, desk.gather)
    until(qtbot, lambda: "<b>P02" in all_text(studies.view.table))
    with filled(shared):
        until(qtbot, lambda: "it is full" in desk.problems.message.text())
        until(qtbot, lambda: studies.tabs.tabText(3) != "Lab")
    until(qtbot, desk.problems.isHidden)


def test_the_check_of_a_computer_gives_its_verdict(qtbot, open_studies, open_study, tmp_path):
    studies = open_studies(open_study(write(tmp_path)))
    click(studies.view.check)
    check = studies.findChild(ReadinessDialog)
    until(qtbot, check.again.isEnabled)
    said = " ".join(all_text(check))
    assert all(
        word in said for word in ("The disk", "The clock", "The screen", "the referee takes")
    )
    assert "see the warnings" in check.summary.text()  # the tests' screen is small
    check.accept()


def test_a_study_is_prepared_before_its_consent(qtbot, open_studies, open_study, tmp_path):
    def compile_(_protocol, progress, stop):
        progress(0.5)
        while not (stop() or done):
            QTest.qSleep(5)

    done, study = [], open_study(write(tmp_path))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tandem.app.qt._participant.window.prepare_study", compile_)
        (studies := open_studies(study)).run_session(study.admit(LIVE))
        until(qtbot, lambda: "Preparing the study…" in all_text(studies.session))
    assert studies.session.page is None
    done.append(True)
    until(qtbot, lambda: studies.session.page)
    assert studies.session.page.step.kind == "consent"


def test_a_session_that_was_cut_short_keeps_the_studies_behind_its_pin(
    qtbot, open_studies, open_study, open_window, tmp_path
):
    study = open_study(write(tmp_path, language="de"))
    (studies := open_studies(study)).run_session(study.admit(LIVE))
    until(qtbot, lambda: studies.session.page)
    studies.quit()
    click((window := open_window()).start_screen.studies)
    assert "Versuchsleitung" in dialog(window).windowTitle()
    give_pin(window, "0000")
    assert window.studies is None
    give_pin(window, PIN)
    assert (window.studies.isVisible(), open_session()) == (True, None)
    window.studies.shut_down()


def test_leaving_by_the_pin_leaves_no_lock(qtbot, open_studies, open_study, tmp_path):
    study = open_study(write(tmp_path))
    (studies := open_studies(study)).run_session(study.admit(LIVE))
    until(qtbot, lambda: studies.session.page)
    assert open_session()
    click(studies.session.experimenter)
    give_pin(studies.session, PIN)
    until(qtbot, studies.isVisible)
    assert open_session() is None


def test_someone_erased_from_the_desk_is_told_so(
    qtbot, open_studies, open_study, tmp_path, monkeypatch
):
    hasten(monkeypatch)
    (shared := tmp_path / "shared").mkdir()
    study, desk = open_study(file := write(tmp_path)), open_study(file, "desk.db")
    go_through(session := study.admit(LIVE), ["match"])
    desk.merge([study.path])
    (studies := open_studies(study)).run_session(session)
    until(qtbot, lambda: studies.session.page)
    for one in (study, desk):
        one.share(shared)
    desk.withdraw(session.participant, erase=True)
    until(
        qtbot,
        lambda: "What this computer recorded about you is erased." in all_text(studies.session),
    )
    assert session.participant.code not in all_text(studies.session)
