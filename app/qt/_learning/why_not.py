"""Why not this move? It stands beside the advice, and the words say only what was found."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem

from tandem.app.qt._common.widgets import Aside, button, column, holder, label, row, scrolling
from tandem.engine._advice import Explanation
from tandem.engine._mcts import MoveStats
from tandem.engine._refereeing import PracticalStats
from tandem.games._core import Game
from tandem.games._language import tr, trn
from tandem.games._reasons import Reason, spoken, written

_DIFFERENT = 3.0  # points of Q that want a word, whatever the margin
_CHIPS = 9


def verdict(game: Game, explanation: Explanation) -> str:
    return _verdict(spoken(game, explanation.line[0]), explanation)


def _verdict(move: str, found: Explanation | MoveStats) -> str:
    if found.proven == "draw":
        text = tr("Playing {move} draws with best play.")
    elif found.proven == "win" and found.within == 1:
        text = tr("Playing {move} wins at once.")
    elif found.proven == "loss" and found.within == 1:
        text = tr("Playing {move} loses at once.")
    elif found.proven == "win" and found.within is None:
        text = tr("Playing {move} wins by force.")
    elif found.proven == "loss" and found.within is None:
        text = tr("Playing {move} loses by force.")
    elif found.proven == "win":
        text = trn(
            "Playing {move} wins by force within {n} move.",
            "Playing {move} wins by force within {n} moves.",
            found.within or 0,
        )
    elif found.proven == "loss":
        text = trn(
            "Playing {move} loses by force within {n} move.",
            "Playing {move} loses by force within {n} moves.",
            found.within or 0,
        )
    else:
        text = tr("After {move}, the search expects a score of {q:.0f}%.")
    return text.format(move=move, n=found.within, q=found.q)


def reconciled(game: Game, explanation: Explanation, shown: MoveStats | None) -> tuple[str, str]:
    """A headline that agrees with what was `shown` of the move, and why this search differs."""
    move = spoken(game, explanation.line[0])
    if shown is None or shown.q is None or not shown.showable:
        return verdict(game, explanation), ""
    proof = explanation if explanation.proven else shown if shown.proven else None
    if isinstance(shown, PracticalStats):
        note = tr("In practice, with slips on both sides, it scores {q:.0f}%.")
        return _verdict(move, proof or shown), note.format(q=shown.q) if proof else ""
    if proof:
        note = tr("The adviser had not seen this, and showed {q:.0f}%.")
        return _verdict(move, proof), "" if shown.proven else note.format(q=shown.q)
    apart = abs(explanation.q - shown.q) > max(shown.margin or 0, _DIFFERENT)
    note = tr("A fresh search of this move alone expects {q:.0f}%.")
    return _verdict(move, shown), note.format(q=explanation.q) * apart


class MoveCard(QFrame):
    """One side of the comparison."""

    step_chosen = Signal(object, int)  # a line, and how many of its moves to show

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.explanation: Explanation | None = None
        self.title, self.headline = label(role="heading"), label(role="subtitle", wrap=True)
        self.reasons, self.details = label(wrap=True), label(role="hint", wrap=True)
        self.steps = QListWidget()
        self.steps.setProperty("role", "chips")
        self.steps.setAccessibleName(tr("The expected line"))
        self.steps.setFlow(QListView.Flow.LeftToRight)
        self.steps.setSpacing(2)
        self.steps.setFixedHeight(self.fontMetrics().height() + 26)
        self.steps.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.itemSelectionChanged.connect(self._choose)
        layout = column(
            self.title, self.headline, self.reasons, self.details, self.steps, spacing=4
        )
        layout.setContentsMargins(12, 8, 12, 2)
        self.setLayout(layout)

    def wait(self, title: str) -> None:
        self.explanation = None
        self.title.setText(title)
        self.headline.setText(tr("Searching…"))
        for widget in (self.reasons, self.details, self.steps):
            widget.clear()

    def show_explanation(
        self, game: Game, explanation: Explanation, shown: MoveStats | None, why: Sequence[Reason]
    ) -> None:
        self.explanation = explanation
        headline, difference = reconciled(game, explanation, shown)
        self.headline.setText(headline)
        self.reasons.setText(" ".join(reason.text for reason in why))
        self.reasons.setVisible(bool(why))
        details = [difference] * bool(difference)
        if explanation.reply:
            reply = spoken(game, explanation.reply)
            details.append(tr("The best reply that it finds is {0}.").format(reply))
        if not explanation.proven:
            details.append(tr("This is the line that it expects, which is not proven."))
        elif explanation.within and explanation.within > 1:
            details.append(tr("The count is of both players' moves, this one included."))
        self.details.setText(" ".join(details))
        metrics = self.fontMetrics()
        for move in (written(game, one) for one in explanation.line[:_CHIPS]):
            item = QListWidgetItem(move, self.steps)
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setSizeHint(
                QSize(max(metrics.horizontalAdvance(move) + 18, 34), metrics.height() + 10)
            )

    def mark(self, line: Sequence[str], shown: int) -> None:
        """Follow the board."""
        ours = self.explanation and self.explanation.line == tuple(line)
        self.steps.blockSignals(True)
        self.steps.setCurrentRow(shown - 1 if ours else -1)
        self.steps.blockSignals(False)

    def _choose(self) -> None:
        if self.explanation and self.steps.selectedItems():
            self.step_chosen.emit(self.explanation.line, self.steps.currentRow() + 1)


class MoveComparison(Aside):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title, self.note = label(role="subtitle"), label(role="hint", wrap=True)
        self.asked, self.advised = MoveCard(), MoveCard()
        self.done = button(tr("Close"), self.closed.emit)
        both = holder(column(self.asked, self.advised, self.note, None, spacing=8))
        cards = scrolling(both, tr("The comparison"))
        self.setLayout(column(row(self.title, None, self.done), cards))
        self.setFocusProxy(self.done)

    def begin(self, game: Game, move: str, best: MoveStats | None, plug_in: bool) -> None:
        """`plug_in` says that the adviser is another package's, which cannot be asked why."""
        same = best is not None and best.move == move
        question = tr("Why {0}?") if same else tr("Why not {0}?")
        self.title.setText(question.format(spoken(game, move)))
        better = tr("The best move") if isinstance(best, PracticalStats) else tr("The advice")
        self.asked.wait(better if same else tr("This move"))
        self.advised.wait(better)
        self.advised.setVisible(best is not None and not same)
        notes = [tr("Click a move of a line to see it on the board.")]
        if plug_in:
            notes += [tr("This comes from Tandem's own search, so it may differ from the advice.")]
        self.note.setText(" ".join(notes))
        self.set_open(True)
