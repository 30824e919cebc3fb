"""Starting Qt, and running the window until it closes."""

import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication, QWidget

# isort: split
# pyqtgraph adopts the Qt that is already loaded, so it comes second.
from pyqtgraph.util.garbage_collector import GarbageCollector

from tandem.app.qt._common.preferences import recall_layout
from tandem.app.qt._common.theme import apply_theme
from tandem.app.qt._main.window import MainWindow
from tandem.studies._common import StoreError
from tandem.studies._play import MatchService

if TYPE_CHECKING:
    from tandem.studies._sessions import Session, Study

_SIZE = QSize(1400, 840)


def start_qt() -> QApplication:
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
    start(window)
    if not ((geometry := recall_layout("geometry")) and window.restoreGeometry(geometry)):
        _fit(window)
    window.show()

    def close() -> str | None:
        return service.close() or (window.studies.shut_down() if window.studies else None)

    _until_closed(application, window.quit, close)


def run_study(study: "Study", session: "Session | None") -> None:
    """Closes `study` too."""
    from tandem.app.qt._experimenter.window import StudiesWindow

    application = start_qt()
    window = StudiesWindow(study)
    _fit(window)
    if session:
        window.run_session(session)
    else:
        window.show()
    _until_closed(application, window.quit, window.shut_down)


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
