"""One study: its assignment table, and what the experimenter can do with it."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from tandem.app.qt._common.form_dialog import choose_files
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import Banner, ask, button, card, confirm, label, row
from tandem.app.qt._experimenter.dialogs import EntranceDialog
from tandem.app.qt._experimenter.merging import Merging, few_lines
from tandem.app.qt._experimenter.readiness import ReadinessDialog
from tandem.app.qt._experimenter.table import AssignmentTable
from tandem.studies._common import StudyError
from tandem.studies._protocol import MAX_SLOTS, Participant
from tandem.studies._sessions import Entrance, Overview, Study


class StudyView(QWidget):
    admitted = Signal(object)  # a Session
    edit_requested = Signal(object)  # the Overview
    shown = Signal(object, object)  # the database's path, and the protocol
    said = Signal(str)
    refused = Signal(str)

    def __init__(self, study: Study, tasks: TaskQueue) -> None:
        super().__init__()
        self._study, self._tasks = study, tasks
        self.now: Overview | None = None
        self.title, self.facts = label(role="title", wrap=True), label(role="hint", wrap=True)
        self.obstacle, self.notes = Banner("alarm"), Banner("caution")
        self.table = AssignmentTable()
        self.table.itemSelectionChanged.connect(self._enable)
        self.computer = QComboBox(placeholderText=self.tr("Which computer is this?"))
        self.computer.setAccessibleName(self.tr("This computer"))
        self.computer.activated.connect(self._choose_computer)
        self.edit = button(self.tr("Edit protocol"), lambda: self.edit_requested.emit(self.now))
        self.merge = button(self.tr("Merge…"), self._ask_to_merge)
        self.back_up = button(self.tr("Back up…"), self._ask_to_back_up)
        self.check = button(self.tr("Check this computer…"), self._check_computer)
        self._merging = Merging(self, tasks)
        self._merging.said.connect(self.said)
        self._merging.refused.connect(self.refused)
        self._merging.tried.connect(self.refresh)
        self.live = button(self.tr("Start live participant…"), self._start_live, role="primary")
        self.pilot = button(self.tr("Pilot run…"), self._start_pilot)
        self.resume = button(self.tr("Resume"), self._resume)
        self.replace = button(self.tr("Replace…"), self._replace)
        self.withdraw = button(self.tr("Withdraw…"), self._ask_to_withdraw)

        frame, layout = card()
        heading = row(self.title, self.edit, self.check, self.merge, self.back_up)
        heading.setStretch(0, 1)
        layout.addLayout(heading)
        for widget in (self.facts, self.obstacle, self.notes):
            layout.addWidget(widget)
        layout.addWidget(self.table, 1)
        starting = row(self.computer, self.pilot, self.live)
        layout.addLayout(row(self.resume, self.replace, self.withdraw, None, starting))
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(frame)
        self._enable()
        self.refresh()

    def refresh(self) -> None:
        self._tasks.run(self._study.overview, self._show)

    def _show(self, now: Overview) -> None:
        self.now, table = now, now.allocation
        self.shown.emit(self._study.path, table.protocol)
        self.title.setText(table.protocol.title)
        state = self.tr("frozen") if now.frozen else self.tr("not frozen")
        state = self.tr("changed since it was frozen") if now.changed else state
        finished = sum(one.kind == "live" and one.status == "finished" for one in table.people)
        size = table.assignment.cycle
        complete = self.tr("complete at each multiple of {0}").format(size)
        if size > MAX_SLOTS:
            complete = self.tr("cannot be completed within {0} slots").format(f"{MAX_SLOTS:,}")
        facts = self.tr("Version {0}, {1}  ·  {2} finished  ·  {3}")
        facts = facts.format(table.protocol.version, state, finished, complete)
        if now.ungraded:
            facts += self.tr("  ·  {0} moves are being graded").format(now.ungraded)
        if now.roster_columns:
            facts += f"\n{now.roster_columns}"
        self.facts.setText(self.tr("{0}\nData: {1}").format(facts, self._study.path))
        alarms = [self.tr("Conflict: {0}.").format(conflict) for conflict in now.conflicts]
        if now.obstacle:
            obstacle = self.tr("No live participant can begin: {0}.").format(now.obstacle)
            alarms[:0] = obstacle.split("\n")
        self.obstacle.say(few_lines(alarms))
        self.notes.say(few_lines([self.tr("Warning, {0}.").format(note) for note in now.notes]))
        with QSignalBlocker(self.computer):
            self.computer.clear()
            names = [self.tr("Computer {0}").format(n + 1) for n in range(table.computers)]
            self.computer.addItems(names)
            self.computer.setCurrentIndex((now.computer or 0) - 1)
        self.computer.setVisible(table.computers > 1)
        self.table.show_places(table.places(), now.computer)
        self._enable()

    @property
    def _person(self) -> Participant | None:
        return self.table.chosen.person if self.table.chosen else None

    def _enable(self) -> None:
        now, person = self.now, self._person
        runnable = bool(now and now.protocol)
        open_ = bool(now and now.computer and not now.obstacle)
        self.edit.setEnabled(runnable)
        self.pilot.setEnabled(runnable)
        self.check.setEnabled(runnable)
        self.live.setEnabled(open_)
        self.resume.setEnabled(bool(runnable and person and person.resumable))
        self.withdraw.setEnabled(bool(person and person.status != "erased"))
        self.replace.setEnabled(
            bool(open_ and now and person and now.allocation.replaceable(person))
        )

    def _then_refresh(self, work: Callable[[], object], message: str = "") -> None:
        self.said.emit("")
        self._tasks.run(work, lambda _: self.said.emit(message))
        self.refresh()

    def _choose_computer(self, index: int) -> None:
        study = self._study
        self._then_refresh(lambda: study.choose_computer(index + 1))

    def _start_live(self) -> None:
        assert self.now
        assert self.now.computer
        chosen = self.table.chosen
        try:
            own = chosen and not chosen.person and chosen.computer == self.now.computer
            free = chosen.slot.number if chosen and own else None
            self._enter(Entrance("live", free or self.now.allocation.next_slot(self.now.computer)))
        except StudyError as error:
            self.said.emit(self.tr("Nobody can begin: {0}.").format(error))

    def _start_pilot(self) -> None:
        self._enter(Entrance("pilot", self.table.chosen.slot.number if self.table.chosen else 1))

    def _replace(self) -> None:
        person = self._person
        assert person
        entrance = Entrance("live", person.slot, replacing=person.id)
        if person.withdrawn:
            self._enter(entrance)
            return
        question = self.tr(
            "When the newcomer starts, {0} is marked as a drop-out and cannot go on. "
            "Their data is kept."
        )
        confirm(
            self, question.format(person.label), self.tr("Replace"), lambda: self._enter(entrance)
        )

    def _enter(self, entrance: Entrance) -> None:
        assert self.now
        EntranceDialog(self, self.now, entrance, self._admit).open()

    def _resume(self) -> None:
        assert self._person
        self._admit(self._person.id)

    def _admit(self, who: Entrance | str) -> None:
        study = self._study
        self.said.emit("")
        self._tasks.run_for(self, lambda: study.admit(who), self.admitted.emit)

    def _ask_to_withdraw(self) -> None:
        study, person = self._study, self._person
        assert person
        question = self.tr(
            "Withdraw {0}? They cannot go on, and their slot becomes free.\n\n"
            "Erasing deletes their code, answers and matches from this database for good, and from "
            "the lab's shared folder and the computers that use it. To erase them from any other "
            "copy or backup, merge this database into it. Exports and reports that were made "
            "earlier still hold their data: delete those, or make them again."
        )
        actions: dict[str, Callable[[], object]] = {
            self.tr("Keep their data"): lambda: self._then_refresh(
                lambda: study.withdraw(person, erase=False)
            ),
            self.tr("Erase their data"): lambda: self._then_refresh(
                lambda: study.withdraw(person, erase=True)
            ),
        }
        ask(self, self.tr("Withdraw"), question.format(person.label), actions)

    def _ask_to_merge(self) -> None:
        title = self.tr("Databases to merge into this one")
        choose_files(self, title, self.tr("Databases (*.db)"), "several", self._merge)

    def _merge(self, inputs: list[Path]) -> None:
        self._merging.start(partial(self._study.merge, inputs))

    def _check_computer(self) -> None:
        assert self.now
        ReadinessDialog(self, self.now, self._study.path.absolute().parent).open()

    def _ask_to_back_up(self) -> None:
        assert self.now
        now, study = self.now, self._study
        computer = (
            f"-computer{now.computer}" if now.allocation.computers > 1 and now.computer else ""
        )
        name = f"{now.allocation.protocol.name}{computer}-{date.today()}.db"  # noqa: DTZ011

        def back_up(paths: list[Path]) -> None:
            message = self.tr("Backed up to {0}, and verified.").format(paths[0])
            self._then_refresh(lambda: study.back_up(paths[0]), message)

        choose_files(self, self.tr("Back up"), self.tr("Databases (*.db)"), "new", back_up, name)
