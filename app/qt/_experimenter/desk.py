"""Every computer of the lab, live, by way of the folder that they share."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from tandem.app.qt._common.form_dialog import choose_files
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.theme import colour
from tandem.app.qt._common.widgets import Banner, button, card, label, row
from tandem.app.qt._experimenter.merging import Merging, few_lines
from tandem.studies._sessions import DESK_COLUMNS, LabComputer, LabView, Merged, Preferences, Study

_REFRESH_MS = 500
_INTRODUCTION = (
    "Choose a folder that all the lab's computers can reach, here and on each of them. Each then "
    "leaves there its status and a copy of its data. The copies hold participants' answers, so "
    "only the lab should be able to open that folder."
)


class DeskView(QWidget):
    said = Signal(str)
    refused = Signal(str)
    failed = Signal(object)  # the exception
    changed = Signal()  # the database has been gathered into, or erased from
    troubled = Signal(bool)  # whether this computer's files are failing to get through

    def __init__(self) -> None:
        super().__init__()
        self._study: Study | None = None
        self._erased = 0
        self.tasks = TaskQueue(self)  # its own, so that a slow folder holds up no participant
        self.tasks.failed.connect(self._fail)
        self._merging = Merging(self, self.tasks)
        self._merging.said.connect(self.said)
        self._merging.refused.connect(self.refused)
        self._merging.tried.connect(self.changed)
        self.facts, self.problems = label(role="hint", wrap=True), Banner("alarm")
        self.choose = button(self.tr("Shared folder…"), self._ask_for_folder)
        self.stop = button(self.tr("Stop sharing"), lambda: self._share(None))
        self.gather = button(self.tr("Gather the copies"), self._gather, role="primary")
        self.table = QTreeWidget()
        self.table.setProperty("role", "table")
        self.table.setAccessibleName(self.tr("The lab's computers"))
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(DESK_COLUMNS)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        frame, layout = card()
        title = label(self.tr("The lab"), "title")
        layout.addLayout(row(title, None, self.choose, self.stop, self.gather))
        layout.addWidget(self.facts)
        layout.addWidget(self.problems)
        layout.addWidget(self.table, 1)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(frame)
        self._clock = QTimer(self, interval=_REFRESH_MS)
        self._clock.timeout.connect(self.refresh)
        self._clock.start()

    def open_study(self, study: Study | None) -> None:
        self._study, self._erased = study, 0
        self.refresh()

    def refresh(self) -> None:
        """The others' statuses are read only while this is in view."""
        if not (study := self._study):
            return
        troubles, erased = study.sharing()
        self.troubled.emit(bool(troubles))
        if erased != self._erased:
            self._erased = erased
            self.changed.emit()
        if self.isVisible():
            self._show(study.lab())

    def _show(self, lab: LabView | None) -> None:
        self.choose.setEnabled(not self.tasks.busy)
        for widget in (self.stop, self.gather):
            widget.setEnabled(lab is not None and not self.tasks.busy)
        self.facts.setText(lab.summary if lab else _INTRODUCTION)
        self.problems.say(few_lines(lab.alarms) if lab else "")
        computers = lab.computers if lab else []
        while self.table.topLevelItemCount() > len(computers):
            self.table.takeTopLevelItem(len(computers))
        for number, computer in enumerate(computers):  # in place, to keep the scrolling
            self._fill(self.table.topLevelItem(number) or QTreeWidgetItem(self.table), computer)

    def _fill(self, item: QTreeWidgetItem, computer: LabComputer) -> None:
        ink = "text" if computer.state == "in session" else "muted"
        cells, trouble = computer.cells, computer.troubles
        cells[0] += " \N{WARNING SIGN}" * bool(trouble)
        for column, text in enumerate(cells):
            item.setText(column, text)
            item.setForeground(column, colour("alarm" if trouble else ink))

    def _ask_for_folder(self) -> None:
        title = self.tr("The lab's shared folder")
        choose_files(self, title, "", "folder", lambda paths: self._share(paths[0]))

    def _share(self, folder: Path | None) -> None:
        if study := self._study:
            self.said.emit("")
            self.tasks.run(lambda: study.share(folder), lambda _: self.refresh())

    def _gather(self) -> None:
        if not (study := self._study):
            return

        def merge(despite_conflicts: bool, prefer: Preferences) -> Merged:
            return study.gather(despite_conflicts, prefer, lambda: self._study is not study)

        self._merging.start(merge)
        self.refresh()

    def _fail(self, error: Exception) -> None:
        self.tasks.drop()
        self.failed.emit(error)

    def shut_down(self) -> None:
        self._study = None
        self._clock.stop()
        self.tasks.close()
