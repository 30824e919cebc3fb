"""The matches of free play: any can be reviewed, and together they show progress."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QTreeWidget, QTreeWidgetItem

from tandem.app.qt._common.widgets import button, card, confirm, label, on_enter, row
from tandem.app.qt._learning.progress import ProgressChart
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._learning.wording import engine_name
from tandem.games._core import Game, entries, playable
from tandem.games._language import numeral, tr
from tandem.studies._play import PastMatch, progress


class HistoryScreen(Screen):
    review_requested = Signal(str)  # the match's id
    discard_requested = Signal(str)  # that, for one that must end before its review
    practice_requested = Signal(object)  # a Game

    def __init__(self, matches: Sequence[PastMatch], game: Game) -> None:
        super().__init__(tr("Your matches"), "")
        self._matches, self._shown = matches, list[PastMatch]()
        self.game = QComboBox()
        self.game.setAccessibleName(tr("Game"))
        played = [match.game for match in matches]
        self._games = playable([*map(Game, entries()), *played])
        self.game.addItems([one.about.local_title for one in self._games])
        shown = game if game in played else (*played, game)[0]
        self.game.setCurrentIndex(self._games.index(shown) if shown in self._games else 0)
        self.game.currentIndexChanged.connect(self._show)
        self.list = QTreeWidget()
        self.list.setProperty("role", "table")
        self.list.setAccessibleName(tr("Matches"))
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels(
            [
                tr("Begun"),
                tr("Played", "how a match was played"),
                tr("Result"),
                tr("Loss", "points lost per move"),
            ]
        )
        self.list.doubleClicked.connect(self._review)
        on_enter(self.list, self._review)
        self.review = button(tr("Review"), self._review, role="primary")
        self.practise = button(
            tr("Practise"),
            lambda: self.practice_requested.emit(self._games[self.game.currentIndex()]),
            keys="Ctrl+M",
        )
        self.chart = ProgressChart()

        left, layout = card()
        layout.addWidget(self.game)
        layout.addWidget(self.list, 1)
        layout.addLayout(row(self.practise, None, self.review))
        right, layout = card()
        layout.addWidget(label(tr("Progress"), "subtitle"))
        layout.addWidget(self.chart, 1)
        columns = row(left, right, spacing=10)
        columns.setStretch(0, 1)
        columns.setStretch(1, 1)
        self.body.addLayout(columns, 1)
        self.setFocusProxy(self.list)
        self._show()

    def _show(self) -> None:
        game = self._games[self.game.currentIndex()]
        self._shown = [match for match in self._matches if match.game == game]
        self.list.clear()
        for match in self._shown:
            loss = "" if match.loss is None else numeral(match.loss, ".1f")
            begun = f"{match.started.astimezone():%Y-%m-%d %H:%M}"
            QTreeWidgetItem(self.list, [begun, self._how(match), self._result(match), loss])
        for column in range(self.list.columnCount()):
            self.list.resizeColumnToContents(column)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.review.setEnabled(bool(self._shown))
        self.chart.draw(progress(self._matches, game))

    def _how(self, match: PastMatch) -> str:
        if not (match.own and match.opponent):
            return tr("two engines") if match.watched else tr("two people")
        opponent = engine_name(match.opponent.partition(":")[0])
        text = tr("{0}, assisted") if match.assisted else tr("{0}, unassisted")
        return text.format(opponent)

    def _result(self, match: PastMatch) -> str:
        words = {None: tr("unfinished"), 50: tr("draw")}
        if match.own:
            return (words | {100: tr("won"), 0: tr("lost")})[match.score]
        return words.get(match.score, tr("finished"))

    def _review(self) -> None:
        if not self._shown:
            return
        match = self._shown[self.list.currentIndex().row()]
        if not match.secret:
            self.review_requested.emit(match.id)
            return
        question = tr(
            "This match is unassisted and unfinished. A review would be advice, so you could no "
            "longer resume it."
        )
        confirm(
            self,
            question,
            tr("End it and review"),
            lambda: self.discard_requested.emit(match.id),
        )
