"""Screens that have been left are gone, so that hours of play take no more memory."""

import gc

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.window import SessionWindow
from tests.app.qt.hands import ADVISER, click, lose, on_top, setup, turn, until
from tests.protocols import LIVE, go_through, write


def census():
    for _ in range(3):  # a deleted widget frees objects, which free further widgets
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        gc.collect()
    screens = sum(isinstance(one, MatchScreen | Screen) for one in gc.get_objects())
    return len(QApplication.allWidgets()), screens


def test_free_play_keeps_nothing_of_a_match_or_of_the_screens_after_it(qtbot, open_window, db):
    window = open_window()

    def play():
        window.begin(setup(adviser=ADVISER, opponent="level5"))
        lose(qtbot, match := window.match_screen, db)
        until(qtbot, lambda: match.ending and not match.ending.summary.waiting)
        for starter in (match.ending.review, match.ending.practise, match.actions_panel.analyse):
            click(starter)
            click(on_top(qtbot, window, Screen).done)
        click(match.header.leave)
        start = window.start_screen
        start.games.setCurrentRow(6)
        for starter in (start.learn, start.learn_adviser, start.history):
            click(starter)
            click(on_top(qtbot, window, Screen).done)
        until(qtbot, lambda: not (window.navigator.tasks.busy or window.navigator.searching.busy))

    assert len({play() or census() for _ in range(2)}) == 1


def test_a_session_keeps_nothing_of_a_match(qtbot, show, open_study, tmp_path):
    study = open_study(write(tmp_path, groups=[{"name": "all", "matches": ["assisted"]}]))
    go_through(session := study.admit(LIVE), ["match"])
    window = show(SessionWindow(session))
    until(qtbot, lambda: window.page)

    def begin_again():
        turn(qtbot, window.content)
        window.content.match.leave()
        window.content.match.join()
        window.content.restart_requested.emit()
        turn(qtbot, window.content)

    counts = {begin_again() or census() for _ in range(2)}
    window.quit()
    assert len(counts) == 1
