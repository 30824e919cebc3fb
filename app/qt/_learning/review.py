"""Going through a game, move by move and mistake by mistake."""

from collections.abc import Collection

from PySide6.QtCore import Signal

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, column, holder, label, row
from tandem.app.qt._learning.graph import EvaluationGraph
from tandem.app.qt._learning.move_list import MoveList, Row
from tandem.app.qt._learning.position import PositionView
from tandem.app.qt._learning.records import record_buttons
from tandem.app.qt._learning.screen import Screen
from tandem.app.qt._learning.summary import MatchSummaryPanel
from tandem.app.qt._learning.wording import Wording
from tandem.games._language import tr
from tandem.games._reasons import written
from tandem.studies._match import Aid, Branch
from tandem.studies._play import Review

_INKS = {"inaccuracy": "amber", "mistake": "alarm", "blunder": "alarm"}


class ReviewScreen(Screen):
    play_on_requested = Signal(object)  # a Branch
    analysis_requested = Signal(object, int)  # the game's last Position, and a place in it

    def __init__(
        self,
        review: Review,
        tasks: TaskQueue,
        grading: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
        whose: str = "",
    ) -> None:
        """An experimenter gives `whose` match it is, and also sees the help that they had."""
        about = review.game.about
        super().__init__(whose or tr("Review"), about.local_title)
        self.review, self._tasks, self._words = review, tasks, Wording(review, not whose)
        self.view = PositionView(
            tasks, logger, aids, "try-again" if "try-again" in aids else None, not whose
        )
        self.view.changed.connect(self._refresh)
        self.summary, self._seen = (
            MatchSummaryPanel(review, grading, not whose),
            review.analyses.get(0),
        )
        self.summary.graded.connect(self._take_grade)
        self.moves = MoveList()
        self.moves.chosen.connect(self.go)
        q = tr("Q, %") if review.person else tr("Q for {0}, %").format(about.local_sides[0])
        self.graph = EvaluationGraph(len(review.positions) - 1, q)
        self.graph.chosen.connect(self.go)
        self.back = button(tr("Previous move"), lambda: self._step(-1), keys="PgUp")
        self.onward = button(tr("Next move"), lambda: self._step(1), keys="PgDown")
        self.earlier = button(tr("Previous mistake"), lambda: self._jump(-1), keys="Ctrl+Up")
        self.later = button(tr("Next mistake"), lambda: self._jump(1), keys="Ctrl+Down")
        self.turn = button(tr("Turning point"), self.go_to_turning_point, keys="Ctrl+U")
        self.play_on = button(tr("Play on from here"), self._play_on, keys="Ctrl+G")
        self.analyse = button(tr("Try variations"), self._analyse, keys="Ctrl+Shift+V")
        self.copy, self.save = record_buttons(self, tasks, lambda: review.positions[-1])

        key = tr(
            "The graph has a cross at each mistake, and a ring at the turning point. On the board, "
            "the move played has a dashed frame, and the best a white one."
        )
        if review.looks_back:
            self.graph.setToolTip(
                tr(
                    "Q is the score to expect in practice, where both sides slip. The referee "
                    "searches every move alike and knows what followed, so it can differ from "
                    "the adviser."
                )
            )
        steps = row(self.back, self.onward), row(self.earlier, self.later, self.turn)
        body = column(self.summary, self.graph, *steps, self.view, label(key, "hint", wrap=True))
        body.setStretchFactor(self.graph, 1)
        body.setStretchFactor(self.view, 1)
        side = self.beside_board(self.view.board, self.view.overlay, self.moves)
        side.addWidget(whole := holder(body), 1)
        whole.setFocusProxy(self.graph)
        self.view.overlay.comparison.stand_in_for(whole, side)
        self.setFocusProxy(self.graph)
        self.go(0)

    def offer_free_play(self) -> None:
        for widget in (self.analyse, self.play_on, self.copy, self.save):
            self.tools.addWidget(widget)

    def go(self, index: int) -> None:
        self.summary.first = index
        self.view.go(self.review, index)

    def go_to_turning_point(self) -> None:
        self.go(self.summary.turning_point or 0)

    def _step(self, by: int) -> None:
        self.go(self.view.index + by)

    def _beyond(self, direction: int) -> list[int]:
        mistakes = self.review.mistakes[::direction]
        return [index for index in mistakes if (index - self.view.index) * direction > 0]

    def _jump(self, direction: int) -> None:
        self.go(self._beyond(direction)[0])

    def _take_grade(self) -> None:
        if self.review.analyses.get(self.view.index) != self._seen:
            self.view.refresh()
        else:
            self._refresh()

    def _refresh(self) -> None:
        review, index, turning_point = self.review, self.view.index, self.summary.turning_point
        self._seen = review.analyses.get(index)
        self.graph.draw(review.evaluation, review.mistakes, turning_point)
        self.graph.mark(index)
        self.moves.show_rows([self._row(n) for n in range(len(review.positions) - 1)])
        self.moves.mark(index)
        position = review.positions[index]
        enabled = {
            self.back: index > 0,
            self.onward: index < len(review.positions) - 1,
            self.earlier: bool(self._beyond(-1)),
            self.later: bool(self._beyond(1)),
            self.turn: turning_point is not None,
            self.play_on: position.state.result is None and not position.set_up,
        }
        for widget, on in enabled.items():
            if widget.hasFocus() and not on:
                self.graph.setFocus()
            widget.setEnabled(on)

    def _row(self, index: int) -> Row:
        review, grade = self.review, self.review.grade(index)
        note, ink = (
            (self._words.label(grade.label), _INKS.get(grade.label)) if grade else ("", None)
        )
        own = bool(review.person) and review.is_own(index)
        move = written(review.game, review.played(index) or "")
        return Row(self._words.player(index), move, note, ink or "muted", own)

    def _play_on(self) -> None:
        moves = self.review.positions[self.view.index].moves
        self.play_on_requested.emit(Branch("play-on", self.review.match_id, tuple(moves)))

    def _analyse(self) -> None:
        self.analysis_requested.emit(self.review.positions[-1], self.view.index)
