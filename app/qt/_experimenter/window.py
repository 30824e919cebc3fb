"""The experimenter's window: the studies on this computer, one of them open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._common.form_dialog import choose_files
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import Banner, button, card, dispose_of, label, letter_width, row
from tandem.app.qt._experimenter.desk import DeskView
from tandem.app.qt._experimenter.dialogs import PresetDialog
from tandem.app.qt._experimenter.editor.editor import Editor
from tandem.app.qt._experimenter.planning import PlanningView
from tandem.app.qt._experimenter.results import ResultsView
from tandem.app.qt._experimenter.view import StudyView
from tandem.app.qt._participant.window import SessionWindow
from tandem.studies._protocol import FrozenProtocol
from tandem.studies._readiness import prepare_study
from tandem.studies._sessions import Draft, Overview, Session, Study, StudyManager, create

_LAB = 3  # its tab


class StudiesWindow(QWidget):
    closed = Signal()

    def __init__(self, study: Study | None = None) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("Tandem studies"))
        self._manager, self._paths = StudyManager(study), list[Path]()
        self.view: StudyView | None = None
        self.editor: Editor | None = None
        self.session: SessionWindow | None = None
        self.tasks = TaskQueue(self)
        self.tasks.failed.connect(self._fail)
        self.trouble, self.notice = Banner("alarm"), Banner("notice")

        welcome = label(self.tr("Choose a study, make a new one, or open a file."), "hint")
        welcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._right = QStackedWidget()
        self._right.addWidget(welcome)
        self.desk, self.planning, self.results = DeskView(), PlanningView(), ResultsView()
        self.desk.refused.connect(self._alarm)
        self.desk.changed.connect(self._refresh)
        self.desk.troubled.connect(self._mark_lab)
        self._preparing, self._prepared = TaskQueue(self), ""
        for page in (self.desk, self.planning, self.results):
            page.said.connect(self._say)
            page.failed.connect(self._complain)
            self._right.addWidget(page)
        self.tabs = QTabBar()
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        for title in (
            self.tr("Participants"),
            self.tr("Planning"),
            self.tr("Results"),
            self.tr("Lab"),
        ):
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._show_tab)
        right = QVBoxLayout()
        right.addWidget(self.tabs)
        right.addWidget(self._right, 1)
        self._home = QWidget()
        columns = row(self._list_card(), right, spacing=14)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setStretch(1, 1)
        self._home.setLayout(columns)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._home)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 18)
        layout.addWidget(self.trouble)
        layout.addWidget(self.notice)
        layout.addWidget(self._stack, 1)
        self._show_study(study)

    def _list_card(self) -> QWidget:
        self.studies = QListWidget()
        self.studies.setAccessibleName(self.tr("Studies"))
        self.studies.itemSelectionChanged.connect(self._open_listed)
        self.new = button(self.tr("New…"), lambda: PresetDialog(self, self._ask_where).open())
        self.open = button(self.tr("Open…"), self._ask_which)
        frame, layout = card()
        layout.setContentsMargins(12, 18, 12, 18)
        layout.addWidget(label(self.tr("Studies"), "title"))
        layout.addWidget(self.studies, 1)
        layout.addLayout(row(self.new, self.open))
        self.back = button(self.tr("Start screen"), self.close)
        layout.addWidget(self.back)
        self.back.hide()  # unless it was opened from there
        frame.setFixedWidth(letter_width(self) * 30)
        return frame

    def _fail(self, error: Exception) -> None:
        self.tasks.drop()
        self._complain(error)

    def _complain(self, error: Exception) -> None:
        self._alarm(self.tr("That did not work: {0}.").format(error))

    def _alarm(self, message: str) -> None:
        self.notice.say("")
        self.trouble.say(message)

    def _say(self, message: str) -> None:
        self.trouble.say("")
        self.notice.say(message)

    def _ask_where(self, preset: str) -> None:
        def made(paths: list[Path]) -> None:
            self.tasks.run(lambda: create(paths[0], preset))
            self._open(paths[0], lambda: self.tasks.run(lambda: Draft(paths[0]), self._edit))

        title, pattern = self.tr("Save the protocol"), self.tr("Protocols (*.toml)")
        choose_files(self, title, pattern, "new", made, f"{preset}.toml")

    def _ask_which(self) -> None:
        pattern = self.tr("Protocols and databases (*.toml *.db)")
        choose_files(self, self.tr("Open"), pattern, "one", lambda paths: self._open(paths[0]))

    def _open_listed(self) -> None:
        if items := self.studies.selectedItems():
            self._open(self._paths[self.studies.row(items[0])])

    def _open(self, path: Path, then: Callable[[], None] = lambda: None) -> None:
        def opened(contents: Study | Draft) -> None:
            if isinstance(contents, Draft):
                self._edit(contents)
            else:
                self._show_study(contents)
                then()

        manager = self._manager
        self._say("")
        self.tasks.run_for(self._home, lambda: manager.open(path), opened)

    def _show_study(self, study: Study | None) -> None:
        if self.view:
            self._right.removeWidget(self.view)
            self.view.deleteLater()
        self.view = StudyView(study, self.tasks) if study else None
        if self.view:
            self.view.admitted.connect(self.run_session)
            self.view.edit_requested.connect(self._edit_open_study)
            self.view.shown.connect(self.planning.open_study)
            self.view.shown.connect(self._prepare)
            self.view.said.connect(self._say)
            self.view.refused.connect(self._alarm)
            self._right.addWidget(self.view)
        self.results.open_study(study.path if study else None)
        self.desk.open_study(study)
        self.tabs.setVisible(study is not None)
        self._show_tab()
        self.tasks.run(self._manager.listing, self._show_listing)

    def _show_tab(self) -> None:
        if self.view:
            page = (self.view, self.planning, self.results, self.desk)[self.tabs.currentIndex()]
            self._right.setCurrentWidget(page)
            if page is self.planning:
                self.view.refresh()  # the protocol's file may have changed
            elif page is self.results:
                self.results.refresh()
            self.desk.refresh()

    def _mark_lab(self, troubled: bool) -> None:
        self.tabs.setTabText(_LAB, self.tr("Lab") + " \N{WARNING SIGN}" * troubled)

    def _refresh(self) -> None:
        if self.view:
            self.view.refresh()

    def _prepare(self, _db: Path, protocol: FrozenProtocol) -> None:
        """While the experimenter looks at the study. A failure comes again as a session begins."""

        def work(cancelled: IsCancelled) -> None:
            prepare_study(protocol, stop=cancelled)

        if protocol.id != self._prepared:
            self._prepared = protocol.id
            self._preparing.request(self, "study", work, lambda _: None)

    def _show_listing(self, paths: list[Path]) -> None:
        self._paths, study = paths, self._manager.study
        with QSignalBlocker(self.studies):
            self.studies.clear()
            for path in paths:
                item = QListWidgetItem(path.stem, self.studies)
                item.setSizeHint(QSize(0, 34))
                if study and path == study.path:
                    self.studies.setCurrentItem(item)

    def _edit_open_study(self, now: Overview) -> None:
        path = now.protocol_path
        assert path
        self._say("")
        self.tasks.run(lambda: Draft(path, now.allocation.people), self._edit)

    def _edit(self, draft: Draft) -> None:
        if self.editor:
            return
        self.editor = Editor(draft, self.tasks)
        self.editor.finished.connect(self._leave_editor)
        self._stack.setCurrentIndex(self._stack.addWidget(self.editor))

    def _leave_editor(self, saved: Path | None) -> None:
        assert self.editor
        self._stack.removeWidget(self.editor)
        self.editor.deleteLater()
        self.editor = None
        if saved:
            self._open(saved)

    def run_session(self, session: Session) -> None:
        self.results.interrupt()  # a participant gets the whole computer
        self.planning.job.interrupt()
        self.session = SessionWindow(session)
        self.session.left.connect(self._return)
        self.session.setGeometry(self.geometry())
        self.session.showFullScreen()
        self.session.activateWindow()
        self.hide()

    def _return(self) -> None:
        assert self.session
        self.trouble.say(self.session.unfulfilled)
        dispose_of(self.session)
        self.session = None
        self.show()
        self._refresh()

    def quit(self) -> None:
        """Close without asking."""
        if self.session:
            self.session.quit()
        self.editor = None
        self.close()

    def shut_down(self) -> str | None:
        """Wait for the last writes. Return why a match's last step was left unsaved, if it was."""
        self._preparing.close()
        self.desk.shut_down()
        self.planning.shut_down()
        self.results.shut_down()
        self.tasks.close()
        return self._manager.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.editor and self.editor.modified:
            event.ignore()
            self.editor.leave()
        else:
            self.closed.emit()
