"""Every display of advice but the table: in words beside the board, and as marks on it."""

import functools

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QVBoxLayout

from tandem.app.qt._boards import Hint
from tandem.app.qt._common.widgets import button, label, row, scrolling
from tandem.games._core import Game
from tandem.games._gdl import naturally
from tandem.games._language import tr
from tandem.games._reasons import spoken, written
from tandem.studies._match import Shown, ShownMove, Support
from tandem.studies._play import Snapshot

STAR = "\N{BLACK STAR}"
# Each category's sign, and a loss that gives its colour.
SIGNS = {"good": ("+", 0), "fair": ("~", 15), "poor": ("\N{MINUS SIGN}", 99)}


def marks_for(shown: Shown | None) -> list[Hint]:
    """No colour or size says more than the display does."""

    def mark(one: ShownMove) -> Hint:
        if one.category:
            return Hint(one.move, SIGNS[one.category][1], figure=SIGNS[one.category][0])
        if (
            shown
            and shown.display in ("numbers", "contrast")
            and (one.q is not None or not one.advised)
        ):
            figure = "?" if one.q is None else str(one.q)
            return Hint(one.move, 0, undecided=True, figure=figure, best=one.advised)
        return Hint(one.move, 0, figure=STAR, best=one.advised)

    if shown and shown.display == "reasons":
        return [mark(one) for one in shown.moves if one.advised]
    return [mark(one) for one in sorted(shown.moves, key=lambda m: not m.advised)] if shown else []


class DisplayPanel(QFrame):
    advice_requested = Signal()

    def __init__(self, support: Support, game: Game) -> None:
        super().__init__()
        self._game = game
        self.setProperty("role", "panel")
        self.headline, self.details = (
            label(role="title", wrap=True),
            label(role="subtitle", wrap=True),
        )
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.headline.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.request = button(
            tr("Ask the adviser"),
            self.advice_requested.emit,
            role="primary",
            keys="Ctrl+Shift+A",
        )
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(10)
        layout.addWidget(self.headline)
        if support.advice == "on-request":  # without a parent, its shortcut does nothing
            layout.addLayout(row(self.request, None))
        layout.addWidget(scrolling(self.details, tr("About the advice")), 1)

    def show_snapshot(self, snapshot: Snapshot, accepting: bool) -> None:
        shown, offered = snapshot.shown, snapshot.withheld and accepting
        if self.request.hasFocus() and not offered:
            self.headline.setFocus()
        self.request.setEnabled(offered)
        self.headline.setText(self._headline(shown) if shown else "")
        self.details.setText("\n".join(self._details(shown)) if shown else "")

    def _headline(self, shown: Shown) -> str:
        if shown.display == "alert":
            return tr("Take care: this move matters")
        if advised := next((one.move for one in shown.moves if one.advised), None):
            return tr("Advice: {0}").format(spoken(self._game, advised))
        return tr("Advice")

    def _details(self, shown: Shown) -> list[str]:
        moves = sorted(shown.moves, key=lambda one: naturally(one.move))
        name = functools.partial(written, self._game)
        if shown.display == "set":
            return [tr("Play one of these: {0}").format(", ".join(name(one.move) for one in moves))]
        if shown.display == "categories":
            names = {"good": tr("Good"), "fair": tr("Fair"), "poor": tr("Poor")}
            groups = {
                key: [name(one.move) for one in moves if one.category == key] for key in names
            }
            return [
                f"{SIGNS[k][0]}  {names[k]}: {', '.join(groups[k])}" for k in names if groups[k]
            ]
        if shown.display == "numbers":
            scores = ("?" if one.q is None else tr("{0:.0f}%").format(one.q) for one in moves)
            return [f"{name(one.move)}:  {q}" for one, q in zip(moves, scores, strict=True)]
        return [self._expectation(one) for one in sorted(moves, key=lambda one: not one.advised)]

    def _expectation(self, one: ShownMove) -> str:
        sentences, name = [], spoken(self._game, one.move)
        if one.reasons:
            text = tr("About {0}: {1}") if one.advised else tr("About your {0}: {1}")
            sentences.append(text.format(name, " ".join(reason.text for reason in one.reasons)))
        if one.q is not None:
            text = tr("Playing {0} scores {1}%.") if one.advised else tr("Your {0} scores {1}%.")
            sentences.append(text.format(name, one.q))
        if one.line:
            text = tr("After {0} the adviser expects: {1}.")
            sentences.append(text.format(name, ", ".join(written(self._game, m) for m in one.line)))
        return " ".join(sentences)
