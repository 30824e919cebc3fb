"""One position of a finished game: what was played, what was better, and a chance to try again.

At a mistake the answer stays hidden until it is found or asked for. Until then the board and the
overlay are given nothing of the referee's, so they have nothing to give away.
"""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tandem.app.qt._boards import BoardView, Hint
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.aid_logger import AidLogger
from tandem.app.qt._common.tasks import TaskQueue
from tandem.app.qt._common.widgets import button, label, row
from tandem.app.qt._learning.overlay import AdviceOverlay, ShownPosition
from tandem.engine._mcts import MoveStats
from tandem.engine._refereeing import PracticalStats
from tandem.games._core import SIDES
from tandem.studies._match import Aid, Grade, Label, explaining_settings
from tandem.studies._play import Review, nearly_best

_COUNTABLE = 12  # moves; a longer bound says little of how soon the end really comes


class PositionView(QWidget):
    """The words and buttons. Its `board` and `overlay` are for the screen to place."""

    changed = Signal()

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
        self._feedback = ""
        self.board = BoardView()
        self.overlay = AdviceOverlay(self.board, tasks, logger, aids)
        self.board.move_chosen.connect(self._choose)
        self.board.move_selected.connect(self._select)
        self._explains = bool({"lines", "why-not"}.intersection(aids))
        self.caption, self.details = label(role="subtitle", wrap=True), label(wrap=True)
        self.again = button(self.tr("Try again"), self.begin, role="primary", keys="Ctrl+T")
        self.reveal = button(self.tr("Show the better move"), self._reveal, keys="Ctrl+H")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.caption)
        layout.addWidget(self.details)
        if trial:
            layout.addLayout(row(*[self.again] * (trial == "try-again"), self.reveal, None))

    def go(self, review: Review, index: int) -> None:
        if review is not self.review:
            self._answered = set()
        self.review, self.index, self.trying, self._feedback = review, index, False, ""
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
        shown = None if hidden else analysis
        marks = [Hint(shown.best, best=True)] if shown else []
        marks += [Hint(played, played=True)] if played else []
        subject = ShownPosition(
            position=review.positions[index],
            analysis=shown,
            settings=explaining_settings(review.referee, review.game),
            seed=review.referee.seed,
            match_id=review.match_id,
            played=played,
        )
        self.overlay.consider(subject, marks)
        self.overlay.select([played] if played else [], point=False)
        self.board.set_interactive(self.trying or bool(shown and self._explains))
        self.caption.setText(self._describe())
        self.details.setText("\n".join(filter(None, [self._feedback, *self._judge(hidden)])))
        if self._trial == "try-again":
            self.again.setVisible(hidden and not self.trying)
        if self._trial:
            self.reveal.setVisible(hidden)
        self.changed.emit()

    def _describe(self) -> str:
        assert self.review
        state, played = self.review.positions[self.index].state, self.review.played(self.index)
        sides = [name.capitalize() for name in self.review.game.about.sides]
        if self.trying:
            return self.tr("Find a better move than {0}").format(played)
        if not played:
            result = self.review.result
            if result in SIDES:
                return self.tr("The end: {0} won").format(sides[result == "second"])
            return self.tr("The end: a draw") if result else self.tr("The game stopped here")
        if state.to_move == self.review.person:
            text = (
                self.tr("Move {0}: you played {1}")
                if self._own
                else self.tr("Move {0}: they played {1}")
            )
        elif self.review.person:
            text = self.tr("Move {0}: the opponent played {1}")
        else:
            text = self.tr("Move {0}: {2} played {1}")
        return text.format(self.index + 1, played, sides[state.to_move == "second"])

    def _judge(self, hidden: bool) -> list[str]:
        review = self.review
        assert review
        grade, analysis = review.grade(self.index), review.analyses.get(self.index)
        played = review.played(self.index)
        if self.trying:
            return [] if self._feedback else [self.tr("Play it on the board.")]
        if not (grade and analysis and played):
            return [self.tr("Grading…")] if self.index in review.reviewed else []
        lines = [self._describe_grade(grade), self._describe_value(analysis.of(played))]
        if grade.label != "best" and not hidden:
            better = self._describe_value(analysis.of(analysis.best))
            lines.append(self.tr("Better: {0}").format(better))
        return lines

    def _describe_grade(self, grade: Grade) -> str:
        if grade.label == "best" and not grade.choice_matters:
            return self.tr("The choice made no difference here.")
        texts: dict[Label, str] = {
            "best": self.tr("Best: no move was better."),
            "good": self.tr("A good move."),
            "inaccuracy": self.tr("An inaccuracy."),
            "mistake": self.tr("A mistake."),
            "blunder": self.tr("A blunder."),
        }
        sentences = [texts[grade.label]]
        if grade.label != "best" and grade.loss:
            sentences.append(self.tr("Points of Q given up: {0:.0f}.").format(max(grade.loss, 1)))
        if grade.sound is False:
            sentences.append(self.tr("It throws away the result that best play would have kept."))
        return " ".join(sentences)

    def _describe_value(self, stats: MoveStats) -> str:
        texts = {
            "win": self.tr("{0} wins by force within {1}."),
            "loss": self.tr("{0} loses by force within {1}."),
            "draw": self.tr("{0} draws with best play."),
            None: self.tr("{0} has a Q of {2:.0f}%."),
        }
        if isinstance(stats, PracticalStats):
            texts |= {
                "win": self.tr("{0} has a Q of {2:.0f}%. With best play it wins within {1}."),
                "loss": self.tr("{0} has a Q of {2:.0f}%. Against best play it loses within {1}."),
                "draw": self.tr("{0} has a Q of {2:.0f}%. With best play it draws."),
            }
            if stats.within is None or stats.within > _COUNTABLE:
                texts["win"] = self.tr("{0} has a Q of {2:.0f}%. With best play it wins.")
                texts["loss"] = self.tr("{0} has a Q of {2:.0f}%. Against best play it loses.")
        one = stats.within == 1
        moves = self.tr("1 move") if one else self.tr("{0} moves").format(stats.within)
        return texts[stats.proven].format(stats.move, moves, stats.q or 0)

    def _note(self, action: str, move: str | None = None) -> None:
        assert self.review
        assert self._trial
        self._logger.note(self.review.match_id, self.index + 1, self._trial, action, move)

    def begin(self) -> None:
        self.trying, self._feedback = True, ""
        self._note("begun")
        self.refresh()
        self.board.setFocus()

    def _reveal(self) -> None:
        self._note("revealed")
        self._answer("")

    def _answer(self, feedback: str) -> None:
        self.trying, self._feedback = False, feedback
        self._answered.add(self.index)
        self.refresh()

    def _select(self, move: str) -> None:
        if not self.trying:
            self.overlay.select([move])

    def _choose(self, move: str) -> None:
        assert self.review
        if not self.trying:
            self.overlay.explain(move)
            return
        analysis = self.review.analyses[self.index]
        if nearly_best(analysis, move):
            self._note("solved", move)
            self._answer(self.tr("Yes! {0}").format(self._describe_value(analysis.of(move))))
        else:
            self._note("missed", move)
            self._feedback = self.tr("There is a better move than {0}. Try another.").format(move)
            self.refresh()
