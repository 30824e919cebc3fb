"""Going through a game, move by move and mistake by mistake."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication

from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, label, row
from tandem.app.qt._learning.graph import EvaluationGraph
from tandem.app.qt._learning.position import PositionView
from tandem.app.qt._learning.screen import Screen
from tandem.studies._match import Aid, Branch, Examination
from tandem.studies._play import Help, Option, Review, transcript


class ReviewScreen(Screen):
    play_on_requested = Signal(object)  # a Branch

    def __init__(
        self,
        review: Review,
        tasks: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
        whose: str = "",
    ) -> None:
        """An experimenter gives `whose` match it is, and also sees the help that they had."""
        about = review.game.about
        super().__init__(whose or QApplication.translate("ReviewScreen", "Review"), about.title)
        self.review, self._tasks, self._whose = review, tasks, whose
        self.view = PositionView(
            tasks, logger, aids, "try-again" if "try-again" in aids else None, not whose
        )
        self.view.changed.connect(self._refresh)
        q = self.tr("Q, %") if review.person else self.tr("Q for {0}, %").format(about.sides[0])
        self.graph = EvaluationGraph(len(review.positions) - 1, q)
        self.graph.chosen.connect(self.go)
        self.summary, self.help = label(role="hint", wrap=True), label(role="hint", wrap=True)
        self.back = button(self.tr("Previous move"), lambda: self._step(-1), keys="PgUp")
        self.onward = button(self.tr("Next move"), lambda: self._step(1), keys="PgDown")
        self.earlier = button(self.tr("Previous mistake"), lambda: self._jump(-1), keys="Ctrl+Up")
        self.later = button(self.tr("Next mistake"), lambda: self._jump(1), keys="Ctrl+Down")
        self.turn = button(self.tr("Turning point"), self._go_to_turning_point, keys="Ctrl+U")
        self.play_on = button(self.tr("Play on from here"), self._play_on, keys="Ctrl+G")
        self.copy = button(self.tr("Copy the moves"), self._copy, keys="Ctrl+Shift+C")

        side = self.beside_board(self.view)
        side.addWidget(self.graph, 3)
        side.addWidget(self.summary)
        side.addLayout(row(self.back, self.onward))
        side.addLayout(row(self.earlier, self.later, self.turn))
        side.addSpacing(6)
        side.addWidget(self.view)
        side.addWidget(self.help)
        side.addStretch(2)
        key = self.tr("On the board, the move played has a dashed frame and the best a white one.")
        if review.looks_back:
            key += " " + self.tr(
                "Q is the score to expect in practice, where both sides slip. The referee searches "
                "every move alike and knows what followed, so it can differ from the adviser."
            )
        side.addWidget(label(key, "hint", wrap=True))
        self.setFocusProxy(self.graph)
        self.go(0)
        self._grade_next()

    def offer_free_play(self) -> None:
        self.tools.addWidget(self.play_on)
        self.tools.addWidget(self.copy)

    def go(self, index: int) -> None:
        self.view.go(self.review, index)

    def _step(self, by: int) -> None:
        self.go(self.view.index + by)

    def _beyond(self, direction: int) -> list[int]:
        mistakes = self.review.mistakes[::direction]
        return [index for index in mistakes if (index - self.view.index) * direction > 0]

    def _jump(self, direction: int) -> None:
        self.go(self._beyond(direction)[0])

    def _go_to_turning_point(self) -> None:
        self.go(self.review.graded.turning_point or 0)

    def _grade_next(self) -> None:
        """Whatever the referee has not stored, with the move in view first."""
        review = self.review
        if not (waiting := [index for index in review.reviewed if index not in review.analyses]):
            return
        index = self.view.index if self.view.index in waiting else waiting[0]

        def graded(examination: Examination | None) -> None:
            assert examination
            before = review.analyses.get(self.view.index)
            review.add(index, examination)
            if review.analyses.get(self.view.index) != before:
                self.view.refresh()
            self._refresh()
            self._grade_next()

        self._tasks.request(self, "grading", lambda stop: review.examine(index, stop), graded)

    def _refresh(self) -> None:
        review, index, mistakes = self.review, self.view.index, self.review.mistakes
        graded, total = len(review.analyses), len(review.reviewed)
        turning_point = review.graded.turning_point if graded >= total else None
        self.graph.draw(review.evaluation, mistakes, turning_point)
        self.graph.mark(index)
        enabled = {
            self.back: index > 0,
            self.onward: index < len(review.positions) - 1,
            self.earlier: bool(self._beyond(-1)),
            self.later: bool(self._beyond(1)),
            self.turn: turning_point is not None,
            self.play_on: review.positions[index].state.result is None,
        }
        for widget, on in enabled.items():
            if widget.hasFocus() and not on:
                self.graph.setFocus()
            widget.setEnabled(on)
        text = self.tr("Mistakes and blunders, marked with a cross: {0} in {1} moves.")
        text = text.format(len(mistakes), sum(map(review.is_own, review.reviewed)))
        if turning_point is not None:
            named = self.tr("The turning point, with a ring, is move {0}: {1}.")
            text += " " + named.format(turning_point + 1, review.played(turning_point))
        waiting = self.tr("Grading: {0} of {1} moves").format(graded, total)
        self.summary.setText(waiting if graded < total else text)
        turn = review.turns.get(index) if self._whose else None
        self.help.setText("\n".join(self._facts(turn.help)) if turn and turn.help else "")

    def _facts(self, help_: Help) -> list[str]:
        def named(option: Option) -> str:
            return option.move + ("" if option.q is None else f" (Q {option.q:.0f}%)")

        facts = []
        if help_.first_choice:
            facts.append(self.tr("Their first choice: {0}").format(named(help_.first_choice)))
        if help_.advice:
            facts.append(self.tr("The advice: {0}").format(named(help_.advice)))
        if help_.disabled or help_.prioritised:
            text = self.tr("They disabled {0} and prioritised {1}.")
            facts.append(text.format(help_.disabled, help_.prioritised))
        if help_.unsteered:
            facts.append(self.tr("Without steering: {0}").format(named(help_.unsteered)))
        return facts

    def _play_on(self) -> None:
        moves = self.review.positions[self.view.index].moves
        self.play_on_requested.emit(Branch("play-on", self.review.match_id, tuple(moves)))

    def _copy(self) -> None:
        moves = self.review.positions[-1].moves
        QApplication.clipboard().setText(transcript(self.review.game, moves))
