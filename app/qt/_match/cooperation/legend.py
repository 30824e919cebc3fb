"""What the marks on the board and the adviser's figures mean."""

from PySide6.QtWidgets import QGridLayout, QWidget

from tandem.app.qt._boards import Hint, mark_icon
from tandem.app.qt._common.widgets import column, holder, label
from tandem.games._language import tr

_ICON = 30


def legend(full: bool) -> QWidget:
    marks: dict[str, list[Hint | str]] = {
        tr(
            "The advice, with the score that it expects: 100 is a win, 50 a draw and 0 a loss.",
        ): [Hint("", 0, figure="62", best=True)],
        tr("Other moves: green is about as good, and red is much worse."): [
            Hint("", loss, figure="" if full else figure)
            for loss, figure in ((1, "61"), (30, "32"))
        ],
        tr("A sure win and a sure loss, if both play their best."): [
            Hint("", 0, proven="win"),
            Hint("", 50, proven="loss"),
        ],
        tr(
            "The cells of a reason: for the move, against it, or neither.",
        ): ["good", "bad", "neutral"],
    }
    terms = {}
    if full:
        marks[tr("Too little searched to compare.")] = [Hint("", 0, undecided=True)]
        marks[tr("Disabled, and prioritised.")] = [
            Hint("", disabled=True),
            Hint("", 1, prioritised=True),
        ]
        terms = {
            "T1 T2 T3": tr("The adviser's three intervals of thought."),
            "Q": tr("The score that it expects."),
            "±": tr("About how far Q may still move."),
            tr("Share"): tr("The part of its search that a move has had."),
            tr("Wins…"): tr("How the lines that it tried end."),
        }
    grid = QGridLayout()
    grid.setColumnStretch(3, 1)
    for line, (text, samples) in enumerate(marks.items()):
        for place, sample in enumerate(samples):
            (icon := label()).setPixmap(mark_icon(sample, _ICON))
            grid.addWidget(icon, line, place)
        grid.addWidget(label(text, "hint", wrap=True), line, 3)
    for line, (term, text) in enumerate(terms.items(), len(marks)):
        grid.addWidget(label(term, "heading"), line, 0, 1, 3)
        grid.addWidget(label(text, "hint", wrap=True), line, 3)
    return holder(column(grid, *[None] * full))
