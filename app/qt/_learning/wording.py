"""Sentences about graded moves."""

from tandem.engine._mcts import MoveStats
from tandem.engine._refereeing import PracticalStats
from tandem.games._core import SIDES
from tandem.games._language import tr, trn
from tandem.games._reasons import spoken
from tandem.studies._match import Label
from tandem.studies._play import Option, Review

_COUNTABLE = 12  # moves; a longer bound says little of how soon the end really comes


def engine_name(name: str) -> str:
    """Any other name is the one that commands take."""
    if (level := name.removeprefix("level")).isdecimal():
        return tr("level {0}").format(level)
    return tr("paper", "the engine of the published study") if name == "paper" else name


class Wording:
    def __init__(self, review: Review, own: bool = True) -> None:
        """`own` says whether they played the match, and are not just looking at someone's."""
        self._review, self._own = review, own

    def move(self, move: str | None) -> str:
        return spoken(self._review.game, move or "")

    def side(self, index: int) -> str:
        mover = self._review.positions[index].state.to_move
        return self._review.game.about.local_sides[SIDES.index(mover)]

    def player(self, index: int) -> str:
        """Who moves there, to head a row or a column."""
        if not self._review.person:
            return self.side(index).capitalize()
        own = tr("You") if self._own else tr("They")
        return own if self._review.is_own(index) else tr("Opponent")

    def played(self, index: int) -> str:
        if not self._review.person:
            text = tr("{1} played {0}")
        elif self._review.is_own(index):
            text = tr("you played {0}") if self._own else tr("they played {0}")
        else:
            text = tr("the opponent played {0}")
        return text.format(self.move(self._review.played(index)), self.side(index))

    def result(self) -> str:
        review, result = self._review, self._review.result
        if result not in SIDES:
            return tr("A draw") if result else tr("Unfinished")
        if review.person and self._own:
            return tr("You won") if result == review.person else tr("You lost")
        return tr("{0} won").format(review.game.about.local_sides[result == "second"].capitalize())

    def label(self, label: Label) -> str:
        return {
            "best": tr("best"),
            "good": tr("good"),
            "inaccuracy": tr("inaccuracy"),
            "mistake": tr("mistake"),
            "blunder": tr("blunder"),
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
            return [tr("Grading…")] if index in review.reviewed else []
        stats, best = analysis.of(played), analysis.of(analysis.best)
        texts: dict[Label, str] = {
            "best": tr("No move was better."),
            "good": tr("That was a good move."),
            "inaccuracy": tr("That was an inaccuracy."),
            "mistake": tr("That was a mistake."),
            "blunder": tr("That was a blunder."),
        }
        indifferent = grade.label == "best" and not grade.choice_matters
        first = [tr("The choice made no difference.") if indifferent else texts[grade.label]]
        if grade.sound is False:
            first.append(tr("It threw away the result that best play would have kept."))
        elif stats.proven == "win" and not grade.is_at_worst("inaccuracy"):
            first.append(tr("It keeps the win, but makes it much easier to go wrong."))
        lines = [" ".join([*first, self.value(stats)])]
        if grade.label != "best" and not hidden and best is not stats:
            # Of the figures as they are written, so that the sum comes out.
            gain = round(best.q or 0) - round(stats.q or 0)
            text = trn("That is {0} point more.", "That is {0} points more.", gain)
            more = text.format(gain) * (gain > 1)
            lines.append(
                tr("The better move was {0}. {1}").format(
                    self.move(best.move), self.value(best, more)
                )
            )
        return lines

    def value(self, stats: MoveStats, remark: str = "") -> str:
        within = stats.within or 0
        countable = stats.within is not None and within <= _COUNTABLE
        texts = {
            "win": trn(
                "With best play it wins within {0} move.",
                "With best play it wins within {0} moves.",
                within,
            )
            if countable
            else tr("With best play it wins."),
            "loss": trn(
                "Against best play it loses within {0} move.",
                "Against best play it loses within {0} moves.",
                within,
            )
            if countable
            else tr("Against best play it loses."),
            "draw": tr("With best play it draws."),
            None: "",
        }
        practical = isinstance(stats, PracticalStats)
        score = tr("It scores {0}% in practice.") if practical else tr("It scores {0}%.")
        sentences = score.format(round(stats.q or 0)), remark, texts[stats.proven].format(within)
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
                return [tr("The adviser had advised this move.")]
            text = (
                tr("The adviser had advised another move.")
                if hidden
                else tr("The adviser had advised {0}.")
            )
            return [text.format(self.move(help_.advice.move))]
        facts = []
        if help_.first_choice:
            facts.append(tr("Their first choice: {0}").format(named(help_.first_choice)))
        if help_.advice:
            facts.append(tr("The advice: {0}").format(named(help_.advice)))
        if help_.disabled or help_.prioritised:
            text = tr("They disabled {0} and prioritised {1}.")
            facts.append(text.format(help_.disabled, help_.prioritised))
        if help_.unsteered:
            facts.append(tr("Without steering: {0}").format(named(help_.unsteered)))
        return facts
