"""Why not this move? The words say only what the search found, and the board plays it out."""

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from tandem.app.qt._boards import BoardView
from tandem.app.qt._boards.frames import frame_of
from tandem.app.qt._common.widgets import button, label, row
from tandem.engine._advice import Explanation
from tandem.engine._mcts import MoveStats
from tandem.engine._refereeing import PracticalStats
from tandem.studies._match import Position

_STEP_MS = 800
_DIFFERENT = 3.0  # points of Q that want a word, whatever the margin


def verdict(explanation: Explanation) -> str:
    return _verdict(explanation.line[0], explanation)


def _verdict(move: str, found: Explanation | MoveStats) -> str:
    translate = QCoreApplication.translate
    if found.proven == "draw":
        text = translate("WhyNot", "Playing {move} draws with best play.")
    elif found.proven == "win" and found.within == 1:
        text = translate("WhyNot", "Playing {move} wins at once.")
    elif found.proven == "loss" and found.within == 1:
        text = translate("WhyNot", "Playing {move} loses at once.")
    elif found.proven == "win" and found.within is None:
        text = translate("WhyNot", "Playing {move} wins by force.")
    elif found.proven == "loss" and found.within is None:
        text = translate("WhyNot", "Playing {move} loses by force.")
    elif found.proven == "win":
        text = translate("WhyNot", "Playing {move} wins by force within {n} moves.")
    elif found.proven == "loss":
        text = translate("WhyNot", "Playing {move} loses by force within {n} moves.")
    else:
        text = translate("WhyNot", "After {move}, the search expects a score of {q:.0f}%.")
    return text.format(move=move, n=found.within, q=found.q)


def reconciled(explanation: Explanation, shown: MoveStats | None) -> tuple[str, str]:
    """A headline that agrees with what was `shown` of the move, and why this search differs."""
    translate, move = QCoreApplication.translate, explanation.line[0]
    if shown is None or shown.q is None or not shown.showable:
        return verdict(explanation), ""
    proof = explanation if explanation.proven else shown if shown.proven else None
    if isinstance(shown, PracticalStats):
        note = translate("WhyNot", "In practice, with slips on both sides, it scores {q:.0f}%.")
        return _verdict(move, proof or shown), note.format(q=shown.q) if proof else ""
    if proof:
        note = translate("WhyNot", "The adviser had not seen this, and showed {q:.0f}%.")
        return _verdict(move, proof), "" if shown.proven else note.format(q=shown.q)
    apart = abs(explanation.q - shown.q) > max(shown.margin or 0, _DIFFERENT)
    note = translate("WhyNot", "A fresh search of this move alone expects {q:.0f}%.")
    return _verdict(move, shown), note.format(q=explanation.q) * apart


class WhyNotDialog(QDialog):
    def __init__(
        self, parent: QWidget, position: Position, move: str, shown: MoveStats | None, plug_in: bool
    ) -> None:
        """`plug_in` says that the adviser is another package's, which cannot be asked why."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Why not {0}?").format(move))
        self.explanation: Explanation | None = None
        self._positions, self._index, self._shown = [position], 0, shown
        self.headline = label(self.tr("Searching…"), "subtitle", wrap=True)
        self.details, self.steps = label(role="hint", wrap=True), label(wrap=True)
        self.details.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)
        self.board = BoardView()
        self.board.set_interactive(False)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.back = button(self.tr("Back"), lambda: self._take_over(-1), keys="Left")
        self.onward = button(self.tr("Next"), lambda: self._take_over(1), keys="Right")
        done = button(self.tr("Close"), self.close, role="primary")
        self._clock = QTimer(self, interval=_STEP_MS)
        self._clock.timeout.connect(lambda: self._step(1))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 14)
        for widget in (self.headline, self.details, self.board, self.steps):
            layout.addWidget(widget, int(widget is self.board))
        if plug_in:
            text = self.tr("This comes from Tandem's own search, so it may differ from the advice.")
            layout.insertWidget(1, label(text, "hint", wrap=True))
        layout.addLayout(row(self.back, self.onward, None, done))
        side = min(parent.window().height() - 60, 52 * self.fontMetrics().height())
        self.resize(side - 110, side)
        done.setFocus()
        self._step(0)

    def show_explanation(self, explanation: Explanation) -> None:
        self.explanation = explanation
        for move in explanation.line:
            self._positions.append(self._positions[-1].play(move))
        headline, difference = reconciled(explanation, self._shown)
        self.headline.setText(headline)
        details = [difference] * bool(difference)
        if explanation.reply:
            details.append(
                self.tr("The best reply that it finds is {0}.").format(explanation.reply)
            )
        if not explanation.proven:
            details.append(self.tr("This is the line that it expects, which is not proven."))
        elif explanation.within and explanation.within > 1:
            details.append(self.tr("The count is of both players' moves, this one included."))
        self.details.setText(" ".join(details))
        self._step(1)
        self._clock.start()

    def _take_over(self, by: int) -> None:
        self._clock.stop()
        self._step(by)

    def _step(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._positions) - 1)
        self.board.show_position(*frame_of(self._positions[self._index]))
        line = enumerate(self.explanation.line if self.explanation else (), 1)
        self.steps.setText("  ".join(f"[{m}]" if n == self._index else m for n, m in line) or " ")
        self.back.setEnabled(self._index > 0)
        self.onward.setEnabled(self._index < len(self._positions) - 1)
        if not self.onward.isEnabled():
            self._clock.stop()
