"""The editor's screen: a page for each section, and the verdict of `study check` as you type."""

import functools
import re

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QVBoxLayout, QWidget
from shiboken6 import isValid

from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.theme import colour
from tandem.app.qt._common.widgets import button, card, confirm, label, letter_width, row, scrolling
from tandem.app.qt._experimenter.editor.forms import Form, FormList
from tandem.studies._common import shape_of
from tandem.studies._protocol import Protocol, completion, cycle
from tandem.studies._sessions import Draft, DraftCheck

_FIELDS = Protocol.model_fields
_SECTIONS = [key for key, field in _FIELDS.items() if shape_of(field).section]
_TYPING_PAUSE_MS = 200


class Editor(QWidget):
    finished = Signal(object)  # the file's path if it was saved, or None

    def __init__(self, draft: Draft, tasks: TaskQueue) -> None:
        super().__init__()
        self._draft, self._tasks = draft, tasks
        self.page: Form | FormList | None = None
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._judge)

        self.sections = QListWidget()
        self.sections.setAccessibleName(self.tr("Sections"))
        for title in (self.tr("Study"), *(_FIELDS[key].title or key for key in _SECTIONS)):
            QListWidgetItem(title, self.sections).setSizeHint(QSize(0, 34))
        self.sections.currentRowChanged.connect(self._show_page)
        left, layout = card()
        layout.setContentsMargins(10, 10, 10, 10)
        layout.addWidget(self.sections)
        left.setFixedWidth(letter_width(self) * 32)
        self._area = scrolling(QWidget())
        right, layout = card()
        layout.addWidget(self._area)
        middle = row(left, right, spacing=14)
        middle.setStretch(1, 1)

        self.verdict, self.problems = label(role="heading"), QListWidget()
        self.problems.setWordWrap(True)
        self.problems.setAccessibleName(self.tr("Faults and warnings"))
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 10)
        self.problems.itemClicked.connect(self._go_to)
        self.save = button(self.tr("Save and close"), self._save, role="primary", keys="Ctrl+S")
        self.cancel = button(self.tr("Close"), self.leave)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(10)
        heading = row(
            label(self.tr("Protocol"), "title"), label(draft.path.name, "hint"), spacing=14
        )
        outer.addLayout(row(heading, None, self.cancel, self.save))
        outer.addLayout(middle, 1)
        outer.addWidget(self.verdict)
        outer.addWidget(self.problems)
        self.sections.setCurrentRow(0)
        self._show_verdict(draft.first_verdict)

    @property
    def modified(self) -> bool:
        return self._draft.modified

    def _show_page(self, index: int) -> None:
        """Built afresh each time, since one page offers the names that another gives."""
        draft, changed, description = self._draft, self._typing.start, None
        in_background = functools.partial(self._tasks.run_for, self)
        if index == 0:
            keys = [key for key in _FIELDS if key not in _SECTIONS]
            self.page = Form(draft, in_background, Protocol, draft.table, changed, keys)
        else:
            key = _SECTIONS[index - 1]
            shape, description = shape_of(_FIELDS[key]), _FIELDS[key].description
            assert shape.section
            kind = FormList if shape.depth else Form
            self.page = kind(draft, in_background, shape.section, draft.table[key], changed)
        holder = QWidget()
        layout = QVBoxLayout(holder)
        layout.setContentsMargins(0, 0, 12, 0)
        layout.addWidget(label(self.sections.item(index).text(), "title"))
        layout.addWidget(label(description or "", "hint", wrap=True))
        layout.addSpacing(8)
        layout.addWidget(self.page)
        layout.addStretch()
        self._area.setWidget(holder)
        holder.setAutoFillBackground(False)

    def _judge(self) -> None:
        """A large design takes a second or so, and only the latest state is worth judging."""
        if self._tasks.busy:
            self._typing.start()
            return
        draft, said = self._draft, self._draft.said()
        self._tasks.run(lambda: draft.judge(said), self._show_verdict)

    def _show_verdict(self, verdict: DraftCheck) -> None:
        if not isValid(self):  # the editor was closed meanwhile
            return
        self.problems.clear()
        for problems, ink in ((verdict.faults, "alarm"), (verdict.warnings, "amber")):
            for problem in problems:
                QListWidgetItem(str(problem), self.problems).setForeground(colour(ink))
        if any(problem.key == "version" for problem in verdict.warnings):
            self.verdict.setText(self.tr("This can be saved, but no live participant could begin."))
        elif verdict.protocol:
            text = self.tr("This can be run. {0}")
            self.verdict.setText(text.format(completion(cycle(verdict.protocol))))
        else:
            self.verdict.setText(self.tr("Mend these before saving. A click leads to each."))
        self.save.setEnabled(verdict.protocol is not None)

    def _go_to(self, item: QListWidgetItem) -> None:
        place = re.match(r"(\w+)(?:\[(\d+)\]|\.(\w+))?", item.text())
        assert place
        self.sections.setCurrentRow(_SECTIONS.index(place[1]) + 1 if place[1] in _SECTIONS else 0)
        if isinstance(self.page, FormList):
            names = [
                re.sub("[ -]", "_", one["name"].lower()) for one in self._draft.table[place[1]]
            ]
            row_ = names.index(place[3]) if place[3] in names else int(place[2] or 1) - 1
            self.page.names.setCurrentRow(row_)

    def _save(self) -> None:
        draft, said = self._draft, self._draft.said()

        def save() -> DraftCheck:
            verdict = draft.judge(said)
            if verdict.protocol:
                draft.save(verdict.protocol)
            return verdict

        def saved(verdict: DraftCheck) -> None:
            self._show_verdict(verdict)
            if verdict.protocol:
                self.finished.emit(draft.path)

        self._typing.stop()
        self._tasks.run_for(self, save, saved)

    def leave(self) -> None:
        if self.modified:
            question = self.tr("Your changes to the protocol are not saved.")
            confirm(self, question, self.tr("Discard them"), lambda: self.finished.emit(None))
        else:
            self.finished.emit(None)
