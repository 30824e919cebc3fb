"""A study's results, and what the experimenter can do with them.

Its work has a queue and connections of its own, so that it never holds up the start of a session.
"""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QVBoxLayout, QWidget

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.form_dialog import choose_files
from tandem.app.qt._common.job_bar import JobBar
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, card, label, row
from tandem.app.qt._experimenter.results_dialogs import ExportDialog, OptionsDialog, RegradeDialog
from tandem.app.qt._learning.review import ReviewScreen
from tandem.app.qt._reports.pages import DocumentView
from tandem.studies import _simulation as simulation
from tandem.studies._analysis import INCLUDABLE, Options, Running, StudyResults
from tandem.studies._match import Aid
from tandem.studies._play import Review
from tandem.studies._reporting import ExportFormat

if TYPE_CHECKING:
    from tandem.studies._analysis import Report

T = TypeVar("T")

_REPLAY_AIDS: tuple[Aid, ...] = ("board", "lines", "why-not")


class ResultsView(QWidget):
    said = Signal(str)
    failed = Signal(object)  # the exception

    def __init__(self) -> None:
        super().__init__()
        self.tasks = TaskQueue(self)
        self.tasks.failed.connect(self._fail)
        # Neither a replay nor a plot waits for a baseline, which may take an hour.
        self._replaying, self._drawing = TaskQueue(self), TaskQueue(self)
        self._replaying.failed.connect(self.failed)
        self._drawing.failed.connect(self.failed)
        self.report: Report | None = None
        self._path: Path | None = None
        self._options = Options()

        self.title, self.facts = label(role="title", wrap=True), label(role="hint")
        self.include = {kind: QCheckBox(kind) for kind in INCLUDABLE}
        for switch in self.include.values():
            switch.toggled.connect(self._include)
        self.counting = button(self.tr("How to count…"), self._ask_for_options)
        tip = self.tr("Let the adviser play alone (M), and grade whatever has no grade")
        self.baseline = button(self.tr("Play baseline"), self._play_baseline, tip=tip)
        self.regrade = button(
            self.tr("Regrade…"), lambda: RegradeDialog(self, self._regrade).open()
        )
        tip = self.tr("Tables, protocol, report and an R script, for a data archive")
        self.package = button(self.tr("Package…"), self._package, tip=tip)
        self.job = JobBar(self.tasks, (self.baseline, self.regrade, self.package))
        self.job.stopped.connect(self._done)
        self.export = button(self.tr("Export…"), lambda: ExportDialog(self, self._export).open())
        self.save = button(self.tr("Save report…"), self._save, role="primary")
        self.pages = DocumentView(self._drawing)
        self.pages.match_chosen.connect(self._replay)

        frame, layout = card()
        layout.addWidget(self.title)
        layout.addLayout(
            row(self.baseline, self.regrade, None, self.export, self.package, self.save)
        )
        layout.addWidget(self.job)
        switches = row(label(self.tr("Include"), "hint"), *self.include.values(), spacing=14)
        layout.addLayout(row(self.facts, None, switches, self.counting, spacing=18))
        layout.addWidget(self.pages, 1)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(frame)

    def open_study(self, path: Path | None) -> None:
        """Nothing is read until `refresh`."""
        self.interrupt()
        self._path, self.report = path, None
        self._options = Options(self._options.include)  # another study has its own plan
        self.title.clear()
        self.pages.show_document(None)

    def interrupt(self) -> None:
        """Stop any long job. What it has played or graded is kept."""
        self.job.interrupt()

    def shut_down(self) -> None:
        self.interrupt()
        for queue in (self._replaying, self._drawing, self.tasks):
            queue.close()

    def _ask(self, work: Callable[[StudyResults], T], then: Callable[[T], object]) -> None:
        """An answer is dropped if the study or the options have changed meanwhile."""
        if self._path:
            asked = StudyResults(self._path, self._options)

            def current() -> bool:
                return (self._path, self._options) == (asked.path, asked.options)

            self.tasks.run(lambda: work(asked), lambda answer: current() and then(answer))

    def refresh(self) -> None:
        self.facts.setText(self.tr("Reading…"))
        self._ask(StudyResults.report, self._show)

    def _show(self, report: "Report") -> None:
        self.report = report
        self.title.setText(report.document.title)
        self.facts.setText(report.document.subtitle)
        self.pages.show_document(report.document)

    def _fail(self, error: Exception) -> None:
        self.tasks.drop()
        self.facts.setText(self.report.document.subtitle if self.report else "")
        self.failed.emit(error)

    def _count_by(self, options: Options) -> None:
        self._options = options
        self.refresh()

    def _include(self) -> None:
        kinds = frozenset(kind for kind, switch in self.include.items() if switch.isChecked())
        self._count_by(replace(self._options, include=kinds))

    def _ask_for_options(self) -> None:
        in_force = self._options.under(self.report.plan) if self.report else self._options
        OptionsDialog(self, in_force, self._count_by).open()

    def _play_baseline(self) -> None:
        if self._path:
            results = StudyResults(self._path, self._options)
            self.job.start(self.tr("Playing M"), self._path, results.play_baseline, self._done)

    def _regrade(self, simulations: int | None, referee: str | None) -> None:
        def work(running: Running) -> None:
            with running("matches") as runner:
                simulation.regrade(runner, simulations, referee)

        self.job.start(self.tr("Grading"), self._path, work, self._done)

    def _done(self, _: object = None) -> None:
        if self.isVisible():
            self.refresh()

    def _package(self) -> None:
        def chosen(paths: list[Path]) -> None:
            assert self._path
            folder = paths[0] / f"{self._path.stem}-package"
            work = functools.partial(StudyResults(self._path, self._options).package, folder)
            text = self.tr(
                "Wrote {0}. Before you share it, judge whether closed answers such as age could "
                "identify someone."
            ).format(folder)
            self.job.start(self.tr("Packaging"), None, work, lambda _: self.said.emit(text))

        choose_files(self, self.tr("Make the package's folder in"), "", "folder", chosen)

    def _save(self) -> None:
        def chosen(paths: list[Path]) -> None:
            text = self.tr("Saved {0}, with its figures in a folder beside it.").format(paths[0])
            self._ask(lambda results: results.save(paths[0]), lambda _: self.said.emit(text))
            self.refresh()  # the file is made from the data as it is now

        title, pattern = self.tr("Save the report"), self.tr("Web pages (*.html)")
        choose_files(self, title, pattern, "replace", chosen, "report.html")

    def _export(self, form: ExportFormat) -> None:
        def chosen(paths: list[Path]) -> None:
            text = self.tr("Exported to {0}. Begin with codebook.csv.").format(paths[0])
            self._ask(
                lambda results: results.export(paths[0], form),
                lambda written: self.said.emit("\n".join([text, *written.warnings])),
            )

        choose_files(self, self.tr("Export to"), "", "folder", chosen)

    def _replay(self, match_id: str, who: str) -> None:
        regrade = self.report.regrade if self.report else None

        def show(review: Review) -> None:
            if not self.isVisible():
                return
            dialog = QDialog(self)
            unlogged = AidLogger(dialog, None)  # an experimenter's looking is no participant's use
            screen = ReviewScreen(
                review, self._replaying, self._replaying, unlogged, _REPLAY_AIDS, who
            )
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setWindowTitle(who)
            QVBoxLayout(dialog).addWidget(screen)
            screen.closed.connect(dialog.close)
            dialog.finished.connect(self._replaying.cancel_requests)
            dialog.resize(self.window().size() * 0.9)
            screen.setFocus()
            dialog.open()

        self._ask(lambda results: results.review(match_id, regrade), show)
