"""A participant's full-screen window. Only the PIN leads out of it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QVBoxLayout, QWidget

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.app.qt._common.language import use_language
from tandem.app.qt._common.onsets import when_drawn
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import Banner, ask, button, confirm, label, row
from tandem.app.qt._match.screen import MatchScreen
from tandem.app.qt._participant.pages import PageFrame, PreparingPage, StepPage, match_caption
from tandem.app.qt._participant.pin import PinDialog
from tandem.app.qt._screens.adviser_lesson import AdviserLesson
from tandem.app.qt._screens.game_lesson import GameLesson
from tandem.app.qt._screens.navigator import Navigator
from tandem.games._language import ENGLISH, PROTOCOL, tr, tr_error, tr_text
from tandem.studies._common import StoreError
from tandem.studies._match import Branch
from tandem.studies._play import Snapshot, TrialEnd
from tandem.studies._protocol import support_of
from tandem.studies._readiness import prepare_study
from tandem.studies._sessions import Page, Session

_ERASURE_MS = 500


class SessionWindow(QFrame):
    left = Signal()
    _snapshot_arrived = Signal(int, object)  # with the number of the screen that it is for
    _compiled = Signal(float)

    def __init__(self, session: Session) -> None:
        use_language(session.language)
        super().__init__()
        self._session, self._person = session, session.participant
        self.page: Page | None = None
        self.content: QWidget = (preparing := PreparingPage())
        self._compiled.connect(preparing.show_progress, Qt.ConnectionType.QueuedConnection)
        self._stopped = self._may_close = False
        self.unfulfilled = ""  # tells the experimenter of a withdrawal that is not stored yet
        self._tasks = TaskQueue(self)
        self._tasks.failed.connect(self._show_failure)
        self._snapshot_arrived.connect(self._show_snapshot, Qt.ConnectionType.QueuedConnection)

        live = self._person.kind == "live"
        self.setProperty("role", "session" if live else "pilot")
        title = tr_text(session.protocol.title, PROTOCOL)
        self.setWindowTitle(title if live else tr("PILOT · {0}").format(title))
        self.retry = button(tr("Retry"), self._retry, role="primary")
        self.trouble = Banner("alarm", self.retry)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        if not live:
            text = tr("PILOT RUN  ·  This data does not count. Not for real participants.")
            stripe = label(text, "pilot")
            stripe.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._layout.addWidget(stripe)
        self._layout.addWidget(self._bar())
        self._layout.addWidget(self.trouble)
        self.navigator, self._matches = Navigator(session.history), 0
        self.navigator.failed.connect(self._show_aid_failure)
        self.navigator.show_base(self.content)
        self._layout.addWidget(self.navigator, 1)
        self._ahead = TaskQueue(self)
        self._ahead.failed.connect(self._show_failure_to_prepare)
        self._erasure_watch = QTimer(self, interval=_ERASURE_MS)
        self._erasure_watch.timeout.connect(self._follow_erasure)
        self._erasure_watch.start()
        self._tasks.run(session.lock)
        self._prepare()

    def _prepare(self) -> None:
        """All of it comes before the first page, so that nobody waits once they have consented."""
        session, report = self._session, self._compiled.emit

        def work(cancelled: IsCancelled) -> None:
            prepare_study(session.protocol, report, cancelled)

        def begin(_: None) -> None:
            self._tasks.run(session.page, self._show)
            self._ahead.request(self, "answers", session.look_ahead, lambda _: None)

        self._ahead.request(self, "preparing", work, begin)

    def _show_failure_to_prepare(self, error: Exception) -> None:
        if self.page is None:  # an answer that is needed later is worked out again
            self._show_failure(error)

    def _bar(self) -> QFrame:
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(220, 8)
        self.progress.setAccessibleName(tr("Progress"))
        self.withdraw = button(tr("Withdraw"), self._ask_to_withdraw)
        self.experimenter = button(tr("Experimenter"), self._ask_for_pin)
        self._code, self._sitting = label(self._person.label, "heading"), label(role="hint")
        bar = QFrame()
        bar.setProperty("role", "panel")
        buttons = row(self.withdraw, self.experimenter)
        layout = row(self._code, self.progress, self._sitting, None, buttons, spacing=18)
        layout.setContentsMargins(16, 8, 10, 8)
        bar.setLayout(layout)
        return bar

    def _show(self, page: Page) -> None:
        if self._stopped:
            return
        same, self.page = self.page and self.page.step == page.step, page
        if same and isinstance(self.content, StepPage):
            self.content.setEnabled(True)
            self.content.complain(page.complaints)
            return
        self.progress.setValue(round(100 * page.progress))
        if (sittings := self._session.protocol.design.sittings) > 1:
            self._sitting.setText(tr("Sitting {0} of {1}").format(page.step.sitting, sittings))
        other = self._lesson if page.step.kind == "lesson" else self._step_page
        self._replace(self._match(page) if page.setup else other(page))
        when_drawn(self.content, lambda: self._note_onset(page))

    def _note_onset(self, page: Page) -> None:
        self._session.note(page.step, "page", page.step.kind)
        if not (self._stopped or page.setup):
            self._tasks.run(self._session.flush)

    def _match(self, page: Page, branch: Branch | None = None) -> MatchScreen:
        assert page.setup
        number = self._matches = self._matches + 1
        before = (
            self.content.arrangement() if branch and isinstance(self.content, MatchScreen) else None
        )
        match = self._session.play(
            page, lambda now: self._snapshot_arrived.emit(number, now), branch
        )
        screen = MatchScreen(
            page.setup,
            match,
            self.navigator.tasks,
            self.navigator.logger,
            before,
            match_caption(page.step),
            counts=not (page.step.match and page.step.match.training),
        )
        screen.again_requested.connect(self._submit)
        screen.restart_requested.connect(lambda: self._replace(self._match(page)))
        screen.look_back_requested.connect(self.navigator.look_back)
        screen.take_back_requested.connect(lambda branch: self._take_back(page, branch))
        return screen

    def _take_back(self, page: Page, branch: Branch) -> None:
        screen = self._match(page, branch)
        self._replace(screen)
        screen.start_at(branch)

    def _show_aid_failure(self, error: Exception) -> None:
        ask(self, tr("Sorry"), tr("That did not work: {0}.").format(tr_error(error)), {})

    def _lesson(self, page: Page) -> GameLesson | AdviserLesson:
        step, tasks, onward = page.step, self.navigator.tasks, tr("Continue")
        assert step.block
        lesson: GameLesson | AdviserLesson
        if step.match:
            support = support_of(self._session.protocol, step.match.condition)
            lesson = AdviserLesson(step.block.game, support, tasks, onward)
        else:
            lesson = GameLesson(step.block.game, tasks, onward)
        lesson.tried.connect(lambda detail: self._session.note(step, "answer", detail))
        lesson.finished.connect(self._submit)
        return lesson

    def _step_page(self, page: Page) -> StepPage:
        session, widget = self._session, StepPage(page, self._session.participant)
        widget.submitted.connect(self._submit)
        widget.refused.connect(self._ask_to_withdraw)

        def answered(name: str, typed: str) -> None:
            session.note(page.step, "answer", name)
            self._tasks.run(lambda: session.answer(page.step, name, typed))

        widget.answered.connect(answered)
        return widget

    def _replace(self, content: QWidget) -> None:
        self._stop_lesson()
        self.navigator.show_base(content)
        self.navigator.drop(self.content)
        self.content = content
        content.setFocus()

    def _stop_lesson(self) -> None:
        if isinstance(self.content, AdviserLesson):
            self.content.stop()

    def _show_snapshot(self, number: int, snapshot: Snapshot) -> None:
        if isinstance(self.content, MatchScreen) and number == self._matches:
            self.content.show_snapshot(snapshot)
            if snapshot.trial_end == TrialEnd() and not snapshot.notice:  # nothing more to see
                self._submit()
            elif snapshot.over:
                self.content.header.again.setFocus()

    def _submit(self, declined: bool = False) -> None:
        assert self.page
        session, step = self._session, self.page.step
        typed = self.content.typed if isinstance(self.content, StepPage) else {}
        session.note(step, "submit")
        self.progress.setFocus()  # or a disabled page would hand the focus to Withdraw
        self.content.setEnabled(False)
        self._tasks.run(lambda: session.submit(step, typed, declined), self._show)

    def _show_failure(self, error: Exception) -> None:
        self.content.setEnabled(False)
        self.retry.setVisible(isinstance(error, StoreError))
        if isinstance(error, StoreError):
            text = tr("The last step is not saved yet. Please call the experimenter. Tandem {0}.")
        else:
            text = tr("The session cannot go on: {0}. Please call the experimenter.")
        self.trouble.say(text.format(tr_error(error)))

    def _retry(self) -> None:
        self.trouble.say("")
        self._tasks.retry()
        self._tasks.run(lambda: None, lambda _: self.content.setEnabled(not self._stopped))

    @property
    def _step_kind(self) -> str:
        return (self.page or self._person).step.kind

    def _ask_to_withdraw(self) -> None:
        if self._step_kind == "consent":
            question = tr("Leave the study? Your code and answers will be erased.")
            confirm(self, question, tr("Leave the study"), lambda: self._withdraw(True))
            return
        question = tr(
            "You may leave the study now, without giving a reason. You cannot come back to it.\n\n"
            "May we keep what has been recorded so far?"
        )
        actions: dict[str, Callable[[], object]] = {
            tr("Withdraw and keep my data"): lambda: self._withdraw(False),
            tr("Withdraw and erase my data"): lambda: self._withdraw(True),
        }
        ask(self, tr("Withdraw"), question, actions)

    def _follow_erasure(self) -> None:
        """One that came from the lab's desk."""
        if self._session.activity.erased and self.withdraw.isEnabled() and not self.unfulfilled:
            self._withdraw(erase=True)

    def _withdraw(self, erase: bool) -> None:
        self._stop()
        session = self._session
        erase = erase or session.activity.erased
        debriefing = session.protocol.texts.debriefing * (self._step_kind != "consent")
        self.unfulfilled = (
            f"{self._person.label} withdrew, but that is not stored. Withdraw them yourself, and "
            f"{'erase' if erase else 'keep'} their data."
        )

        def done(_: None) -> None:
            self.unfulfilled = ""
            farewell = PageFrame()
            kept = tr("What was recorded so far is kept.")
            fate = tr("What this computer recorded about you is erased.") if erase else kept
            farewell.write(
                tr("You have withdrawn"),
                fate,
                debriefing,
                tr("Please tell the experimenter."),
            )
            self._replace(farewell)
            if erase:
                self._code.clear()
                self.withdraw.setEnabled(False)

        self._tasks.run(lambda: session.withdraw(erase), done)

    def _stop(self) -> None:
        """Send what is still being typed, and take no more input."""
        self._tasks.drop()
        self._ahead.cancel(self, "preparing")
        self._stop_lesson()
        self.navigator.close_all()
        self.trouble.say("")
        self.content.setEnabled(False)
        if isinstance(self.content, StepPage) and not self._stopped:
            for box in self.content.boxes:
                box.tell()
        self._stopped = True

    def _ask_for_pin(self) -> None:
        if self.findChild(FormDialog):
            return
        dialog = PinDialog(self, tr("Leave the session"), self._session.pin.__eq__)
        dialog.accepted.connect(self._leave)
        dialog.open()

    def _leave(self) -> None:
        paused = isinstance(self.content, MatchScreen) and self.content.snapshot.unsaved
        if self._tasks.stuck or paused:
            question = tr(
                "The last step is not saved. If you leave now, the session resumes just before it."
            )
            confirm(self, self.unfulfilled or question, tr("Leave anyway"), self._release)
            return
        self._stop()
        self._tasks.run(self._session.leave)
        self._tasks.run(self._session.unlock, lambda _: self._close())

    def _release(self) -> None:
        self._stop()
        self._tasks.run(self._session.unlock)
        self.quit()

    def quit(self) -> None:
        """Close without asking. This may wait for the disk."""
        if not self._may_close:
            self._stop()
            self._tasks.run(self._session.leave)
            self._close()

    def _close(self) -> None:
        self.navigator.shut_down()
        self._erasure_watch.stop()
        self._ahead.close()
        self._tasks.close()
        self._may_close = True
        use_language(ENGLISH)
        self.left.emit()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            event.ignore()
            self._ask_for_pin()
