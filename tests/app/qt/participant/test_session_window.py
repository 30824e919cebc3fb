"""A simulated participant works the session's window by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.pages import StepPage
from tandem.studies._sessions.creating import create
from tests.app.qt.hands import (
    all_text,
    answer,
    click,
    click_board,
    click_when_ready,
    dialog,
    give_pin,
    press,
    turn,
    until,
)
from tests.databases import column, locked, rows
from tests.protocols import FORM, LIVE, PILOT, PIN, answers, go_through, write

HELPED = {"name": "all", "matches": ["helped"]}


def shown(qtbot, window, after=None):
    """The next page or match that takes input."""
    until(qtbot, lambda: window.page and window.page.step != after and window.content.isEnabled())
    return window.content


@pytest.fixture
def sit(qtbot, open_studies, open_study, tmp_path):
    def sit_(at="consent", entrance=LIVE, **changes):
        study = open_study(write(tmp_path, **changes))
        session = study.admit(entrance)
        go_through(session, [at])
        studies = open_studies(study)
        studies.run_session(session)
        until(qtbot, studies.session.isActiveWindow)
        shown(qtbot, studies.session)
        return studies, studies.session, study.store.path

    return sit_


def fill(page, typed):
    for box in page.boxes:
        value = typed[box.question.name]
        page.area.ensureWidgetVisible(box)
        if box.field:
            box.setFocus()
            QTest.keyClicks(QApplication.focusWidget(), value)
        else:
            click(box.options[value])


def play_out(qtbot, screen):
    now = turn(qtbot, screen)
    while not now.ending:
        click_board(screen, now.position.state.legal_moves()[0])
        now = turn(qtbot, screen, after=now.position.number)


def test_the_focus_does_not_fall_from_simulate_to_withdraw(qtbot, sit):
    _, window, _ = sit("match", conditions=[{"name": "helped", "assisted": True}], groups=[HELPED])
    simulate = window.content.cooperation.simulate
    until(qtbot, simulate.isEnabled)
    simulate.setFocus()
    click(simulate)
    until(qtbot, lambda: not simulate.hasFocus())
    assert not isinstance(QApplication.focusWidget(), QPushButton)


def test_quick_from_consent_to_thanks(qtbot, open_studies, open_study, tmp_path):
    pin = create(tmp_path / "quick.toml", "quick").lab.pin
    study = open_study(tmp_path / "quick.toml")
    studies, db = open_studies(study), study.store.path
    click_when_ready(qtbot, studies.view.live)
    assert any("freezes the protocol" in text for text in all_text(dialog(studies)))
    click(dialog(studies).yes)
    until(qtbot, lambda: studies.session and studies.session.isActiveWindow())
    window, met, step = studies.session, [], None
    assert window.isFullScreen()
    assert not studies.isVisible()
    while not met or met[-1] != "thanks":
        content, step = shown(qtbot, window, after=step), window.page.step
        met.append(step.kind)
        assert window.withdraw.isVisible()
        assert window.withdraw.isEnabled()
        assert not any("PILOT" in text or "level" in text for text in all_text(window))
        if isinstance(content, MatchScreen):
            assert not content.header.leave.isVisible()
            play_out(qtbot, content)
            press(Qt.Key_Return)
        elif step.kind == "consent":
            until(qtbot, content.decline.isEnabled)
            assert not content.onward.isEnabled()
            press(Qt.Key_Tab)
            press(Qt.Key_Space)
            click(content.onward)
        elif step.kind != "thanks":
            fill(content, answers(step))
            click_when_ready(qtbot, content.onward)
    assert met == [
        *("consent", "instructions", "questionnaire", "rules", "check", "briefing", "match"),
        *("briefing", "match", "questionnaire", "rest", "briefing", "match", "questionnaire"),
        "thanks",
    ]
    assert column(db, "SELECT count(*) FROM answers WHERE questionnaire IS NOT NULL") == [5 + 2 * 6]
    assert column(db, "SELECT answer FROM answers WHERE question = 'age'") == ["30"]
    query = "SELECT training || assisted FROM participant_matches WHERE score IS NOT NULL"
    assert sorted(column(db, query)) == ["00", "01", "11"]
    click(window.experimenter)
    give_pin(window, pin)
    until(qtbot, lambda: studies.isVisible() and "finished" in all_text(studies.view.table))


def test_only_the_pin_leads_out(qtbot, sit):
    studies, window, db = sit()
    window.close()
    give_pin(window, "420")
    assert dialog(window).complaint.isVisible()
    dialog(window).findChild(QLineEdit).clear()
    assert window.isVisible()
    assert not studies.isVisible()
    give_pin(window, PIN)
    until(qtbot, studies.isVisible)
    assert column(db, "SELECT ended_at IS NOT NULL FROM visits") == [1]


@pytest.mark.parametrize("at", ["consent", "match"])
def test_a_pilot_is_marked_on_screen(sit, at):
    _, window, _ = sit(at, PILOT)
    assert any("PILOT RUN" in w.text() and w.isVisible() for w in window.findChildren(QLabel))


def test_a_double_click_does_not_skip_a_page(qtbot, sit):
    _, window, _ = sit("instructions")
    first = window.content
    until(qtbot, first.onward.isEnabled)
    QApplication.setDoubleClickInterval(60_000)
    click(first.onward)
    assert not shown(qtbot, window, after=first.step).onward.isEnabled()


def test_a_break_lasts_as_long_as_the_protocol_says(qtbot, sit):
    _, window, _ = sit("rest", design={"break_seconds": 3600})
    assert window.content.onward.text().startswith(("Continue in 60:", "Continue in 59:"))
    assert not window.content.onward.isEnabled()


def test_answers_are_stored_as_they_are_given_and_a_blank_is_pointed_out(qtbot, sit):
    studies, window, db = sit("questionnaire")
    comment, fun = window.content.boxes
    QTest.keyClicks(comment.field, "so far")
    query = "SELECT answer FROM answers WHERE question = 'comment'"
    until(qtbot, lambda: column(db, query) == ["so far"])
    click_when_ready(qtbot, window.content.onward)
    until(qtbot, fun.complaint.isVisible)
    QTest.keyClicks(comment.field, ", so good")
    window.quit()
    assert column(db, query) == ["so far, so good"]
    click_when_ready(qtbot, studies.view.resume)
    until(qtbot, lambda: studies.session)
    assert shown(qtbot, studies.session).typed == {"comment": "so far, so good", "fun": ""}


def test_a_failed_write_holds_the_page_until_a_retry_works(qtbot, sit):
    _, window, db = sit("instructions")
    page = window.content
    with locked(db):
        click_when_ready(qtbot, page.onward)
        until(qtbot, window.trouble.isVisible)
    assert "locked" in window.trouble.message.text()
    assert window.content is page
    click(window.retry)
    assert shown(qtbot, window, after=page.step).step.kind == "rules"


@pytest.mark.parametrize(("fate", "matches"), [("keep", 1), ("erase", 0)])
def test_withdrawing_during_a_match(qtbot, sit, fate, matches):
    _, window, db = sit("match")
    turn(qtbot, window.content)
    click_board(window.content, "b2")
    click(window.withdraw)
    answer(window, f"Withdraw and {fate} my data")
    until(qtbot, lambda: "You have withdrawn" in all_text(window))
    assert len(rows(db, "SELECT * FROM matches")) == matches
    assert column(db, "SELECT erased FROM withdrawals") == [1 - matches]


def test_refusing_consent_keeps_nothing(qtbot, sit):
    _, window, db = sit()
    click_when_ready(qtbot, window.content.decline)
    answer(window, "Leave the study")
    until(qtbot, lambda: "You have withdrawn" in all_text(window))
    assert rows(db, "SELECT code, enrolled_at FROM participants") == [
        {"code": None, "enrolled_at": None}
    ]
    assert rows(db, "SELECT * FROM visits") == []


@pytest.mark.parametrize("at", ["consent", "questionnaire"])
def test_peoples_text_shows_as_text(sit, at):
    text = "<b>R&D</b> {0} **x**"
    question = {"name": "q", "text": text, "kind": "choice", "choices": [text, "&b"]}
    form = FORM | {"title": text, "when": "start", "questions": [question]}
    _, window, _ = sit(at, title=text, texts={"consent": text}, questionnaires=[form])
    labels = [label for label in window.findChildren(QLabel) if label.text() == text]
    assert len(labels) >= 2
    assert {label.textFormat() for label in labels} == {Qt.PlainText}
    assert isinstance(window.content, StepPage)


def only(**condition):
    return {
        "conditions": [{"name": "only", "assisted": True, **condition}],
        "groups": [{"name": "all", "matches": ["only"]}],
    }


def test_a_match_shows_only_what_its_condition_allows(qtbot, sit):
    _, window, _ = sit("match", **only(steering=["disable"]))
    screen = window.content
    turn(qtbot, screen)
    panel = screen.cooperation
    assert panel.disable.isVisible()
    assert not any(
        w.isVisible() for w in (panel.prioritise, panel.request, panel.plot, screen.header.rules)
    )


def test_advice_on_request(qtbot, sit):
    _, window, _ = sit("match", **only(advice="on-request"))
    turn(qtbot, window.content)
    assert not any("%" in text for text in all_text(window.content))
    click(window.content.cooperation.request)
    until(qtbot, lambda: window.content.cooperation.headline.text().startswith("Advice: "))


def test_a_double_click_on_a_first_choice_does_not_play_it(qtbot, sit):
    _, window, db = sit("match", **only(advice="after-first-choice"))
    screen = window.content
    turn(qtbot, screen)
    assert screen.board.status.text() == "Your first choice"
    screen._pause.setInterval(60_000)
    click_board(screen, "a1")
    until(qtbot, lambda: screen.snapshot.advice and screen.snapshot.advice.steerable)
    click_board(screen, "a1")
    screen._pause.start(0)
    until(qtbot, lambda: not screen._pause.isActive())
    click_board(screen, "b2")
    assert turn(qtbot, screen, after=1).position.moves[0] == "b2"
    assert column(db, "SELECT move FROM first_choices") == ["a1"]


def test_an_erasure_that_could_not_be_stored_reaches_the_experimenter(qtbot, sit):
    studies, window, db = sit("instructions")
    with locked(db):
        click(window.withdraw)
        answer(window, "Withdraw and erase my data")
        until(qtbot, window.trouble.isVisible)
        click(window.experimenter)
        QTest.keyClicks(dialog(window).findChild(QLineEdit), PIN)
        click(dialog(window).yes)
        answer(window, "Leave anyway")
    until(qtbot, lambda: not studies.tasks.busy)
    assert "erase their data" in studies.trouble.message.text()
