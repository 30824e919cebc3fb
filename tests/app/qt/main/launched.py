"""Runs `tandem` as it is, with a person in the same process who takes one step in its window.

The first argument says whether they then `close` the window or `wait`. The rest are tandem's.
"""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from tandem.app.cli._main import main
from tandem.app.qt._experimenter.window import StudiesWindow
from tandem.app.qt._main.window import MainWindow
from tandem.app.qt._participant.pin import PinDialog
from tandem.app.qt._participant.window import SessionWindow
from tests.app.qt.hands import click, click_board, give_pin
from tests.protocols import PIN


def shown(kind):
    windows = QApplication.topLevelWidgets()
    return next((one for one in windows if isinstance(one, kind) and one.isVisible()), None)


def play(close):
    """Like `consent`, it yields each condition that it waits for."""
    window = shown(MainWindow)
    screen = window.match_screen
    yield lambda: screen.snapshot.persons_turn
    click_board(screen, "b2")
    yield lambda: screen.snapshot.position.number == 3
    if close:
        window.close()


def consent(close):
    window = shown(SessionWindow)
    yield lambda: window.page and window.content.decline.isEnabled()
    window.content.findChild(QCheckBox).click()
    click(window.content.onward)
    yield lambda: window.page.step.kind != "consent"
    if close:
        window.close()
        give_pin(window, PIN)
        yield lambda: not shown(SessionWindow)
        QApplication.closeAllWindows()


def unlock(_close):
    windows = QApplication.topLevelWidgets
    assert [type(one) for one in windows() if one.isVisible()] == [PinDialog]
    for pin in ("1", PIN):
        assert not shown(StudiesWindow)
        QTest.keyClicks(shown(PinDialog).findChild(QLineEdit), pin)
        click(shown(PinDialog).yes)
    yield lambda: shown(StudiesWindow)
    QApplication.closeAllWindows()


def refuse(_close):
    yield lambda: shown(PinDialog)
    shown(PinDialog).reject()


def with_a_person(steps, run=QApplication.exec):
    def go_on(condition):
        if not condition():
            QTimer.singleShot(10, lambda: go_on(condition))
        elif condition := next(steps, None):
            QTimer.singleShot(0, lambda: go_on(condition))
        else:
            print("done", flush=True)

    QTimer.singleShot(0, lambda: go_on(lambda: True))
    return run()


if __name__ == "__main__":
    ending, *arguments = sys.argv[1:]
    script = play if arguments[0] == "play" else consent if "--live" in arguments else unlock
    script = refuse if ending == "refuse" else script
    steps = script(ending == "close")
    QApplication.exec = lambda _: with_a_person(steps)
    sys.exit(main(arguments))
