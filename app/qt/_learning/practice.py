"""A person's own past mistakes, served one at a time, and in free play fresh puzzles too."""

import secrets
from collections import deque
from collections.abc import Collection, Sequence

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, column, holder, label, row
from tandem.app.qt._learning.position import PositionView
from tandem.app.qt._learning.screen import Screen
from tandem.games._core import Game
from tandem.games._language import tr
from tandem.studies._match import Aid
from tandem.studies._play import MatchHistory, Mistake, Review, fresh_puzzle

_BETWEEN = 2  # other positions, before one that was missed comes back


class PracticeScreen(Screen):
    def __init__(
        self,
        game: Game,
        mistakes: Sequence[Mistake],
        level: int | None,
        history: MatchHistory,
        tasks: TaskQueue,
        searching: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
    ) -> None:
        """Without a `level` there are no fresh puzzles, and mistakes come before they are due."""
        super().__init__(tr("Practice"), game.about.local_title)
        self._game, self._level, self._history = game, level, history
        self._tasks, self._searching = tasks, searching
        self._waiting = deque(one for one in mistakes if one.is_due or level is None)
        self._later = len(mistakes) - len(self._waiting)
        self._current: Mistake | None = None
        self._again: dict[int, Mistake] = {}  # by the number of the position that it will be
        self._puzzle: Review | None = None  # the next, made while they think
        self._wanted = self._making = False
        self._served = self._right = 0
        self.view = PositionView(tasks, logger, aids, "practice", own=True)
        self.view.answered.connect(self._count)
        self.count, self.tally = label(role="heading", wrap=True), label(role="hint", wrap=True)
        self.onward = button(tr("Next position"), self._serve, role="primary", keys="Ctrl+Down")
        if not (self._waiting or level):
            self.count.setText(tr("There is no mistake of yours to practise in this game."))
            self.body.addWidget(self.count)
            self.body.addStretch()
            self.setFocusProxy(self.done)
            return
        side = self.beside_board(self.view.board, self.view.overlay)
        side.addWidget(whole := holder(column(self.count, self.view)), 1)
        side.addWidget(self.tally)
        side.addLayout(row(None, self.onward))
        self.view.overlay.comparison.stand_in_for(whole, side)
        self.setFocusProxy(self.view.board)
        self.view.reveal.setEnabled(False)
        self._serve()

    def _serve(self) -> None:
        self.onward.setEnabled(False)
        due = [
            n for n in self._again if n <= self._served + 1 or not (self._waiting or self._level)
        ]
        self._current = (
            self._again.pop(min(due)) if due else self._waiting.popleft() if self._waiting else None
        )
        if mistake := self._current:
            history = self._history
            text = tr("Once more, from your own matches") if due else tr("From your own matches")
            self._tasks.request(
                self,
                "practice",
                lambda _stop: history.review(mistake.match_id),
                lambda review: self._show(review, mistake.ply - 1, text),
            )
        else:
            self._wanted = True
            self.count.setText(tr("Looking for a fresh puzzle…"))
        self._take_puzzle()

    def _take_puzzle(self) -> None:
        if self._wanted and (puzzle := self._puzzle):
            self._wanted, self._puzzle = False, None
            text = tr("A fresh puzzle, which level {0} got wrong").format(self._level)
            self._show(puzzle, len(puzzle.positions) - 1, text)
        game, level, seed = self._game, self._level, secrets.randbits(63)
        if level and not (self._waiting or self._puzzle or self._making):
            self._making = True
            self._searching.request(
                self, "puzzle", lambda stop: fresh_puzzle(game, level, seed, stop), self._made
            )

    def _made(self, puzzle: Review | None) -> None:
        self._puzzle, self._making = puzzle, False
        if puzzle:
            self._take_puzzle()
        elif self._wanted:
            self.count.setText(
                tr("No puzzle turned up this time. Press Next position to look again.")
            )
            self.onward.setEnabled(True)

    def _show(self, review: Review, index: int, origin: str) -> None:
        self._served += 1
        self.count.setText(tr("Position {0}  ·  {1}").format(self._served, origin))
        self.view.go(review, index)
        self.view.begin()
        self._refresh()

    def _count(self, right: bool) -> None:
        self._right += right
        if self._current and not right:
            self._again[self._served + 1 + _BETWEEN] = self._current
        self._later += bool(self._current and right)
        self._refresh()
        self.onward.setFocus()

    def _refresh(self) -> None:
        left = len(self._waiting) + len(self._again)
        self.onward.setEnabled(bool(left or self._level))
        text = tr("Right at the first try: {0}. Mistakes still to come: {1}.")
        later = tr("Coming back on a later day: {0}.").format(self._later)
        self.tally.setText(
            " ".join([text.format(self._right, left), *[later] * bool(self._level and self._later)])
        )
