"""What the experimenter is asked about an analysis or an export."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from tandem.app.qt._common.form_dialog import FormDialog
from tandem.studies._analysis import Options
from tandem.studies._match import REFEREES
from tandem.studies._reporting import ExportFormat


class OptionsDialog(FormDialog):
    def __init__(self, parent: QWidget, options: Options, then: Callable[[Options], object]):
        super().__init__(parent, parent.tr("How to count"), parent.tr("Apply"))
        self.points: dict[str, QDoubleSpinBox] = {}
        for key, name in {
            "good_within": self.tr("A good move loses at most"),
            "mistake_drop": self.tr("A mistake drops at least"),
            "advice_margin": self.tr("Better advice gains more than"),
            "worthwhile": self.tr("A worthwhile gain in score is"),
        }.items():
            field = QDoubleSpinBox(maximum=100, value=getattr(options, key))
            field.setSuffix(self.tr(" points"))
            field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            self.points[key] = field
            self.add(name, field)
        self.switches = {
            "finished_only": QCheckBox(self.tr("Only those who finished")),
            "ignore_rules": QCheckBox(self.tr("Also those whom the plan excludes")),
            "all_positions": QCheckBox(self.tr("Every position, as in the paper")),
            "by_match": QCheckBox(self.tr("Means over matches, as in the paper")),
        }
        for key, switch in self.switches.items():
            switch.setChecked(getattr(options, key))
            self.add("", switch)
        self.first_grades = QCheckBox(self.tr("The first grades, even after a regrading"))
        self.first_grades.setChecked(options.grades == "first")
        self.add("", self.first_grades)
        named = frozenset([*self.points, "all_positions"])
        self.accepted.connect(lambda: then(replace(options, chosen=named, **self._chosen())))

    def _chosen(self) -> dict[str, Any]:
        return (
            {key: field.value() for key, field in self.points.items()}
            | {key: switch.isChecked() for key, switch in self.switches.items()}
            | {"grades": "first" if self.first_grades.isChecked() else "strongest"}
        )


class ExportDialog(FormDialog):
    def __init__(self, parent: QWidget, then: Callable[[ExportFormat], object]) -> None:
        about = parent.tr("CSV tables of the participants in these results, with a codebook.")
        super().__init__(parent, parent.tr("Export"), parent.tr("Choose a folder…"), about)
        self.excel = QCheckBox(self.tr("For an Excel that writes decimal commas"))
        self.shareable = QCheckBox(self.tr("Shareable: no free text, clock times or codes"))
        self.add("", self.excel)
        self.add("", self.shareable)
        self.accepted.connect(
            lambda: then(ExportFormat(self.excel.isChecked(), self.shareable.isChecked()))
        )


class RegradeDialog(FormDialog):
    def __init__(self, parent: QWidget, then: Callable[[int | None, str | None], object]) -> None:
        about = parent.tr(
            "Grades every move again, and keeps the first grades. The results then take the "
            "strongest grades that cover every move."
        )
        super().__init__(parent, parent.tr("Regrade"), parent.tr("Start"), about)
        self.referee = QComboBox()
        self.referee.addItem(self.tr("The study's"), None)
        for name in REFEREES:
            self.referee.addItem(name, name)
        self.simulations = QSpinBox(maximum=1_000_000_000)
        self.simulations.setSpecialValueText(self.tr("The usual"))
        self.simulations.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.simulations.setToolTip(
            self.tr("The first budget, times four if the referee is the same")
        )
        self.add(self.tr("Referee"), self.referee)
        self.add(self.tr("Simulations per move"), self.simulations)
        self.accepted.connect(
            lambda: then(self.simulations.value() or None, self.referee.currentData())
        )
