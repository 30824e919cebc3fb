import pytest
from PySide6.QtWidgets import QMessageBox

from tandem.app.qt._screens.adviser_lesson import AdviserLesson
from tandem.app.qt._screens.game_lesson import GameLesson
from tandem.studies._common.errors import ProtocolError
from tandem.studies._protocol.assignment import Assignment
from tandem.studies._protocol.presets import checks
from tandem.studies._protocol.script import script
from tests.app.qt.hands import all_text, click, take_adviser_lesson, take_game_lesson, turn, until
from tests.databases import column
from tests.protocols import LIVE, go_through, tiny_protocol, write

TAUGHT = {
    "design": {"games": ["connect4"], "lessons": ["game", "adviser"], "side": "first"},
    "checks": checks(["connect4"], ["adviser"]),
    "conditions": [
        {"name": "alone", "assisted": False},
        {"name": "pruning", "assisted": True, "steering": ["disable"]},
    ],
    "groups": [{"name": "all", "matches": ["alone", "pruning", "pruning"]}],
}


@pytest.fixture
def sit(qtbot, open_studies, open_study, tmp_path):
    def sit_(at, **changes):
        study = open_study(write(tmp_path, **changes))
        go_through(session := study.admit(LIVE), [at])
        (studies := open_studies(study)).run_session(session)
        until(qtbot, lambda: studies.session.isActiveWindow() and studies.session.page)
        return studies.session, study.store.path

    return sit_


def test_each_lesson_and_check_comes_once_where_it_is_needed():
    protocol = tiny_protocol(**TAUGHT)
    steps = script(protocol, Assignment(protocol).slot(1))
    asked = [(s.key, [c.name for c in s.checks]) for s in steps if s.kind in ("lesson", "check")]
    assert asked == [
        ("block1/lesson", []),
        ("block1/check", [check["name"] for check in checks(["connect4"])]),
        ("block1/match2/lesson", []),
        ("block1/match2/check", ["adviser-q", "adviser-bold"]),
    ]


def test_a_lesson_on_an_adviser_that_nobody_has_is_refused():
    alone = {
        "conditions": TAUGHT["conditions"][:1],
        "groups": [{"name": "a", "matches": ["alone"]}],
    }
    with pytest.raises(ProtocolError, match=r"design\.lessons"):
        tiny_protocol(**TAUGHT | alone)


def test_a_participant_takes_the_games_lesson_and_each_try_is_stored(qtbot, sit):
    window, db = sit("block1/lesson", **TAUGHT)
    assert isinstance(window.content, GameLesson)
    take_game_lesson(qtbot, window.content)
    until(qtbot, lambda: window.page.step.kind == "check")
    tries = column(
        db, "SELECT detail FROM events WHERE step = 'block1/lesson' AND event = 'answer'"
    )
    assert (len(tries), tries[1]) == (5, "2 4 right")


def test_the_advisers_lesson_has_only_the_conditions_steering(qtbot, sit):
    window, _ = sit("block1/match2/lesson", **TAUGHT)
    lesson = window.content
    assert isinstance(lesson, AdviserLesson)
    turn(qtbot, lesson.match)
    panel = lesson.match.cooperation
    assert panel.doubt.geometry().bottom() < panel.content.geometry().top()
    assert take_adviser_lesson(qtbot, lesson) == ["read", "disable", "simulate", "play"]
    click(lesson.onward)
    until(qtbot, lambda: window.page.step.kind == "check")
    assert "What the adviser shows" in all_text(window)


def test_the_display_reasons_says_what_the_advice_does_and_no_figure(qtbot, sit):
    shown = [{"name": "c", "assisted": True, "display": "reasons"}]
    groups = [{"name": "all", "matches": ["c"]}]
    window, _ = sit("match", design={"games": ["nineboard"]}, conditions=shown, groups=groups)
    screen = window.content
    until(qtbot, lambda: screen.column.display.details.text())
    assert "It sends noughts to the" in screen.column.display.details.text()
    assert "%" not in screen.column.display.details.text()
    assert [reason.kind for reason in screen.board.view.reasons] == ["sends"]


def test_resigning_a_training_match_is_not_said_to_count(qtbot, sit):
    window, _ = sit(
        "match",
        groups=[{"name": "a", "training": ["alone"], "matches": ["alone", "pruning"]}],
        conditions=TAUGHT["conditions"],
    )
    turn(qtbot, window.content)
    click(window.content.actions_panel.resign)
    assert "does not count" in window.findChild(QMessageBox).text()
