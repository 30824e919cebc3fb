"""Small dialogs that do not block: a form with one button, and a choice of files."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QLayout, QVBoxLayout, QWidget

from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import tr
from tandem.studies._common import default_path

_WIDTH = 520


class FormDialog(QDialog):
    def __init__(
        self, parent: QWidget | None, title: str, yes: str, introduction: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.check: Callable[[], str] = lambda: ""  # returns what is wrong, if anything is
        self.complaint = label(role="complaint", wrap=True)
        self.yes = button(yes, self._try, role="primary")
        self._form = QFormLayout()
        self._form.setSpacing(10)
        heading = label(title, "title")
        heading.setFixedWidth(_WIDTH)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        layout.setContentsMargins(22, 18, 22, 16)
        layout.setSpacing(12)
        layout.addWidget(heading)
        if introduction:
            layout.addWidget(label(introduction, wrap=True))
        layout.addLayout(self._form)
        layout.addWidget(self.complaint)
        layout.addLayout(row(None, button(tr("Cancel"), self.reject), self.yes))
        self.complaint.hide()
        self.yes.setDefault(True)

    def add(self, name: str, field: QWidget) -> None:
        field.setAccessibleName(name)
        self._form.addRow(label(name, "hint"), field)
        if self._form.rowCount() == 1:
            field.setFocus()

    def _try(self) -> None:
        if complaint := self.check():
            self.complain(complaint)
        else:
            self.accept()

    def complain(self, complaint: str) -> None:
        self.complaint.setText(complaint)
        self.complaint.setVisible(bool(complaint))


def choose_files(
    parent: QWidget,
    title: str,
    pattern: str,
    mode: Literal["one", "several", "folder", "new", "replace"],
    then: Callable[[list[Path]], object],
    suggestion: str = "",
) -> None:
    """A file to be written gets the suffix of the `suggestion`, which is otherwise a folder.

    With "replace" the dialog asks before an existing file is chosen; with "new" its writer refuses.
    """
    dialog = QFileDialog(parent, title, filter=pattern)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if mode in ("new", "replace"):
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, mode == "new")
        dialog.setDefaultSuffix(Path(suggestion).suffix)
        dialog.selectFile(suggestion)
    else:
        if suggestion:
            dialog.setDirectory(suggestion)
        modes = QFileDialog.FileMode
        kinds = {"one": modes.ExistingFile, "several": modes.ExistingFiles}
        dialog.setFileMode(kinds.get(mode, modes.Directory))
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()


def choose_player(parent: QWidget, then: Callable[[Path], object]) -> None:
    """It starts in the folder where `tandem evolve` saves its champions, if there is one."""
    folder = default_path("players")
    pattern, start = tr("Saved players (*.toml)"), str(folder) * folder.is_dir()
    choose_files(parent, tr("Open"), pattern, "one", lambda paths: then(paths[0]), start)


def choose_sheet(parent: QWidget, then: Callable[[Path], object]) -> None:
    pattern = tr("Rule sheets (*.kif *.gdl *.hrf)")
    choose_files(parent, tr("Open"), pattern, "one", lambda paths: then(paths[0]))
