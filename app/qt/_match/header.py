"""The strip above a match: who is playing, and the ways out of it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QVBoxLayout, QWidget

from tandem.app.qt._boards.keys import keys_button
from tandem.app.qt._boards.rules import RulesView
from tandem.app.qt._common.widgets import button, label, row
from tandem.app.qt._learning.wording import engine_name
from tandem.engine._players import ALPHA_BETA
from tandem.games._core import SIDES
from tandem.games._language import tr
from tandem.studies._match import Aid, MatchSetup, Seat


class MatchHeader(QWidget):
    aid_requested = Signal(str)
    again_requested = Signal()
    tidy_requested = Signal()
    leave_requested = Signal()

    def __init__(self, screen: QWidget, setup: MatchSetup, caption: str | None) -> None:
        """A study gives a `caption`. Its match does not name the opponent, and has no way out."""
        super().__init__()
        self._about, aids = setup.game.about, setup.support.aids
        onward = tr("Play again") if caption is None else tr("Continue")
        self.again = button(onward, self.again_requested.emit, role="primary")
        offers: dict[Aid, tuple[str, str]] = {"review": (tr("Review"), "Ctrl+Shift+R")}
        if caption is not None:  # free play has these on its own screen
            offers["practice"] = tr("Practise my mistakes"), "Ctrl+M"
            offers["progress"] = tr("Progress"), "Ctrl+Shift+P"
        self.afterwards = {aid: self._offer(aid, *offers[aid]) for aid in offers if aid in aids}
        self.rules = button(tr("Rules"), self._show_rules, keys="F1")
        self.tidy = button(tr("Reset windows"), self.tidy_requested.emit)
        tip = tr("An unfinished match is kept, and can be resumed from there")
        self.leave = button(tr("Start screen"), self.leave_requested.emit, tip=tip)
        details = label(self._details(setup, caption), "hint")
        details.setMinimumWidth(1)  # it gives way to the buttons in a narrow window
        layout = row(
            row(label(self._about.local_title, "title"), details, spacing=14),
            None,
            *([self.rules] if "rules" in aids else []),
            keys_button(screen),
            *([self.tidy, self.leave] if caption is None else []),
            *self.afterwards.values(),
            self.again,
        )
        layout.setContentsMargins(4, 0, 0, 2)
        self.setLayout(layout)
        self.show_ended(False)

    def _offer(self, aid: Aid, text: str, keys: str) -> QPushButton:
        return button(text, lambda: self.aid_requested.emit(aid), keys=keys)

    def show_ended(self, ended: bool) -> None:
        for widget in (self.again, *self.afterwards.values()):
            widget.setVisible(ended)

    def _details(self, setup: MatchSetup, caption: str | None) -> str:
        def name(seat: Seat) -> str:
            spec = seat.engine
            if spec.kind == ALPHA_BETA:
                file = self.fontMetrics().elidedText(spec.name, Qt.TextElideMode.ElideMiddle, 160)
                return tr("{0} at depth {1}").format(file, spec.parameters["depth"])
            return engine_name(spec.name if len(spec.name) < 16 else spec.kind)

        side = self._about.local_sides[SIDES.index(setup.person)]
        if caption is not None:
            return tr("{0}  ·  You play {1}").format(caption, side)
        if setup.opponent is None:
            return tr("Two people at one board")
        if setup.stand_in:
            text = tr("{0} plays {1} against {2}")
            return text.format(name(setup.stand_in).capitalize(), side, name(setup.opponent))
        mode = tr("assisted") if setup.adviser else tr("unassisted")
        return tr("You play {0} against {1}, {2}").format(side, name(setup.opponent), mode)

    def _show_rules(self) -> None:
        dialog = self.findChild(QDialog, "rules")
        if dialog is None:
            dialog = QDialog(self)
            dialog.setObjectName("rules")
            dialog.setWindowTitle(self._about.local_title)
            dialog.resize(940, 420)
            rules = RulesView(self._about)
            layout = QVBoxLayout(dialog)
            layout.setContentsMargins(22, 18, 22, 14)
            layout.addWidget(rules)
            layout.addLayout(row(None, button(tr("Close"), dialog.close)))
        dialog.show()
        dialog.raise_()
        self.aid_requested.emit("rules")
