"""Sentences about graded moves."""

from PySide6.QtCore import QObject

from tandem.engine._mcts import MoveStats
from tandem.engine._refereeing import PracticalStats
from tandem.games._core import SIDES
from tandem.games._reasons import spoken
from tandem.studies._match import Label
from tandem.studies._play import Option, Review

_COUNTABLE = 12  # moves; a longer bound says little of how soon the end really comes


class Wording(QObject):
    def __init__(self, review: Review, own: bool = True) -> None:
        """`own` says whether they played the match, and are not just looking at someone's."""
        super().__init__()
        self._review, self._own = review, own

    def move(self, move: str | None) -> str:
        return spoken(self._review.game, move or "")

    def side(self, index: int) -> str:
        mover = self._review.positions[index].state.to_move
        return self._review.game.about.sides[SIDES.index(mover)]

    def player(self, index: int) -> str:
        """Who moves there, to head a row or a column."""
        if not self._review.person:
            return self.side(index).capitalize()
        own = self.tr("You") if self._own else self.tr("They")
        return own if self._review.is_own(index) else self.tr("Opponent")

    def played(self, index: int) -> str:
        if not self._review.person:
            text = self.tr("{1} played {0}")
        elif self._review.is_own(index):
            text = self.tr("you played {0}") if self._own else self.tr("they played {0}")
        else:
            text = self.tr("the opponent played {0}")
        return text.format(self.move(self._review.played(index)), self.side(index))

    def result(self) -> str:
        review, result = self._review, self._review.result
        if result not in SIDES:
            return self.tr("A draw") if result else self.tr("Unfinished")
        if review.person and self._own:
            return self.tr("You won") if result == review.person else self.tr("You lost")
        return self.tr("{0} won").format(review.game.about.sides[result == "second"].capitalize())

    def label(self, label: Label) -> str:
        return {
            "best": self.tr("best"),
            "good": self.tr("good"),
            "inaccuracy": self.tr("inaccuracy"),
            "mistake": self.tr("mistake"),
            "blunder": self.tr("blunder"),
        }[label]

    def judgement(self, index: int, hidden: bool) -> list[str]:
        """With `hidden`, nothing is said of the better move."""
        review = self._review
        grade, analysis, played = (
            review.grade(index),
            review.analyses.get(index),
            review.played(index),
        )
        if not (grade and analysis and played):
            return [self.tr("Grading…")] if index in review.reviewed else []
        stats, best = analysis.of(played), analysis.of(analysis.best)
        texts: dict[Label, str] = {
            "best": self.tr("No move was better."),
            "good": self.tr("That was a good move."),
            "inaccuracy": self.tr("That was an inaccuracy."),
            "mistake": self.tr("That was a mistake."),
            "blunder": self.tr("That was a blunder."),
        }
        indifferent = grade.label == "best" and not grade.choice_matters
        first = [self.tr("The choice made no difference.") if indifferent else texts[grade.label]]
        if grade.sound is False:
            first.append(self.tr("It threw away the result that best play would have kept."))
        elif stats.proven == "win" and not grade.is_at_worst("inaccuracy"):
            first.append(self.tr("It keeps the win, but makes it much easier to go wrong."))
        lines = [" ".join([*first, self.value(stats)])]
        if grade.label != "best" and not hidden and best is not stats:
            # Of the figures as they are written, so that the sum comes out.
            gain = round(best.q or 0) - round(stats.q or 0)
            more = self.tr("That is {0} points more.").format(gain) * (gain > 1)
            lines.append(
                self.tr("The better move was {0}. {1}").format(
                    self.move(best.move), self.value(best, more)
                )
            )
        return lines

    def value(self, stats: MoveStats, remark: str = "") -> str:
        countable = stats.within is not None and stats.within <= _COUNTABLE
        texts = {
            "win": self.tr("With best play it wins within {0}.")
            if countable
            else self.tr("With best play it wins."),
            "loss": self.tr("Against best play it loses within {0}.")
            if countable
            else self.tr("Against best play it loses."),
            "draw": self.tr("With best play it draws."),
            None: "",
        }
        moves = (
            self.tr("1 move") if stats.within == 1 else self.tr("{0} moves").format(stats.within)
        )
        practical = isinstance(stats, PracticalStats)
        score = self.tr("It scores {0}% in practice.") if practical else self.tr("It scores {0}%.")
        sentences = score.format(round(stats.q or 0)), remark, texts[stats.proven].format(moves)
        return " ".join(filter(None, sentences))

    def advice(self, index: int, hidden: bool) -> list[str]:
        """What the adviser said at the time. An experimenter is told more."""
        turn, setup = self._review.turns.get(index), self._review.setup
        if not (turn and (help_ := turn.help) and setup):
            return []

        def named(option: Option) -> str:
            return self.move(option.move) + ("" if option.q is None else f" (Q {option.q:.0f}%)")

        if self._own:
            if not (help_.advice and setup.support.names_a_move):
                return []
            if help_.advice.move == turn.move:
                return [self.tr("The adviser had advised this move.")]
            text = (
                self.tr("The adviser had advised another move.")
                if hidden
                else self.tr("The adviser had advised {0}.")
            )
            return [text.format(self.move(help_.advice.move))]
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
