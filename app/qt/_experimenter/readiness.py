"""The check of this computer, for the experimenter."""

import functools
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QProgressBar, QVBoxLayout, QWidget

from tandem.app.qt._common.language import missing_font
from tandem.app.qt._common.tasks import IsCancelled, TaskQueue
from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import Language
from tandem.studies._readiness import ComputerCheck, check_computer, prepare_study
from tandem.studies._sessions import Overview

_WIDTH = 560  # of a sentence
_MOST_SHOWN = 12  # so that the buttons stay on the screen


class ReadinessDialog(QDialog):
    """It begins at once. `folder` holds the study's database."""

    def __init__(self, parent: QWidget, now: Overview, folder: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check this computer")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._now, self._folder = now, folder
        self.tasks = TaskQueue(self)
        self.tasks.failed.connect(lambda error: self._say(f"The check failed: {error}"))
        self.finished.connect(lambda _: self.tasks.close())
        self.summary, self._busy = label(wrap=True), QProgressBar(maximum=0)
        self.summary.setMinimumWidth(_WIDTH)
        self.again = button("Check again", self._check)
        self._results = QGridLayout()
        self._results.setSpacing(10)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        layout.setContentsMargins(22, 18, 22, 16)
        layout.setSpacing(12)
        layout.addWidget(label(self.windowTitle(), "title"))
        layout.addWidget(self.summary)
        layout.addWidget(self._busy)
        layout.addLayout(self._results)
        layout.addLayout(row(None, self.again, button("Close", self.accept, role="primary")))
        self._check()

    def _check(self) -> None:
        while item := self._results.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        self._say("Preparing the study's games, and timing its engines…", busy=True)
        size = self.screen().size()
        work = functools.partial(_run, self._now, self._folder, (size.width(), size.height()))
        self.tasks.request(self, "check", work, lambda done: self._show(*done))

    def _say(self, text: str, busy: bool = False) -> None:
        self.summary.setText(text)
        self._busy.setVisible(busy)
        self.again.setEnabled(not busy)

    def _show(self, results: list[ComputerCheck], language: Language) -> None:
        if lack := missing_font(language):
            results.append(ComputerCheck("screen", "fault", lack))
        words = {"fault": "Fault", "warning": "Warning", "ok": "OK"}
        gravest_first = sorted(results, key=lambda result: list(words).index(result.fitness))
        for line, result in enumerate(gravest_first[:_MOST_SHOWN]):
            mark = label(
                words[result.fitness], "heading" if result.fitness == "ok" else "complaint"
            )
            sentence = label(result.sentence, wrap=True)
            sentence.setFixedWidth(_WIDTH)
            self._results.addWidget(mark, line, 0, Qt.AlignmentFlag.AlignTop)
            self._results.addWidget(sentence, line, 1)
        summary = {
            "fault": "This computer is not ready for a participant.",
            "warning": "This computer can run the study, but see the warnings.",
            "ok": "This computer is ready.",
        }[gravest_first[0].fitness]
        more = f" `tandem prepare` lists all {len(results)} results."
        self._say(summary + more * (len(results) > _MOST_SHOWN))


def _run(
    now: Overview, folder: Path, screen: tuple[int, int], cancelled: IsCancelled
) -> tuple[list[ComputerCheck], Language]:
    protocol = now.allocation.protocol
    prepare_study(protocol, stop=cancelled)
    return check_computer([protocol], folder, screen, cancelled), now.language(protocol)
