"""Knowing when something has been drawn, and not merely asked for."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget


class _PaintWatch(QObject):
    def __init__(self, widget: QWidget, then: Callable[[], object]) -> None:
        super().__init__(widget)
        self._then = then

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._finish)  # by then the whole window has been flushed
        return False

    def _finish(self) -> None:
        self._then()
        self.deleteLater()


def when_drawn(widget: QWidget, then: Callable[[], object]) -> None:
    widget.installEventFilter(_PaintWatch(widget, then))
    widget.update()
