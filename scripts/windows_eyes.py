"""The eyes of try_windows.py's participant. It runs inside the window, and only looks.

It writes the next gesture to a file. The hands make it with the screen's own mouse and keyboard,
and remove the file.
"""

import json
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.app.qt._experimenter.window import StudiesWindow
from tandem.app.qt._main import application
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.pages import StepPage
from tandem.app.qt._participant.pin import PinDialog
from tandem.app.qt._participant.window import SessionWindow

Gesture = list[object]  # in xdotool's words


def _move(widget: QWidget, point: QPoint) -> Gesture:
    on_screen = widget.mapToGlobal(point)
    return ["mousemove", on_screen.x(), on_screen.y()]


def _click(widget: QWidget) -> Gesture:
    point = QPoint(min(10, widget.width() // 2), widget.height() // 2)
    if not (widget.isVisible() and widget.isEnabled()):
        return []
    if not widget.visibleRegion().contains(point):
        return [*_move(widget.window(), widget.window().rect().center()), "click", 5]  # the wheel
    return [*_move(widget, point), "click", 1]


def _on_page(page: StepPage) -> Gesture:
    if page.agree and not page.agree.isChecked():
        return _click(page.agree)
    right = {check.name: check.answer for check in page.step.checks}
    for box in page.boxes:
        if box.value:
            continue
        if box.field:
            return ["type", "30"] if box.field.hasFocus() else _click(box.field)
        return _click(box.options[right.get(box.question.name) or box.question.options[0]])
    return _click(page.onward)


def _in_match(screen: MatchScreen) -> Gesture:
    now, board = screen.snapshot, screen.board.view
    if not now or board.animating:
        return []
    if now.over:
        return _click(screen.header.again)
    if not now.persons_turn or (now.advice and now.advice.running):
        return []
    (point,) = board.click_points(now.playable[0])
    return [*_move(board, point), "click", 1]


class _Eyes:
    def __init__(self, file: Path, pin: str) -> None:
        self._file, self._pin, self._finished, self._settled = file, pin, False, False

    def _see(self) -> tuple[str, Gesture]:
        shown = {type(one): one for one in QApplication.topLevelWidgets() if one.isVisible()}
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, PinDialog) and (field := dialog.findChild(QLineEdit)):
            if not field.text():
                return "pin", ["type", self._pin] if field.hasFocus() else _click(field)
            return "pin", _click(dialog.yes)
        if isinstance(dialog, FormDialog):
            return "dialog", _click(dialog.yes)
        if isinstance(window := shown.get(SessionWindow), SessionWindow):
            if not window.page:
                return "", []
            kind, content = window.page.step.kind, window.content
            if kind == "thanks":
                self._finished = True
                return kind, _click(window.experimenter)
            if isinstance(content, MatchScreen):
                return kind, _in_match(content)
            return kind, _on_page(content) if isinstance(content, StepPage) else []
        if isinstance(window := shown.get(StudiesWindow), StudiesWindow) and window.view:
            if self._finished:
                return "finished", ["key", "alt+F4"]
            return "study", _click(window.view.live)
        return "", []

    def look(self) -> None:
        """Not at once after a gesture, which may still be on its way."""
        settled, self._settled = self._settled, not self._file.exists()
        if settled and self._settled and (seen := self._see())[1]:
            (draft := self._file.with_suffix(".new")).write_text(json.dumps(seen), "ascii")
            draft.replace(self._file)
            self._settled = False


def open_eyes(file: str, pin: str) -> None:
    eyes, start_qt = _Eyes(Path(file), pin), application.start_qt

    def start_and_look() -> QApplication:
        timer = QTimer(started := start_qt())
        timer.timeout.connect(lambda: eyes.look())
        timer.start(200)
        return started

    application.start_qt = start_and_look
