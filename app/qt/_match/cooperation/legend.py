"""What the marks on the board and the adviser's figures mean."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QGridLayout, QWidget

from tandem.app.qt._boards import Hint, mark_icon
from tandem.app.qt._common.widgets import column, holder, label

_ICON = 30


def legend(full: bool) -> QWidget:
    translate = QCoreApplication.translate
    marks: dict[str, list[Hint | str]] = {
        translate(
            "Legend",
            "The advice, with the score that it expects: 100 is a win, 50 a draw and 0 a loss.",
        ): [Hint("", 0, figure="62", best=True)],
        translate("Legend", "Other moves: green is about as good, and red is much worse."): [
            Hint("", loss, figure="" if full else figure)
            for loss, figure in ((1, "61"), (30, "32"))
        ],
        translate("Legend", "A sure win and a sure loss, if both play their best."): [
            Hint("", 0, proven="win"),
            Hint("", 50, proven="loss"),
        ],
        translate(
            "Legend",
            "The cells of a reason: for the move, against it, or neither.",
        ): ["good", "bad", "neutral"],
    }
    terms = {}
    if full:
        marks[translate("Legend", "Too little searched to compare.")] = [
            Hint("", 0, undecided=True)
        ]
        marks[translate("Legend", "Disabled, and prioritised.")] = [
            Hint("", disabled=True),
            Hint("", 1, prioritised=True),
        ]
        terms = {
            "T1 T2 T3": translate("Legend", "The adviser's three intervals of thought."),
            "Q": translate("Legend", "The score that it expects."),
            "±": translate("Legend", "About how far Q may still move."),
            translate("Legend", "Share"): translate(
                "Legend", "The part of its search that a move has had."
            ),
            translate("Legend", "Wins…"): translate("Legend", "How the lines that it tried end."),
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
