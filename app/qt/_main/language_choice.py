"""The language of free play."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from tandem.app.qt._common.preferences import recall_word
from tandem.games._language import ENGLISH, spoken_language, tr
from tandem.studies._common import language_names


def preferred_language() -> str:
    return recall_word("language") or ENGLISH.code


class LanguageChoice(QComboBox):
    chosen = Signal(str)  # a code

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Language"))
        self.setToolTip(tr("Language"))
        for code, name in language_names().items():
            self.addItem(name, code)
        self.show_spoken()
        self.activated.connect(lambda: self.chosen.emit(self.currentData()))

    def show_spoken(self) -> None:
        self.setCurrentIndex(self.findData(spoken_language().code))
