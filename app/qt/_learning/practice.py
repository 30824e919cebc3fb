"""A person's own past mistakes, served one at a time."""

from collections.abc import Collection, Sequence

from PySide6.QtWidgets import QApplication

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, label, row
from tandem.app.qt._learning.position import PositionView
from tandem.app.qt._learning.screen import Screen
from tandem.games._core import Game
from tandem.studies._match import Aid
from tandem.studies._play import MatchHistory, Review


class PracticeScreen(Screen):
    def __init__(
        self,
        game: Game,
        mistakes: Sequence[tuple[str, int]],
        history: MatchHistory,
        tasks: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
    ) -> None:
        super().__init__(QApplication.translate("PracticeScreen", "Practice"), game.about.title)
        self._mistakes, self._history, self._tasks, self._served = mistakes, history, tasks, 0
        self.view = PositionView(tasks, logger, aids, "practice", own=True)
        self.count = label(role="hint")
        self.onward = button(self.tr("Next position"), self._serve, keys="Ctrl+Down")
        if not mistakes:
            self.count.setText(self.tr("There is no mistake of yours to practise in this game."))
            self.body.addWidget(self.count)
            self.body.addStretch()
            self.setFocusProxy(self.done)
            return
        side = self.beside_board(self.view)
        side.addWidget(self.count)
        side.addWidget(self.view)
        side.addStretch()
        side.addLayout(row(None, self.onward))
        self.setFocusProxy(self.view.board)
        self.view.reveal.hide()
        self._serve()

    def _serve(self) -> None:
        (match_id, ply), history = self._mistakes[self._served], self._history

        def show(review: Review) -> None:
            self._served += 1
            text = self.tr("Position {0} of {1}, from your own matches")
            self.count.setText(text.format(self._served, len(self._mistakes)))
            self.view.go(review, ply - 1)
            self.view.begin()
            self.onward.setEnabled(self._served < len(self._mistakes))

        self._tasks.request(self, "practice", lambda _stop: history.review(match_id), show)
