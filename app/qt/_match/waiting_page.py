"""What stands in a match's place until its position is shown."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from tandem.app.qt._boards.rules import RulesView
from tandem.app.qt._common.widgets import button, label, row
from tandem.games._language import tr
from tandem.studies._match import MatchSetup
from tandem.studies._play import Snapshot


class WaitingPage(QWidget):
    started = Signal()

    def __init__(self, setup: MatchSetup) -> None:
        super().__init__()
        self.title, self.progress = label(tr("Loading…"), "title"), QProgressBar()
        self._hint = label(role="hint")
        self.progress.setRange(0, 0)
        self.progress.setTextVisible(False)
        self.progress.setFixedSize(420, 10)
        self.start = button(tr("Show the position"), self.started.emit, role="primary")
        self.start.setMinimumSize(220, 48)
        self.start.setEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        parts: list[QWidget] = [self.title, self.progress, self._hint]
        if setup.trial:
            parts.append(self.start)
        elif "rules" in setup.support.aids:
            parts.append(rules := RulesView(setup.game.about))
            rules.setFixedSize(900, 340)
        column = QVBoxLayout()
        column.setSpacing(14)
        column.addStretch()
        for widget in parts:
            column.addWidget(widget, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch()
        # A trial's button is clear of the board, on which a double click would play a move.
        layout = row(None, column) if setup.trial else row(column)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        if snapshot.compiling is not None:
            self.title.setText(tr("Compiling the engine for this game…"))
            self._hint.setText(tr("This happens once. Next time it starts at once."))
            self.progress.setRange(0, 100)
            self.progress.setValue(round(100 * snapshot.compiling))
        self.progress.setVisible(not (snapshot.unsaved or snapshot.failure or snapshot.ready))
        if snapshot.ready and not self.start.isEnabled():
            self.title.setText(tr("Ready?"))
            self._hint.setText(tr("Click, or press the space bar."))
            self.start.setEnabled(True)
            self.start.setFocus()
