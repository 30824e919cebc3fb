"""A form for a table of the protocol, and one for a list of such tables."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QListView,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from tandem.app.qt._common.widgets import button, label, row
from tandem.app.qt._experimenter.editor.fields import InBackground, field_for
from tandem.studies._common import TomlSection, shape_of
from tandem.studies._protocol import Check, Questionnaire
from tandem.studies._sessions import Draft, DraftTable, applies


class Form(QWidget):
    def __init__(
        self,
        draft: Draft,
        in_background: InBackground,
        section: type[TomlSection],
        table: DraftTable,
        changed: Callable[[], None],
        keys: Iterable[str] | None = None,
    ) -> None:
        super().__init__()
        self._section, self._table, self._changed = section, table, changed
        self.fields: dict[str, QWidget] = {}
        self._rows: dict[str, list[QWidget]] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(0)
        grid.setColumnMinimumWidth(0, 150)
        grid.setColumnStretch(1, 1)
        shapes = {key: shape_of(section.model_fields[key]) for key in keys or section.model_fields}
        typed = (key for key in shapes if "linked" not in shapes[key].marks)
        for line, key in enumerate(sorted(typed, key=lambda key: key != "name")):
            about = section.model_fields[key]
            shape = shapes[key]
            if shape.section:
                field: QWidget = FormList(
                    draft, in_background, shape.section, table[key], self._edited
                )
            else:
                field = field_for(shape, table, key, draft, in_background, self._edited)
            field.setAccessibleName(about.title or key)
            title, hint = label(about.title or key), label(about.description or "", "hint", True)
            if isinstance(field, QPlainTextEdit) and shape.depth:
                hint.setText(" ".join([hint.text(), self.tr("One on each line.")]).strip())
            title.setContentsMargins(0, 6, 0, 0)
            field.setMinimumHeight(max(field.minimumHeight(), 0 if field.layout() else 30))
            hint.setContentsMargins(0, 3, 0, 10)
            if not hint.text():
                hint.setFixedHeight(10)
            grid.addWidget(title, 2 * line, 0, Qt.AlignmentFlag.AlignTop)
            beside = row(field, None)  # a field of fixed width must not narrow the column
            beside.setStretch(0, 1)
            grid.addLayout(beside, 2 * line, 1)
            grid.addWidget(hint, 2 * line + 1, 1)
            self.fields[key], self._rows[key] = field, [title, field, hint]
        self._hide_what_has_no_meaning()

    def _edited(self) -> None:
        self._hide_what_has_no_meaning()
        self._changed()

    def _hide_what_has_no_meaning(self) -> None:
        for key, widgets in self._rows.items():
            for widget in widgets:
                widget.setVisible(applies(self._section, self._table, key))


class FormList(QFrame):
    """The names of a list's entries, above the form of the one that is chosen."""

    def __init__(
        self,
        draft: Draft,
        in_background: InBackground,
        section: type[TomlSection],
        entries: list[DraftTable],
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self._draft, self._section, self._entries, self._changed = draft, section, entries, changed
        self._in_background = in_background
        self.form: Form | None = None
        self.names = QListWidget()
        self.names.setProperty("role", "chips")
        self.names.setFlow(QListView.Flow.LeftToRight)
        self.names.setWrapping(True)
        self.names.setResizeMode(QListView.ResizeMode.Adjust)
        self.names.setSpacing(2)
        self.names.setFixedHeight(2 * (self.fontMetrics().height() + 18))
        self.names.currentRowChanged.connect(self._show_form)
        self.add = button(self.tr("Add"), lambda: self._add(None))
        self.copy = button(self.tr("Copy"), lambda: self._add(entries[self.names.currentRow()]))
        self.remove = button(self.tr("Remove"), self._remove)
        self.earlier = button(self.tr("Earlier"), lambda: self._move(-1))
        self.later = button(self.tr("Later"), lambda: self._move(1))
        self.ready_made = button(self.tr("Add ready-made"), self._add_ready_made)
        buttons = (self.add, self.copy, self.remove, self.earlier, self.later, self.ready_made)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 12, 12, 4)
        self._layout.setSpacing(8)
        self._layout.addLayout(row(*buttons, None))
        self._layout.addWidget(self.names)
        self.ready_made.setVisible(section in (Check, Questionnaire))
        self._list(0)

    def _list(self, current: int) -> None:
        with QSignalBlocker(self.names):
            self.names.clear()
            for _ in self._entries:
                QListWidgetItem(self.names).setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            self.names.setCurrentRow(min(current, len(self._entries) - 1))
        self._name_all()
        self._show_form()

    def _name_all(self) -> None:
        metrics = self.fontMetrics()
        for index, entry in enumerate(self._entries):
            item, text = self.names.item(index), f"{index + 1}. {entry['name']}"
            item.setText(text)
            item.setSizeHint(QSize(metrics.horizontalAdvance(text) + 28, metrics.height() + 12))

    def _show_form(self) -> None:
        if self.form:
            self.form.hide()
            self.form.deleteLater()
        index, self.form = self.names.currentRow(), None
        if index >= 0:
            self.form = Form(
                self._draft, self._in_background, self._section, self._entries[index], self._edited
            )
            self._layout.addWidget(self.form)
        self.copy.setEnabled(index >= 0)
        self.remove.setEnabled(index >= 0)
        self.earlier.setEnabled(index > 0)
        self.later.setEnabled(0 <= index < len(self._entries) - 1)

    def _edited(self) -> None:
        self._name_all()
        self._changed()

    def _relist(self, current: int) -> None:
        self._list(current)
        self._changed()

    def _add(self, model: DraftTable | None) -> None:
        self._draft.add(self._section, self._entries, model)
        self._relist(len(self._entries))

    def _add_ready_made(self) -> None:
        self._draft.add_ready_made(self._section)
        self._relist(len(self._entries))

    def _remove(self) -> None:
        del self._entries[self.names.currentRow()]
        self._relist(self.names.currentRow())

    def _move(self, by: int) -> None:
        index = self.names.currentRow()
        self._entries.insert(index + by, self._entries.pop(index))
        self._relist(index + by)
