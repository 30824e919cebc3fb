"""What a participant is shown in each display and at each timing, and that it is no more."""

import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QDockWidget

from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.window import SessionWindow
from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.studies import read
from tandem.studies._match import advising
from tests.app.qt.hands import all_text, click, click_board, click_when_ready, menu_of, press, until
from tests.protocols import LIVE, go_through
from tests.trials import SURE, write_match, write_trials

pytestmark = pytest.mark.usefixtures("light_referee")
# For each display: figures, and others that differ in all but what it shows. The first choice is 1.
PLAIN = (40, 41, 62, 78, 80, 55, 30)
TWINS = {
    "best": (9, 70, 8, 7, 91, 6, 90),
    "reasons": (9, 70, 8, 7, 91, 6, 90),
    "line": (9, 70, 8, 7, 91, 6, 90),
    "contrast": (40, 70, 8, 7, 80, 6, 79),
    "set": (9, 70, 8, 91, 90, 6, 5),
    "categories": (9, 20, 8, 91, 90, 6, 5),
    "numbers": tuple(q + 0.3 for q in PLAIN),
    "alert": (99, 1, 2, 3, 4, 5, 6),
    "none": (99, 1, 2, 3, 4, 5, 6),
    "table": PLAIN,
}
NEEDS = {"alert": {"critical": 1}, "none": {"control": "choice"}}
TIMINGS = {
    "always": {},
    "on-request": {"advice": "on-request"},
    "after-first-choice": {"advice": "after-first-choice"},
    "delayed": {"delay": 600},
    "not critical": {"critical": 99},
}
CASES = [
    (display, timing)
    for display, timing in itertools.product(TWINS, TIMINGS)
    if (display != "none" or timing == "always")
    and (display != "contrast" or timing == "after-first-choice")
]


class Fixed:
    def __init__(self, qs):
        self.qs = qs

    def begin(self, state, seed):
        self.moves = state.legal_moves()

    def run(self, interval):
        moves = [MoveStats(m, 100, estimate=q) for m, q in zip(self.moves, self.qs, strict=True)]
        return Analysis(moves, max(moves, key=lambda stats: stats.q).move, interval.steering)

    def line(self, move):
        return move, "2"


@pytest.fixture
def sit(qtbot, show, open_study, tmp_path):
    windows, numbers = [], itertools.count()

    def sit_(write, *changes, at=("match", "trial"), **more):
        (folder := tmp_path / str(number := next(numbers))).mkdir()
        study = open_study(write(folder, *changes, **more), f"{number}.db")
        go_through(session := study.admit(replace(LIVE, code="P1")), at)
        windows.append(window := show(SessionWindow(session)))
        until(qtbot, lambda: window.page)
        window.db = study.path
        return window

    yield sit_
    for window in windows:
        window.quit()


def settled(qtbot, screen, advised=False):
    def waits():
        now = screen.snapshot
        spoken = now.shown or (now.advice and not now.advice.running)
        return screen._accepting() and (spoken or not advised)

    until(qtbot, waits)


class Picture:
    """Text is not always smoothed in quite the same way."""

    def __init__(self, widget):
        image = widget.grab().toImage()
        self.levels = np.array(image.constBits(), int)

    def __eq__(self, other):
        return np.abs(self.levels - other.levels).max() < 16


def evidence(window):
    """All that an eye, a screen reader, a menu or a key can get at."""
    screen = window.content
    window.progress.setFocus()
    keys = sorted(one.key().toString() for one in window.findChildren(QShortcut))
    menus = [menu_of(screen.board.view, move) for move in "15"]
    QApplication.sendEvent(screen.board.view, QEvent(QEvent.Leave))
    earlier, picture = None, Picture(screen)
    while earlier is None or earlier != picture:  # a layout may take several rounds of events
        QTest.qWait(20)
        earlier, picture = picture, Picture(screen)
    return all_text(window), keys, menus, list(screen.board.view.hints), picture


