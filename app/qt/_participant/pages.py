"""The pages of a session: every step but the matches themselves."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QDeadlineTimer, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QProgressBar, QVBoxLayout, QWidget

from tandem.app.qt._boards.rules import diagrams_of
from tandem.app.qt._common.widgets import button, card, label, row, scrolling
from tandem.app.qt._participant.instructions import explain_condition
from tandem.app.qt._participant.questions import QuestionBox
from tandem.games._core import SIDES, Entry
from tandem.games._language import PROTOCOL, numeral, tr, tr_error, tr_text
from tandem.studies._protocol import Participant, Step
from tandem.studies._sessions import Earnings, Page

_WIDTH = 880


class PageFrame(QWidget):
    """A column of text under a title, with buttons that stay in sight below it."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self.title = label(role="brand", wrap=True)
        column = QWidget()
        column.setMaximumWidth(_WIDTH)
        self.body = QVBoxLayout(column)
        self.body.setContentsMargins(0, 28, 0, 12)
        self.body.setSpacing(14)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(self.title)
        self.area = scrolling(_centred(column))
        self.setFocusProxy(self.area)
        footer = QWidget()
        footer.setMaximumWidth(_WIDTH)
        self.buttons = row(None, spacing=12)
        self.buttons.setContentsMargins(0, 6, 0, 18)
        footer.setLayout(self.buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(self.area, 1)
        layout.addWidget(_centred(footer))

    def write(self, title: str, *texts: str) -> None:
        """Any of these may be a protocol's."""
        self.title.setText(tr_text(title, PROTOCOL))
        for text in filter(None, texts):
            self.body.addWidget(label(tr_text(text, PROTOCOL), wrap=True))


class PreparingPage(PageFrame):
    """It stays blank unless something has to be compiled."""

    def __init__(self) -> None:
        super().__init__()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(10)

    def show_progress(self, part: float) -> None:
        if not self.title.text():
            self.title.setText(tr("Preparing the study…"))
            self.body.addWidget(label(tr("This happens once. Next time it starts at once.")))
            self.body.addWidget(self.progress)
        self.progress.setValue(round(100 * part))


class StepPage(PageFrame):
    submitted = Signal(bool)  # whether it is declined
    answered = Signal(str, str)
    refused = Signal()  # consent is

    def __init__(self, page: Page, person: Participant) -> None:
        super().__init__()
        self.step, self._person, self._texts = page.step, person, person.protocol.texts
        self.boxes = [QuestionBox(q, page.answers.get(q.name, "")) for q in page.step.questions]
        self.agree: QCheckBox | None = None
        self.decline = button("", self._decline)
        self.onward = button(tr("Continue"), lambda: self._submit(False), role="primary")
        self.onward.setMinimumSize(190, 44)
        self.decline.setMinimumHeight(44)
        # The second half of a double click must not skip this page.
        self._ready = QDeadlineTimer(QApplication.doubleClickInterval())
        builders: dict[str, Callable[[], None]] = {
            "consent": self._consent,
            "instructions": lambda: self.write(tr("What to do"), self._texts.instructions),
            "rules": self._rules,
            "check": self._check,
            "briefing": self._briefing,
            "rest": self._rest,
            "questionnaire": self._questionnaire,
            "farewell": lambda: self._last(tr("Until next time"), self._texts.farewell),
            "debriefing": lambda: self.write(tr("About this study"), self._texts.debriefing),
            "thanks": lambda: self._thanks(page.earned),
        }
        builders[page.step.kind]()
        for widget in (self.decline, self.onward):  # last, so that Tab reaches them last
            self.buttons.addWidget(widget)
        self.decline.setVisible(bool(self.decline.text()))
        self._clock = QTimer(self, interval=50)
        self._clock.timeout.connect(self._enable)
        self._clock.start()
        self._enable()

    @property
    def typed(self) -> dict[str, str]:
        return {box.question.name: box.value for box in self.boxes}

    def complain(self, complaints: Mapping[str, str]) -> None:
        for box in self.boxes:
            box.complain(tr_error(complaints.get(box.question.name, "")))
        if first := next((box for box in self.boxes if box.question.name in complaints), None):
            self.area.setFocus()
            QTimer.singleShot(
                0, self, lambda: self.area.ensureWidgetVisible(first.complaint, 0, 160)
            )

    def _submit(self, declined: bool) -> None:
        for box in self.boxes:
            box.tell()
        self.submitted.emit(declined)

    def _decline(self) -> None:
        if self.step.kind == "consent":
            self.refused.emit()
        else:
            self._submit(True)

    def _enable(self) -> None:
        ready = self._ready.hasExpired()
        self.decline.setEnabled(ready)
        self.onward.setEnabled(ready and (self.agree is None or self.agree.isChecked()))
        if self.step.kind == "rest":
            seconds = round(self._ready.remainingTime() / 1000)
            waiting = tr("Continue in {0}:{1:02}").format(*divmod(seconds, 60))
            self.onward.setText(waiting if seconds else tr("Continue"))
        if ready:
            self._clock.stop()

    @property
    def _game(self) -> Entry:
        assert self.step.block
        return self.step.block.game.about

    def _consent(self) -> None:
        self.write(self._person.protocol.title, self._texts.consent)
        self.agree = QCheckBox(tr("I have read this, and I agree to take part"))
        self.agree.toggled.connect(self._enable)
        self.body.addSpacing(8)
        self.body.addWidget(self.agree)
        self.decline.setText(tr("I do not agree"))

    def _rules(self) -> None:
        side = self._person.protocol.design.side
        text = tr("You play {0}, and move first.")
        text = text if side == "first" else tr("You play {0}, and move second.")
        assert self.step.block
        conditions = map(self._person.protocol.condition, self.step.block.counted)
        text *= not all(one.trials for one in conditions)  # a trial says whose move it is
        self.write(self._game.local_title, text.format(self._game.local_sides[SIDES.index(side)]))
        self._add_rules()

    def _add_rules(self) -> None:
        rules = QLabel(self._game.local_rules)
        rules.setTextFormat(Qt.TextFormat.MarkdownText)  # Tandem's own text, never a person's
        rules.setWordWrap(True)
        rules.setAlignment(Qt.AlignmentFlag.AlignTop)
        frame, layout = card()
        both = row(rules, diagrams_of(self._game), spacing=24)
        both.setStretch(0, 1)
        layout.addLayout(both)
        self.body.addWidget(frame)

    def _check(self) -> None:
        rules = tr("The rules are below, if you need them.")
        notes = tr("You are about to play with an adviser. The notes below are about it.")
        self.write(tr("A quick check"), notes if self.step.match else rules)
        self._add_questions()
        (self._add_notes if self.step.match else self._add_rules)()

    def _add_notes(self) -> None:
        assert self.step.match
        for heading, text in explain_condition(self._person.protocol, self.step.match):
            frame, layout = card()
            layout.addWidget(label(heading, "heading"))
            layout.addWidget(label(text, wrap=True))
            self.body.addWidget(frame)

    def _questionnaire(self) -> None:
        assert self.step.questionnaire
        self.write(self.step.questionnaire.title, self.step.questionnaire.introduction)
        self._add_questions()

    def _add_questions(self) -> None:
        for box in self.boxes:
            box.answered.connect(self.answered)
            self.body.addWidget(box)

    def _briefing(self) -> None:
        match = self.step.match
        assert match
        note = ""
        if match.training:
            note = (
                tr("This part is for practice, and does not count.")
                if match.condition.trials
                else tr("This match is for practice, and does not count.")
            )
        elif match.optional:
            note = tr("You have played all that we ask of this game. Would you like another?")
            self.decline.setText(tr("No, thank you"))
        self.write(_block_caption(self.step), note, match.condition.instructions)
        self._add_notes()
        self.onward.setText(tr("Start") if match.condition.trials else tr("Start the match"))

    def _rest(self) -> None:
        self.write(tr("Take a break"), self._texts.rest)
        wait = 1000 * self._person.protocol.design.break_seconds
        self._ready.setRemainingTime(max(wait, self._ready.remainingTime()))

    def _thanks(self, earned: Earnings | None) -> None:
        texts = [self._texts.thanks]
        if self._person.left_because == "screened-out":
            ended = tr("The study ends here, because of your answers to the attention checks.")
            texts = [ended, self._texts.debriefing, tr("Please tell the experimenter.")]
        if earned:
            amount = f"{numeral(earned.total, '.2f')} {earned.currency}".strip()
            text = tr("You have earned {0}, with a bonus of {1:.2f} for {2:g} points.")
            text = text if self._person.protocol.payment.per_point else tr("You have earned {0}.")
            texts.append(text.format(amount, earned.bonus, earned.points))
        self._last(tr("Thank you"), *texts)

    def _last(self, title: str, *texts: str) -> None:
        self.write(title, *texts, tr("Your code is {0}.").format(self._person.code))
        self.onward.hide()


def match_caption(step: Step) -> str:
    if not (trial := step.trial):
        return _block_caption(step)
    practice = tr("Practice {0} of {1}")
    text = practice if trial.practice else tr("Position {0} of {1}")
    return text.format(trial.number, len(trial.run))


def _block_caption(step: Step) -> str:
    assert step.match
    assert step.block
    if step.match.condition.trials:
        part = tr("Part {0} of {1}").format(step.match.number, len(step.block.counted))
        return tr("Positions") if step.match.training or step.match.optional else part
    if step.match.training:
        return tr("Training match")
    if step.match.optional:
        return tr("Extra match")
    text = tr("Match {0} of {1}")
    return text.format(step.match.number, len(step.block.counted))


def _centred(widget: QWidget) -> QWidget:
    holder = QWidget()
    layout = row(None, widget, None)
    layout.setStretch(1, 100)
    layout.setContentsMargins(16, 0, 16, 0)
    holder.setLayout(layout)
    return holder
