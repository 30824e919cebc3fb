"""Choosing the opponent of free play: a level, or a player made of weights."""

from dataclasses import replace

from PySide6.QtCore import Signal

from tandem.app.qt._common.form_dialog import choose_player
from tandem.app.qt._common.widgets import Segments
from tandem.games._core import Entry, Game
from tandem.games._language import tr
from tandem.studies._match import DEFAULT_OPPONENT, Evolved

_SAVED = "saved"


class OpponentChoice(Segments[str]):
    file_chosen = Signal(object)  # a Path, to be read away from this thread and then adopted
    changed = Signal()

    def __init__(self, name: str, levels: dict[str, str]) -> None:
        super().__init__(name, levels | {_SAVED: ""}, DEFAULT_OPPONENT)
        self._saved: Evolved | None = None
        self._game, self._level = "", DEFAULT_OPPONENT
        self._picked = False  # by the person, for this game
        self.saved = self.buttons[_SAVED]
        self.saved.setText(tr("Evolved…"))
        self.saved.setToolTip(tr("A player that tandem evolve has saved"))
        self.group.buttonClicked.connect(self._clicked)

    @property
    def evolved(self) -> Evolved | None:
        return self._saved if self.value == _SAVED else None

    def opponent(self, game: Game, depth: int) -> str | Evolved:
        if not (player := self.evolved) or player.evaluator.game != game.name:
            return self._level
        return player._replace(evaluator=replace(player.evaluator, depth=depth))

    def show_game(self, about: Entry) -> None:
        self._game, self._picked = about.name, False
        self.saved.setVisible(about.evolvable)
        self.buttons[self._level].setChecked(True)

    def suggest(self, level: str) -> None:
        if not (self._picked or self.evolved):
            self._level = level
            self.buttons[level].setChecked(True)

    def adopt(self, player: Evolved) -> None:
        if player.evaluator.game == self._game:
            self._saved = player
            self.saved.setChecked(True)
            self.changed.emit()

    def _clicked(self) -> None:
        if self.value != _SAVED:
            self._level, self._picked = self.value, True
        else:
            self.buttons[self._level].setChecked(True)  # until a file has been read
            choose_player(self, self.file_chosen.emit)
        self.changed.emit()
