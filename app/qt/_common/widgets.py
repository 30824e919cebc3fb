"""Small parts that the screens share."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

T = TypeVar("T")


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
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def card() -> tuple[QFrame, QVBoxLayout]:
    frame = QFrame()
    frame.setProperty("role", "card")
    layout = QVBoxLayout(frame)
    layout.setContentsMargins(22, 18, 22, 18)
    layout.setSpacing(10)
    return frame, layout


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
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
    box.setDefaultButton(box.addButton(box.tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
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


class RulesText(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Rules"))
        self.document().setIndentWidth(22)
        self.document().setDocumentMargin(0)

    def show_rules(self, markdown: str) -> None:
        self.setMarkdown(markdown)
        spacing = QTextBlockFormat()
        spacing.setLineHeight(120, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
