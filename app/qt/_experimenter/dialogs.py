"""What the experimenter is asked before a study is created or a participant begins."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.app.qt._common.widgets import button, label
from tandem.studies._common import StudyError
from tandem.studies._protocol import MAX_SLOTS, PLACEHOLDER, PRESETS, ParticipantKind, clean_code
from tandem.studies._sessions import Entrance, Overview

_MOST_BLOCKS, _LONGEST_BLOCK = 8, 130
_MOST_NOTES, _LONGEST_NOTE = 5, 500


class PresetDialog(FormDialog):
    def __init__(self, parent: QWidget, then: Callable[[str], object]) -> None:
        super().__init__(parent, parent.tr("New study"), parent.tr("Choose where to save it…"))
        self.presets, summary = QComboBox(), label(role="hint", wrap=True)
        self.presets.currentTextChanged.connect(lambda name: summary.setText(PRESETS[name]))
        self.presets.addItems(list(PRESETS))
        self.add(self.tr("Start from"), self.presets)
        self.add("", summary)
        self.accepted.connect(lambda: then(self.presets.currentText()))


class EntranceDialog(FormDialog):
    def __init__(
        self, parent: QWidget, now: Overview, entrance: Entrance, then: Callable[[Entrance], object]
    ) -> None:
        """`entrance` has the slot to offer."""
        title, yes, introduction = _words(parent, entrance.kind, now)
        super().__init__(parent, title, yes, introduction)
        self._now, self._live = now, entrance.kind == "live"
        self._offered = entrance.slot or 1
        self.code, self._plan = QLineEdit(), label(wrap=True)
        self.slot = QSpinBox(minimum=1, maximum=MAX_SLOTS, value=self._offered)
        self.slot.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.slot.setEnabled(entrance.replacing is None)
        self.slot.valueChanged.connect(self._describe)
        self.code.textChanged.connect(self._follow_code)
        self._pin = button(self.tr("Show the PIN that leads back here"), self._reveal)
        self.add(self.tr("Code"), self.code)
        self.add(self.tr("Slot"), self.slot)
        self.add(self.tr("Plays"), self._plan)
        self.add("", self._pin)
        self._pin.setAutoDefault(False)
        self._describe()
        self.check = self._objection
        self.accepted.connect(
            lambda: then(
                Entrance(
                    entrance.kind, self.slot.value(), self.code.text().strip(), entrance.replacing
                )
            )
        )

    def _objection(self) -> str:
        try:
            if self._live and (typed := self.code.text().strip()):
                self._now.allocation.check_code(clean_code(typed), self.slot.value())
        except StudyError as error:
            return self.tr("That cannot be: {0}.").format(error)
        return ""

    def _reveal(self) -> None:
        assert self._now.protocol
        self._pin.setText(self._now.protocol.lab.pin)

    def _listed_slot(self) -> int | None:
        return self._now.allocation.slot_of(self.code.text().strip()) if self._live else None

    def _follow_code(self) -> None:
        if self.slot.isEnabled():
            self.slot.setValue(self._listed_slot() or self._offered)
        self._describe()

    def _describe(self) -> None:
        place = self._now.allocation.vacancy(self.slot.value(), self._live)
        self._plan.setText("\n".join(_fitted(place.lines, _MOST_BLOCKS, _LONGEST_BLOCK)))
        listed = place.code if self._live else None
        self.code.setPlaceholderText(listed or self.tr("Leave blank for a new code"))
        doubts = []
        if self._live and place.computer != self._now.computer:
            text = self.tr("This slot is dealt to computer {0}. Make sure it is not used there.")
            doubts.append(text.format(place.computer))
        if listed and self.code.text().strip() and not self._listed_slot():
            text = self.tr("This code is not on the roster, and would take the slot of {0}.")
            doubts.append(text.format(listed))
        self.complaint.setText("\n".join(doubts))
        self.complaint.setVisible(bool(doubts))


def _fitted(lines: list[str], most: int, longest: int) -> list[str]:
    """So that the dialog's buttons stay on the screen."""
    shown = [line if len(line) <= longest else f"{line[:longest]}…" for line in lines[:most]]
    more = QCoreApplication.translate("EntranceDialog", "And {0} more.").format(len(lines) - most)
    return shown + [more] * (len(lines) > most)


def _words(parent: QWidget, kind: ParticipantKind, now: Overview) -> tuple[str, str, str]:
    if kind != "live":
        return (
            parent.tr("Pilot run"),
            parent.tr("Start the pilot"),
            parent.tr(
                "A trial. It takes no slot and its data does not count, so never seat a real "
                "participant at it."
            ),
        )
    lines = [parent.tr("A real participant, whose data counts.")]
    if not now.frozen:
        lines.append(parent.tr("This freezes the protocol: after it, a change is a new version."))
        gravest_first = sorted(now.notes, key=lambda note: PLACEHOLDER not in note)
        notes = [parent.tr("\nWarning, {0}.").format(note) for note in gravest_first]
        lines += _fitted(notes, _MOST_NOTES, _LONGEST_NOTE)
    return parent.tr("Live participant"), parent.tr("Start live"), "\n".join(lines)
