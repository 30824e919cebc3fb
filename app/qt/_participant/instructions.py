"""What a participant is told of a condition, whatever the experimenter has written.

It explains every mark that they will see, and says nothing of how good the adviser is.
"""

from collections.abc import Iterator

from tandem.app.qt._match.display_panel import SIGNS, STAR
from tandem.games._language import tr, trn
from tandem.studies._protocol import (
    Condition,
    FrozenProtocol,
    PlannedMatch,
    TrialsSection,
    accuracy_of,
    support_of,
)


def explain_condition(protocol: FrozenProtocol, match: PlannedMatch) -> list[tuple[str, str]]:
    """Each part has a heading."""
    texts, condition = _Texts(), match.condition
    trials, support = protocol.trials_of(condition), support_of(protocol, condition)
    counts = not (support.overconfidence or support.patience or accuracy_of(protocol, condition))
    parts = {
        tr("The task"): texts.of_trials(trials) if trials else (),
        tr("What the adviser shows"): texts.of_display(condition, counts)
        if condition.assisted
        else (),
        tr("When it speaks"): texts.of_timing(condition) if condition.assisted else (),
        tr("Your moves"): texts.of_moves(protocol, match),
    }
    return [(heading, text) for heading, said in parts.items() if (text := " ".join(said))]


class _Texts:
    def of_trials(self, trials: TrialsSection) -> Iterator[str]:
        yield tr("You will see one position after another. Choose the best move in each.")
        if trials.practice:
            yield tr("Positions for practice, which come first: {0}.").format(trials.practice)
        if trials.choices == "two" or any(row.choices for row in trials.rows):
            yield tr("Where only some moves are on offer, they have a dashed frame.")
        yield tr("Once you have played, your move alone has a dashed frame.")
        if trials.feedback == "always":
            yield tr("A tick then marks each right move.")
        elif trials.feedback == "practice" and trials.practice:
            yield tr("In practice only, a tick then marks each right move.")

    def of_display(self, condition: Condition, counts: bool) -> Iterator[str]:
        """`counts` is whether a table is sure to have simulations and proofs."""
        score = tr("A score is what it expects: 100 for a win, 50 for a draw and 0 for a loss.")
        star = tr("It names one move, which has a star ({0}) on the board.").format(STAR)
        framed = tr("The scores are on the board too, and its advice has a white frame.")
        signs = (sign for sign, _ in SIGNS.values())
        texts = {
            "best": [star],
            "line": [
                star,
                tr("It also lists the moves that it expects next, of both players."),
            ],
            "contrast": [
                tr("It compares its advice with your first choice, and may say what follows each."),
                score,
                framed,
            ],
            "set": [
                tr(
                    "It recommends a set of moves, in no order. Each has a star ({0}) on the board."
                ).format(STAR)
            ],
            "categories": [
                tr(
                    "It marks each move as good (green {0}), fair (yellow {1}) or poor (red {2})."
                ).format(*signs)
            ],
            "numbers": [tr("It gives each move a score, or ? if it has none."), score, framed],
            "reasons": [
                star,
                tr(
                    "It also says what that move does, and frames the cells that it speaks of. "
                    "What it says of a move is certain."
                ),
            ],
            "alert": [tr("It warns you when your move matters, but does not name one.")],
            "none": [tr("It shows nothing.")],
        }
        yield from texts.get(condition.display) or self._of_table(condition, counts)

    def _of_table(self, condition: Condition, counts: bool) -> Iterator[str]:
        yield tr(
            "A table lists your moves, with its advice in bold. Q is the score that it expects: "
            "100% for a win, 50% for a draw and 0% for a loss. The bars T1 to T3 are its three "
            "intervals of thought, and Simulate runs the next."
        )
        if counts:
            yield tr(
                "Q is ? after too few tries. ± is how far Q may still move, and Share is the part "
                "of its search that a move has had. Wins, Draws and Losses count its simulated "
                'games. "Wins in ≤5" is certain if both play their best, and counts both '
                "players' moves."
            )
        if "board" in condition.aids:
            yield tr(
                "On the board, its advice has a white frame, and the top three moves show their Q. "
                "A wide green tag is about as good, a yellow one is worse, and a narrow red one "
                "much worse. A grey or faint tag is uncertain. A tick, = and ! mark a proven win, "
                "draw and loss."
            )
            if condition.steering:
                yield tr("A slashed circle is a disabled move, and a triangle a priority.")
        if "plot" in condition.aids:
            yield tr("A plot follows the Q of the leading moves, each in its own colour.")
        if "reasons" in condition.aids:
            yield tr(
                "A sentence says what the advice does, or the move that you point at, and frames "
                "on the board mark the cells that it speaks of. What it says is certain."
            )
        if "lines" in condition.aids:
            yield tr(
                "Select a move to see the moves that it expects next. Step shows them on the "
                "board, in a dashed frame, and a click on the board comes back."
            )
        if "why-not" in condition.aids:
            yield tr("Select a move and press Why not? to compare it with the advice.")

    def of_timing(self, condition: Condition) -> Iterator[str]:
        if condition.advice == "on-request":
            yield tr("The adviser starts only when you ask it, on each move.")
        elif condition.advice == "after-first-choice":
            yield tr(
                "On each move, first choose what you would play on your own. The adviser then "
                "starts, and you play that move or another."
            )
        if condition.critical:
            yield tr("It speaks only where it finds one move much better than the others.")
        if condition.delay:
            text = trn(
                "Its advice takes {0:g} second to come. You need not wait for it.",
                "Its advice takes {0:g} seconds to come. You need not wait for it.",
                condition.delay,
            )
            yield text.format(condition.delay)
        if condition.uses:
            yield tr("The most moves that it will help with is {0}.").format(condition.uses)

    def of_moves(self, protocol: FrozenProtocol, match: PlannedMatch) -> Iterator[str]:
        condition = match.condition
        controls = {
            "narrowed": tr(
                "You choose among the moves that the adviser allows. If that is not all, they have "
                "a dashed frame."
            ),
            "coin": tr("On each turn, a coin decides whether you or the adviser moves."),
            "choice": tr("On each move, you may let the adviser move in your place."),
        }
        if condition.control in controls:
            yield controls[condition.control]
        if condition.time_limit:
            limit = condition.time_limit
            text = trn(
                "You have {0:g} second for each move.",
                "You have {0:g} seconds for each move.",
                limit,
            )
            yield text.format(limit)
            if condition.trials:
                yield tr("If time runs out, the position counts as wrong.")
            elif condition.on_timeout == "lose":
                yield tr("If time runs out, you lose the match.")
            else:
                yield tr("If time runs out, a random move is played for you.")
        if not condition.resign:
            yield tr("You cannot resign.")
        if any(condition.name in (one.conditions or [condition.name]) for one in protocol.ratings):
            yield tr("Questions will appear beside the board. Answer each with one click.")
        if condition.points and not match.training:
            right = tr("Points for each right move that counts: {0:g}.")
            won = tr("Points for a win: {0:g}, and half of that for a draw.")
            yield (right if condition.trials else won).format(condition.points)
            if rate := protocol.payment.per_point:
                text = tr("Each point adds {0:g} {1} to your bonus.")
                yield " ".join(text.format(rate, protocol.payment.currency).split())
