"""Starting Qt, and running the window until it closes."""

import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid

# isort: split
# pyqtgraph adopts the Qt that is already loaded, so it comes second.
from pyqtgraph.util.garbage_collector import GarbageCollector

from tandem.app.qt._common.preferences import recall_layout
from tandem.app.qt._common.theme import apply_theme
from tandem.app.qt._main.window import MainWindow
from tandem.app.qt._participant.pin import behind_pin
from tandem.studies._common import StoreError
from tandem.studies._play import MatchService

if TYPE_CHECKING:
    from tandem.studies._sessions import Session, Study

_SIZE = QSize(1400, 840)


def start_qt() -> QApplication:
    if isinstance(started := QApplication.instance(), QApplication):  # to ask for a PIN
        return started
    application = QApplication(["tandem"])
    application.setApplicationName("Tandem")
    apply_theme(application)
    # Left to itself, Python collects garbage on any thread, and Qt objects destroyed on another
    # thread than their own crash the program. This collects on a timer instead, on Qt's thread.
    application.setProperty("collector", GarbageCollector(interval=0.5))
    sys.setswitchinterval(0.001)  # a busy thread hands the interpreter back to the window sooner
    return application


def run(service: MatchService, start: Callable[[MainWindow], object]) -> None:
    """Closes `service` too, while the window that its threads report to still exists."""
    application = start_qt()
    window = MainWindow(service)
    if not ((geometry := recall_layout("geometry")) and window.restoreGeometry(geometry)):
        _fit(window)

    def show() -> None:
        start(window)
        window.show()
        window.prepare_ahead()

    def close() -> str | None:
        return service.close() or (window.studies.shut_down() if window.studies else None)

    _until_closed(application, _quitting(window.quit, behind_pin(None, show)), close)


def run_study(study: "Study", session: "Session | None") -> None:
    """Closes `study` too."""
    from tandem.app.qt._experimenter.window import StudiesWindow

    application = start_qt()
    window = StudiesWindow(study)
    _fit(window)
    if session:
        window.run_session(session)
    asking = None if session else behind_pin(None, window.show)
    _until_closed(application, _quitting(window.quit, asking), window.shut_down)


def is_unlocked() -> bool:
    """After asking for the PIN, if a session was never ended."""
    application, given = start_qt(), list[bool]()
    if asking := behind_pin(None, lambda: given.append(True)):
        asking.finished.connect(lambda _: application.exit())
        _until_closed(application, asking.reject, lambda: None)
    return bool(given)


def _quitting(quit_: Callable[[], None], asking: QDialog | None) -> Callable[[], None]:
    """To give no PIN is to quit, and to quit is to give none."""
    if asking is None:
        return quit_
    asking.rejected.connect(quit_)
    return lambda: asking.reject() if isValid(asking) else quit_()


def _fit(window: QWidget) -> None:
    window.resize(_SIZE.boundedTo(window.screen().availableSize() - QSize(16, 48)))


def _until_closed(
    application: QApplication, quit_: Callable[[], None], close: Callable[[], str | None]
) -> None:
    """`close` returns why a last step was left unsaved, if it was."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        QTimer.singleShot(0, quit_)  # the signal may have come in the middle of any step

    handlers = {
        number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        application.exec()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        abandoned = close()
    if abandoned:
        raise StoreError(f"the last step was not saved: {abandoned}")
    if interrupted:
        raise KeyboardInterrupt
