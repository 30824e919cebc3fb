"""Trying a study out before anyone is recruited."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tandem.app.qt._common.form_dialog import choose_files
from tandem.app.qt._common.job_bar import JobBar
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, card, label, row
from tandem.app.qt._experimenter.planning_dialogs import PowerDialog, SimulateDialog
from tandem.app.qt._reports.pages import DocumentView
from tandem.studies import _analysis as analysis
from tandem.studies import _reporting as reporting
from tandem.studies._analysis import Running, StudyPlanning, StudyResults
from tandem.studies._protocol import FrozenProtocol
from tandem.studies._reporting import Document
from tandem.studies._simulation import Traits

_STUDIES = 1000  # synthetic ones, at each size


class PlanningView(QWidget):
    said = Signal(str)
    failed = Signal(object)  # the exception

    def __init__(self) -> None:
        super().__init__()
        self.tasks, self._drawing = TaskQueue(self), TaskQueue(self)
        self.tasks.failed.connect(self._fail)
        self._drawing.failed.connect(self.failed)
        self._path: Path | None = None
        self._protocol: FrozenProtocol | None = None
        self.document: Document | None = None

        tips = (
            self.tr("Put simulated participants through the study, and report on them"),
            self.tr("What the adviser scores alone, and what an ideal person could add"),
            self.tr("How many participants the planned tests need"),
        )
        self.simulate = button(self.tr("Simulate…"), self._ask_to_simulate, tip=tips[0])
        self.headroom = button(self.tr("Headroom"), self._find_headroom, tip=tips[1])
        self.power = button(self.tr("Power…"), self._ask_for_power, tip=tips[2])
        self.preregister = button(self.tr("Preregistration…"), self._preregister)
        self.save = button(self.tr("Save page…"), self._save, role="primary")
        self._starters = self.simulate, self.headroom, self.power, self.preregister
        self.job = JobBar(self.tasks, self._starters)
        self.job.stopped.connect(
            lambda: self.said.emit(self.tr("Stopped. The same button goes on from there."))
        )
        self.facts, self.pages = label(role="hint", wrap=True), DocumentView(self._drawing)

        frame, layout = card()
        layout.addLayout(row(*self._starters, None, self.save))
        for widget in (self.job, self.facts):
            layout.addWidget(widget)
        layout.addWidget(self.pages, 1)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(frame)
        self._show(None)

    def open_study(self, path: Path | None, protocol: FrozenProtocol | None) -> None:
        """What is shown or running stays, if it is still about this protocol."""
        if (path, protocol) != (self._path, self._protocol):
            self.job.interrupt()
            self._path, self._protocol = path, protocol
            self._show(None)
        self.setEnabled(protocol is not None)

    def shut_down(self) -> None:
        self.job.interrupt()
        self._drawing.close()
        self.tasks.close()

    def _fail(self, error: Exception) -> None:
        self.tasks.drop()
        self.failed.emit(error)

    def _show(self, document: Document | None) -> None:
        self.document = document
        advice = self.tr(
            "Before you recruit: simulate the study to see its report, find out whether there is "
            "room for an effect, and see how many people it needs."
        )
        self.facts.setText(document.subtitle if document else advice)
        self.save.setEnabled(document is not None)
        self.pages.show_document(document)

    def _start(
        self, doing: str, db: Path | None, work: Callable[[FrozenProtocol, Running], Document]
    ) -> None:
        protocol = self._protocol
        assert protocol

        def show(document: Document) -> None:
            if protocol == self._protocol:
                self._show(document)

        self.said.emit("")
        self.job.start(doing, db, lambda running: work(protocol, running), show)

    def _ask_to_simulate(self) -> None:
        if self._protocol:
            SimulateDialog(self, self._protocol, self._simulate).open()

    def _simulate(self, participants: int, population: Traits) -> None:
        path = self._path
        assert path

        def work(protocol: FrozenProtocol, running: Running) -> Document:
            planning = StudyPlanning(protocol, running, population)
            planning.simulate(participants)
            return StudyResults(path, planning.prepare_report()).report().document

        self._start(self.tr("Simulating"), path, work)

    def _find_headroom(self) -> None:
        self._start(
            self.tr("Playing"), None, lambda *both: StudyPlanning(*both).headroom().document
        )

    def _ask_for_power(self) -> None:
        if self._protocol:
            PowerDialog(self, self._protocol, self._find_power).open()

    def _find_power(self, assumed: dict[str, float], most: int, from_pilot: bool) -> None:
        pilot = self._path if from_pilot else None

        def work(protocol: FrozenProtocol, running: Running) -> Document:
            request = analysis.Request(assumed, analysis.BASELINE_MATCHES, most, _STUDIES, 0)
            return StudyPlanning(protocol, running).power(request, pilot).document

        self._start(self.tr("Estimating power"), None, work)

    def _write(self, title: str, pattern: str, name: str, write: Callable[[Path], object]) -> None:
        def chosen(paths: list[Path]) -> None:
            text = self.tr("Saved {0}.").format(paths[0])
            self.tasks.run(lambda: write(paths[0]), lambda _: self.said.emit(text))

        choose_files(self, title, pattern, "replace", chosen, name)

    def _preregister(self) -> None:
        if protocol := self._protocol:
            self._write(
                *(self.tr("Save the draft"), self.tr("Markdown (*.md)"), "preregistration.md"),
                lambda path: analysis.write_preregistration(protocol, path, force=True),
            )

    def _save(self) -> None:
        if document := self.document:
            self._write(
                *(self.tr("Save the page"), self.tr("Web pages (*.html)"), "planning.html"),
                lambda path: reporting.write_page(document, path),
            )
