import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tandem.app.qt._common.preferences import remember_view
from tandem.app.qt._common.theme import apply_theme
from tandem.app.qt._experimenter.window import StudiesWindow
from tandem.app.qt._main.window import MainWindow
from tandem.engine._mcts.warming import ready
from tandem.engine._players.spec import search_settings
from tandem.games import load
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import warm_up_for
from tests.app.qt.hands import until


@pytest.fixture(scope="session")
def theme(qapp):
    apply_theme(qapp)


@pytest.fixture(scope="session")
def usual_games():
    """Compiled here, so that no wait has to allow for it."""
    for game in ("tictactoe", "connect4"):
        warm_up_for(load(game), search_settings(referee(ready(game))))


@pytest.fixture
def show(qtbot, theme, usual_games, monkeypatch, data_folder):
    """Shows windows, and checks that they leave no thread behind. Ask for it before a service."""
    monkeypatch.setattr("tandem.app.qt._learning.overlay._DWELL_MS", 10)
    remember_view(simple=False)
    before, windows = set(threading.enumerate()), []

    def show_(window):
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    gc.disable()  # as in the program: no other thread may destroy Qt's objects
    gc.freeze()  # so that only this test's objects are gone through
    yield show_
    until(qtbot, lambda: set(threading.enumerate()) <= before)
    for window in windows:
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
    gc.collect()
    gc.unfreeze()
    gc.enable()


@pytest.fixture
def open_window(show, service):
    windows = []

    def open_(setup=None):
        if setup:
            ready(setup.game)
        windows.append(show(MainWindow(service, setup)))
        return windows[-1]

    yield open_
    for window in windows:
        window.quit()
    service.close()


@pytest.fixture
def open_studies(qtbot, show, open_study):
    windows, interval = [], QApplication.doubleClickInterval()
    QApplication.setDoubleClickInterval(20)

    def open_(study=None):
        windows.append(show(StudiesWindow(study)))
        until(qtbot, lambda: not windows[-1].tasks.busy)
        return windows[-1]

    yield open_
    QApplication.setDoubleClickInterval(interval)
    for window in windows:
        window.quit()
        window.shut_down()
