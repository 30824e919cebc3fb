"""One position of a game: what was played, what was better, and a chance to try again.

At a mistake the answer stays hidden until it is found or asked for. Until then the board and the
overlay are given nothing of the referee's, so they have nothing to give away.
"""

from collections.abc import Collection

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, column, fixed_lines, label, row, scrolling
from tandem.app.qt._learning.overlay import AdviceOverlay
from tandem.app.qt._learning.shown import ShownPosition
from tandem.app.qt._learning.wording import Wording
from tandem.games._language import tr
from tandem.studies._match import Aid, explaining_settings
from tandem.studies._play import Review, nearly_best


class PositionView(QWidget):
    """The words and buttons. Its `board` and `overlay` are for the screen to place."""

    changed = Signal()
    answered = Signal(bool)  # whether it was right at the first try

    def __init__(
        self,
        tasks: TaskQueue,
        logger: AidLogger,
        aids: Collection[Aid],
        trial: Aid | None,
        own: bool,
    ) -> None:
        """`trial` is the aid under which the person may try again, if any.

        `own` says whether they played the match, and are not just looking at someone's.
        """
        super().__init__()
        self._logger, self._trial, self._own = logger, trial, own
        self.review: Review | None = None
        self.index, self.trying = 0, False
        self._answered: set[int] = set()
        self._tried = ""  # their latest try here
        self._missed = False
        self.board = BoardView()
        self.overlay = AdviceOverlay(self.board, tasks, logger, aids)
        self.overlay.simple = True
        self.overlay.stepper.stepped.connect(self._write)
        self.board.move_chosen.connect(self._choose)
        self.board.move_selected.connect(self._select)
        self.board.move_toggled.connect(self._select)
        self._explains = bool({"lines", "why-not", "reasons"}.intersection(aids))
        self.caption, self.details = (
            fixed_lines(label(role="subtitle", wrap=True), 2),
            label(wrap=True),
        )
        self.caption.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.again = button(tr("Try again"), self.begin, role="primary", keys="Ctrl+T")
        self.reveal = button(tr("Show the better move"), self._reveal, keys="Ctrl+H")
        layout = column(self.caption, scrolling(self.details, tr("About this move")))
        if trial:
            layout.addLayout(row(*[self.again] * (trial == "try-again"), self.reveal, None))
        self.setLayout(layout)

    def go(self, review: Review, index: int) -> None:
        if review is not self.review:
            self._answered = set()
        self.review, self.index, self.trying, self._tried = review, index, False, ""
        self._words = Wording(review, self._own)
        self.board.show_position(*frame_of(review.positions[index]))
        self.refresh()

    @property
    def _hidden(self) -> bool:
        assert self.review
        mistake = self.trying or self.index in self.review.mistakes
        return bool(self._trial and mistake and self.index not in self._answered)

    def refresh(self) -> None:
        review, index = self.review, self.index
        assert review
        analysis, played, hidden = review.analyses.get(index), review.played(index), self._hidden
        shown, grade = None if hidden else analysis, review.grade(index)
        marks = [Hint(shown.best, best=True)] if shown else []
        marks += [Hint(played, played=True)] if played else []
        topic = self._tried or (None if self.trying else played)
        # A line that ends in a win is no refutation, however hard it is to find.
        wins = bool(analysis and topic and analysis.of(topic).proven == "win")
        subject = ShownPosition(
            position=review.positions[index],
            analysis=shown,
            settings=explaining_settings(review.referee, review.game),
            seed=review.referee.seed,
            match_id=review.match_id,
            played=topic if hidden else played,
            faulty=(hidden or bool(grade and not grade.is_at_worst("good"))) and not wins,
        )
        self.overlay.consider(subject, marks)
        self.overlay.select([topic] if topic else [])
        self.board.set_interactive(self.trying or bool(shown and self._explains))
        for widget, on in ((self.again, hidden and not self.trying), (self.reveal, hidden)):
            if widget.hasFocus() and not on:
                self.board.setFocus()
            widget.setEnabled(on)
        self._write()
        self.changed.emit()

    def _write(self) -> None:
        if self.review:
            caption, lines = self._ask() if self.trying else self._tell()
            self.caption.setText(caption)
            self.details.setText("\n".join(lines))

    def _ask(self) -> tuple[str, list[str]]:
        assert self.review
        words, played = self._words, self.review.played(self.index)
        task = (
            tr("{0} to move. Find a better move than {1}")
            if played
            else tr("{0} to move. Find the best move")
        )
        caption = task.format(words.side(self.index).capitalize(), words.move(played))
        if not self._tried:
            return caption, [tr("Play it on the board.")]
        missed = tr("There is a better move than {0}.").format(words.move(self._tried))
        if self.overlay.stepper.shown:
            return caption, [
                missed,
                tr("The board shows what follows. Click it to try again."),
            ]
        return caption, [missed, tr("Try another.")]

    def _tell(self) -> tuple[str, list[str]]:
        review, index, words = self.review, self.index, self._words
        assert review
        analysis, played = review.analyses.get(index), review.played(index)
        about = [*words.judgement(index, self._hidden), *words.advice(index, self._hidden)]
        if analysis and self._tried:
            past = tr("In the game, {0}.").format(words.played(index))
            recalled = [f"\n{past} {about[0]}", *about[1:]] if played else []
            right = tr("Yes, {0} is right").format(words.move(self._tried))
            return right, [words.value(analysis.of(self._tried)), *recalled]
        if played:
            return tr("Move {0}: {1}").format(index + 1, words.played(index)), about
        if analysis:
            answer = tr("The best move is {0}").format(words.move(analysis.best))
            return answer, [words.value(analysis.of(analysis.best))]
        if not review.positions[index].state.result and index == len(review.positions) - 1:
            return tr("The moves end here. {0}").format(words.result()), []
        return tr("The end. {0}").format(words.result()), []

    def _note(self, action: str, move: str | None = None) -> None:
        assert self.review
        assert self._trial
        self._logger.note(self.review.match_id, self.index + 1, self._trial, action, move)

    def begin(self) -> None:
        self.trying, self._tried, self._missed = True, "", False
        self._answered.discard(self.index)
        self._note("begun")
        self.refresh()
        self.overlay.redraw()
        self.board.setFocus()

    def _reveal(self) -> None:
        self._note("revealed")
        self._answer("")

    def _answer(self, move: str) -> None:
        self.trying, self._tried = False, move
        self._answered.add(self.index)
        self.answered.emit(bool(move) and not self._missed)
        self.refresh()

    def _select(self, move: str) -> None:
        if not self.trying:
            self.overlay.select([move])

    def _choose(self, move: str) -> None:
        assert self.review
        if not self.trying:
            self.overlay.select([move])
            self.overlay.explain(move)
        elif nearly_best(self.review.analyses[self.index], move):
            self._note("solved", move)
            self._answer(move)
        else:
            self._note("missed", move)
            self._tried, self._missed = move, True
            self.refresh()
            self.overlay.refute(move)
