"""Small parts that the screens share."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from tandem.games._language import tr

T = TypeVar("T")

# On macOS, Qt's Ctrl is the Command key, and with these the system hides or minimises the window.
_TAKEN_ON_MACOS = ("Ctrl+H", "Ctrl+M")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never takes its text for HTML."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def button(
    text: str, action: Callable[[], object], *, role: str = "", keys: str = "", tip: str = ""
) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setAutoDefault(True)  # so that Enter presses it while it has the focus
    widget.clicked.connect(lambda: action())
    _give_keys(widget, keys, tip)
    return widget


def switch(text: str, action: Callable[[], object], *, keys: str, tip: str) -> QCheckBox:
    """It starts on."""
    widget = QCheckBox(text)
    widget.setChecked(True)
    widget.toggled.connect(lambda: action())
    _give_keys(widget, keys, tip)
    return widget


def _give_keys(widget: QAbstractButton, keys: str, tip: str) -> None:
    if sys.platform == "darwin" and keys in _TAKEN_ON_MACOS:
        keys = keys.replace("Ctrl", "Meta")  # the Control key
    if keys:
        # Not `setShortcut`, which Qt forgets whenever the text changes.
        shortcut = QShortcut(QKeySequence(keys), widget)
        shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)  # its window may be afloat
        shortcut.activated.connect(widget.click)
        tip = f"{tip} ({QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)})"
    widget.setToolTip(tip.strip())


def on_enter(widget: QWidget, action: Callable[[], object]) -> None:
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        shortcut = QShortcut(QKeySequence(key), widget)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(lambda: action())


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    """None stands for a gap that stretches."""
    layout = QHBoxLayout()
    _fill(layout, parts, spacing)
    return layout


def _fill(layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], spacing: int) -> None:
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def card() -> tuple[QFrame, QVBoxLayout]:
    frame = QFrame()
    frame.setProperty("role", "card")
    layout = QVBoxLayout(frame)
    layout.setContentsMargins(22, 18, 22, 18)
    layout.setSpacing(10)
    return frame, layout


def scrolling(content: QWidget, name: str = "") -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName(name)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def confirm(parent: QWidget, question: str, yes: str, action: Callable[[], object]) -> None:
    ask(parent, yes, question, {yes: action})


def ask(
    parent: QWidget, title: str, question: str, actions: Mapping[str, Callable[[], object]]
) -> None:
    """Ask without blocking. Enter and Escape both decline."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, action in actions.items():
        choice = box.addButton(text, QMessageBox.ButtonRole.DestructiveRole)
        choice.clicked.connect(lambda *_, action=action: action())
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.open()


class Segments(QWidget, Generic[T]):
    """A row of buttons of which one is down."""

    def __init__(self, name: str, options: Mapping[T, str], chosen: T) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {value: QPushButton(text) for value, text in options.items()}
        self.group = QButtonGroup(self)
        for value, widget in self.buttons.items():
            widget.setCheckable(True)
            widget.setChecked(value == chosen)
            self.group.addButton(widget)
        layout = row(*self.buttons.values(), None, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def value(self) -> T:
        return next(value for value, widget in self.buttons.items() if widget.isChecked())


class Banner(QFrame):
    """A message across the top of a screen, hidden while there is none."""

    def __init__(self, role: str, *buttons: QPushButton) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.message = label(wrap=True)
        layout = row(self.message, *buttons)
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, 8, 10, 8)
        self.setLayout(layout)
        self.hide()

    def say(self, message: str) -> None:
        self.message.setText(message)
        self.setVisible(bool(message))


class Aside(QWidget):
    """While it is shown, it takes the place of another widget."""

    def __init__(self) -> None:
        super().__init__()
        self._displaced: QWidget | None = None
        self.hide()

    def stand_in_for(self, widget: QWidget, layout: QBoxLayout) -> None:
        self._displaced = widget
        layout.insertWidget(layout.indexOf(widget), self, 1)

    def set_open(self, opened: bool) -> None:
        if self._displaced and opened == self.isHidden():
            hiding, showing = (self._displaced, self) if opened else (self, self._displaced)
            focused = QApplication.focusWidget()
            had_focus = focused is not None and hiding.isAncestorOf(focused)
            hiding.hide()
            showing.show()
            if had_focus:
                showing.setFocus()


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    """Like `row`, with no margins."""
    layout = QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    _fill(layout, parts, spacing)
    return layout


def dispose_of(screen: QWidget) -> None:
    """With the controls that its parts made but had no use for.

    Those have no parent to delete them, and their connections would keep the whole screen alive.
    """
    for part in (screen, *screen.findChildren(QWidget)):
        for held in vars(part).values():
            if isinstance(held, QWidget) and isValid(held) and held.parent() is None:
                held.deleteLater()
    screen.deleteLater()


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(0, 0, 0, 0)
    widget.setLayout(layout)
    return widget


def letter_width(widget: QWidget) -> int:
    """Of a Latin one. A Chinese font's own average is twice as much."""
    return round(0.53 * widget.fontInfo().pixelSize())


def fixed_lines(widget: QLabel, lines: int) -> QLabel:
    """So that nothing around it moves when its text changes."""
    widget.ensurePolished()
    widget.setFixedHeight(lines * widget.fontMetrics().lineSpacing() + 4)
    widget.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
    widget.setMinimumWidth(1)
    return widget