@pytest.mark.parametrize(("display", "timing"), CASES)
def test_nothing_leaks(qtbot, sit, monkeypatch, display, timing):
    """Advisers that differ in what may not be seen must look the same, before and after advice."""
    condition = {"display": display, **NEEDS.get(display, {}), **TIMINGS[timing]}
    condition["aids"] = ["board", "lines", "plot", "why-not"] if display == "table" else []
    speaks = timing in ("always", "on-request", "after-first-choice") and display != "none"

    def stages(qs):
        monkeypatch.setattr(advising, "load_adviser", lambda *_: Fixed(qs))
        screen = (window := sit(write_match, condition)).content
        settled(qtbot, screen, advised=speaks and timing == "always")
        before = None if speaks and timing == "always" else evidence(window)
        if timing == "on-request":
            press(Qt.Key_A, Qt.ControlModifier | Qt.ShiftModifier)
        elif timing == "after-first-choice":
            click_board(screen, "1")
        settled(qtbot, screen, advised=speaks)
        after = evidence(window)
        window.quit()
        return before, after

    plain, twin, other = map(stages, (PLAIN, TWINS[display], (90, 1, 2, 3, 4, 5, 6)))
    assert plain == twin
    assert plain[0] == other[0]
    assert (plain[1] == other[1]) == (not speaks or display == "alert")


def test_the_board_has_one_size_and_nothing_can_be_rearranged(qtbot, sit):
    table = {"display": "table", "aids": ["board", "lines", "why-not", "plot"], "time_limit": 600}
    places = set()
    for condition in ({"assisted": False, "display": None}, {"display": "numbers"}, table):
        screen = sit(write_match, condition).content
        settled(qtbot, screen)
        places.add(
            (screen.board.view.picture_on_screen().size().toTuple(), screen.board.pos().toTuple())
        )
        assert not screen.findChildren(QCheckBox)
        assert {dock.features() for dock in screen.docks} == {QDockWidget.NoDockWidgetFeatures}
    assert len(places) == 1


@pytest.mark.parametrize(
    ("display", "marks"), [("best", "★"), ("set", "★"), ("categories", "+~\N{MINUS SIGN}")]
)
def test_the_briefing_explains_each_mark(sit, display, marks):
    window = sit(write_match, {"display": display, "time_limit": 20}, at=["briefing"])
    text = " ".join(all_text(window))
    assert all(mark in text for mark in marks)
    assert "20 seconds" in text
    assert not re.search("accura|script|guided", text)


def test_a_trial_is_played_rated_and_timed_in_the_window(qtbot, sit):
    trials = {"choices": "two", "practice": 1}
    window = sit(write_trials, {}, trials, ratings=[SURE])
    for number in range(2):
        until(
            qtbot, lambda: isinstance(window.content, MatchScreen) and window.content.snapshot.ready
        )
        screen = window.content
        assert screen.snapshot.position is None
        press(Qt.Key_Space)
        settled(qtbot, screen, advised=True)
        trial = screen.snapshot.setup.trial
        assert {hint.move for hint in screen.board.view.hints if hint.played} == set(trial.choices)
        until(qtbot, lambda screen=screen: len(screen.column._drawn) == 2)
        QTest.qWait(30)
        click_board(screen, trial.right[0])
        until(qtbot, lambda screen=screen: screen.column.turn.rating)
        click_when_ready(qtbot, screen.column.turn.rating.points[5])
        if number == 0:
            until(qtbot, screen.column.turn.verdict.isVisible)
            assert screen.column.turn.verdict.text() == "Right"
            click(screen.header.again)
        until(qtbot, lambda screen=screen: window.content is not screen)
    window.quit()
    events = [one for one in read(window.db)["events"] if one["step"] == "block1/match1/trial1"]
    names = [one["event"] for one in events if one["event"] not in ("page", "prompt")]
    assert (names[0], set(names[1:3]), names[3:]) == (
        "turn",
        {"position", "advice"},
        ["move", "rating", "submit"],
    )
    (onset,) = (one for one in events if one["event"] == "position")
    assert onset["board_width"] > 300


def test_a_failed_adviser_is_retried_from_the_window(qtbot, sit, monkeypatch):
    monkeypatch.setattr(advising, "load_adviser", lambda *_: Fixed(()))
    window = sit(write_match, {})
    until(qtbot, window.content.retry.isVisible)
    monkeypatch.setattr(advising, "load_adviser", lambda *_: Fixed(PLAIN))
    click(window.content.retry)
    settled(qtbot, window.content, advised=True)
    assert window.content.column.display.headline.text() == "Advice: column 5"
