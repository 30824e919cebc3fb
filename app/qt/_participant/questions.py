"""One question on a participant's page. None has an answer chosen beforehand."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._common.widgets import label, row
from tandem.games._language import PROTOCOL, tr, tr_text
from tandem.studies._protocol import MAX_ANSWER, Question

_TYPING_PAUSE_MS = 500


class QuestionBox(QFrame):
    answered = Signal(str, str)  # the question's name, and what was typed or chosen

    def __init__(self, question: Question, given: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.question, self._told = question, given
        self.options: dict[str, QAbstractButton] = {}
        self.field: QLineEdit | QPlainTextEdit | None = None
        self._group = QButtonGroup(self)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.tell)
        self.complaint = label(role="complaint", wrap=True)

        self._text = tr_text(question.text, PROTOCOL)
        text = self._text if question.required else tr("{0} (optional)").format(self._text)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 14, 20, 14)
        layout.setSpacing(8)
        layout.addWidget(label(text, wrap=True))
        if question.kind == "choice":
            self._add_choices(layout)
        elif question.kind == "scale":
            self._add_scale(layout)
        else:
            self._add_field(layout, given)
        layout.addWidget(self.complaint)
        self.complaint.hide()

        for answer, option in self.options.items():
            option.setAccessibleName(f"{self._text} {tr_text(answer, PROTOCOL)}")
            option.setChecked(answer == given)
            self._group.addButton(option)
        self._group.buttonToggled.connect(self.tell)
        self.setFocusProxy(self.field or next(iter(self.options.values())))

    def _add_choices(self, layout: QVBoxLayout) -> None:
        for answer in self.question.options:
            choice = _Choice(tr_text(answer, PROTOCOL))
            self.options[answer] = choice.button
            layout.addWidget(choice)

    def _add_scale(self, layout: QVBoxLayout) -> None:
        points = QHBoxLayout()
        points.setSpacing(3)
        for answer in self.question.options:
            point = self.options[answer] = QPushButton(answer)
            point.setProperty("role", "small")
            point.setCheckable(True)
            points.addWidget(point, 1)
        layout.addLayout(points)
        low = label(tr_text(self.question.low_label, PROTOCOL), "hint", wrap=True)
        high = label(tr_text(self.question.high_label, PROTOCOL), "hint", wrap=True)
        high.setAlignment(Qt.AlignmentFlag.AlignRight)
        layout.addLayout(row(low, high))

    def _add_field(self, layout: QVBoxLayout, given: str) -> None:
        if self.question.kind == "number":
            self.field = QLineEdit(given)
            self.field.setFixedWidth(180)
        else:
            self.field = QPlainTextEdit(given)
            self.field.setTabChangesFocus(True)
            self.field.setFixedHeight(90)
        self.field.setAccessibleName(self._text)
        self.field.textChanged.connect(self._typed)
        layout.addWidget(self.field)

    def _typed(self) -> None:
        if not self._typing.isActive():  # so that someone who never pauses is saved too
            self._typing.start()

    @property
    def value(self) -> str:
        if isinstance(self.field, QLineEdit):
            return self.field.text()
        if self.field:
            return self.field.toPlainText()
        return next((answer for answer, option in self.options.items() if option.isChecked()), "")

    def tell(self) -> None:
        """Report the answer now, if it has changed."""
        if self.value != self._told:
            self._told = self.value
            too_long = tr("Please keep to {0:,} characters.").format(MAX_ANSWER)
            self.complain(too_long if len(self._told.strip()) > MAX_ANSWER else "")
            self.answered.emit(self.question.name, self._told)

    def complain(self, message: str) -> None:
        self.complaint.setText(message)
        self.complaint.setVisible(bool(message))


class _Choice(QWidget):
    """A radio button's own text neither wraps nor shows an ampersand, so it has a label."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.button = QRadioButton()
        layout = row(self.button, label(text, wrap=True), spacing=2)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 1, 0, 1)
        self.setLayout(layout)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.button.setFocus()
        self.button.click()
