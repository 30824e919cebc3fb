"""What the experimenter is asked about a simulation or a power analysis."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.app.qt._common.widgets import label, row
from tandem.studies._analysis import PLAYERS
from tandem.studies._protocol import MAX_SLOTS, FrozenProtocol, cycle
from tandem.studies._simulation import Traits

_FEW, _MOST_CONTRASTS = 12, 12


def _count(value: float, least: int, most: int, suffix: str = "") -> QSpinBox:
    field = QSpinBox(minimum=least, maximum=most, value=round(value), suffix=suffix)
    field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    return field


class SimulateDialog(FormDialog):
    def __init__(
        self, parent: QWidget, protocol: FrozenProtocol, then: Callable[[int, Traits], object]
    ) -> None:
        about = parent.tr(
            "Programs go through the study in place of people. They are marked as simulated, take "
            "no slot and freeze nothing."
        )
        super().__init__(parent, parent.tr("Simulate"), parent.tr("Start"), about)
        self.participants = _count(_FEW + -_FEW % min(cycle(protocol), MAX_SLOTS), 1, MAX_SLOTS)
        self.add(self.tr("Participants"), self.participants)
        self._ranges = [
            self._range(self.tr("Skill alone, as a level"), Traits.skill, 1, 8, 1),
            self._range(self.tr("Chance of taking advice, %"), Traits.trust, 0, 100, 100),
            self._range(self.tr("Chance of steering, %"), Traits.steering, 0, 100, 100),
        ]
        self.accepted.connect(
            lambda: then(self.participants.value(), Traits(*(read() for read in self._ranges)))
        )

    def _range(
        self, name: str, usual: tuple[float, float], least: int, most: int, factor: int
    ) -> Callable[[], tuple[float, float]]:
        low, high = (_count(factor * end, least, most) for end in usual)
        holder, layout = QWidget(), row(low, label(self.tr("to")), high, None)
        layout.setContentsMargins(0, 0, 0, 0)
        holder.setLayout(layout)
        self.add(name, holder)

        def read() -> tuple[float, float]:
            first, second = sorted(end.value() / factor for end in (low, high))
            return first, second

        return read


class PowerDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        protocol: FrozenProtocol,
        then: Callable[[dict[str, float], int, bool], object],
    ) -> None:
        about = parent.tr(
            "Give the smallest effects that would matter to you. What you leave blank comes from "
            "the protocol, and otherwise from simulated participants."
        )
        super().__init__(parent, parent.tr("Power"), parent.tr("Start"), about)
        advised = any(one.assisted and not one.trials for one in protocol.played)
        players = PLAYERS if protocol.plans_hypotheses and advised else ()
        names = {name: self.tr("Score of {0}").format(name) for name in players}
        for one in protocol.contrasts[:_MOST_CONTRASTS]:
            names[one.name] = f"{one.name} ({one.outcome})"
        self.assumed = {name: QLineEdit() for name in names}
        for name, field in self.assumed.items():
            self.add(names[name], field)
        self.most = _count(200, 1, MAX_SLOTS)
        self.add(self.tr("Participants, at most"), self.most)
        self.pilot = QCheckBox(self.tr("Take the rest from this study's pilots and participants"))
        self.add("", self.pilot)
        self.check = self._fault
        self.accepted.connect(
            lambda: then(self._values(), self.most.value(), self.pilot.isChecked())
        )

    def _values(self) -> dict[str, float]:
        typed = {name: field.text().strip() for name, field in self.assumed.items()}
        return {name: float(text.replace(",", ".")) for name, text in typed.items() if text}

    def _fault(self) -> str:
        try:
            values = self._values()
        except ValueError:
            return self.tr("Give numbers, or leave them blank.")
        for name, value in values.items():
            if not (0 <= value <= 100 if name in PLAYERS else abs(value) <= 1e9):
                return self.tr("{0} cannot be {1:g}.").format(name, value)
        return ""
