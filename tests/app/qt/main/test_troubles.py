"""What the person is told when something is slow or goes wrong."""

import os
import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox

from tests.app.qt.hands import answer, click, click_board, setup, turn, until
from tests.databases import column, locked
from tests.reference import ROOT


def test_a_failed_write_is_shown_and_can_be_retried(qtbot, open_window, db):
    screen = open_window(setup()).match_screen
    turn(qtbot, screen)
    with locked(db):
        click_board(screen, "4")
        until(qtbot, screen.trouble.isVisible)
        assert "another program has locked it" in screen.trouble.message.text()
        assert screen.board.status.text() == "Paused"
        assert screen.actions_panel.history.topLevelItemCount() == 0
        click_board(screen, "5")
    click(screen.retry)
    assert turn(qtbot, screen, after=1).position.moves == column(db, "SELECT move FROM moves")
    assert screen.snapshot.position.moves[0] == "4"
    assert not screen.trouble.isVisible()


def test_closing_with_an_unsaved_move_asks_first(qtbot, open_window, db):
    window = open_window(setup())
    turn(qtbot, window.match_screen)
    with locked(db):
        click_board(window.match_screen, "4")
        window.close()  # before the write has failed
        until(qtbot, lambda: window.findChild(QMessageBox))
        answer(window, "Cancel")
        assert window.isVisible()
        window.close()
        answer(window, "Leave anyway")
        until(qtbot, window.isHidden)


def test_a_locked_file_does_not_hold_up_the_start_screen(qtbot, open_window, db):
    with locked(db):
        start = open_window().start_screen
        until(qtbot, start.trouble.isVisible)
    assert str(db) in start.trouble.message.text()


def test_no_label_takes_text_for_html(qtbot, open_window):
    window = open_window(setup(adviser="classic:simulations=30"))
    turn(qtbot, window.match_screen)
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {Qt.PlainText}


FIRST_LAUNCH = """
import os, sys
from pathlib import Path
from numba.core import event
from PySide6.QtCore import QTimer
from tandem.app.qt._main.application import start_qt
from tandem.app.qt._main.window import MainWindow
from tandem.studies._play.service import MatchService
from tests.app.qt.hands import setup

sys.excepthook = lambda *error: sys.__excepthook__(*error) or os._exit(1)  # or Qt would go on
application, service, shown = start_qt(), MatchService(Path(sys.argv[1])), set()
with event.install_recorder("numba:run_pass") as passes:
    window = MainWindow(service, setup("tictactoe"))
    window.show()
    screen = window.match_screen

    def look():
        if screen.waiting.isVisible() and "Compiling" in screen.waiting.title.text():
            shown.add(screen.waiting.progress.value())
        if screen.snapshot.persons_turn:
            application.quit()

    timer = QTimer(interval=5, timeout=look)
    timer.start()
    application.exec()
    service.close()
print(len(shown), len(passes.buffer))
"""


def test_a_first_launch_shows_progress_and_compiles_outside_the_window(tmp_path, db):
    def launch():
        printed = subprocess.run(
            [sys.executable, "-c", FIRST_LAUNCH, db],
            env=os.environ | {"TANDEM_CACHE_DIR": str(tmp_path / "cache")},
            cwd=ROOT,
            capture_output=True,
            check=True,
            timeout=1800,  # compiling is what is tested here, so this only bounds a hang
        ).stdout
        return [int(number) for number in printed.split()]

    steps_shown, compiled_here = launch()
    assert steps_shown >= 3
    assert compiled_here == 0
    assert launch() == [0, 0]
