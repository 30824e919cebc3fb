"""Contrasts in a report: in plain words and in figures."""

import math
from collections.abc import Iterator, Sequence

from tandem.studies._analysis.contrasts import ContrastTest
from tandem.studies._analysis.grouping import grouped
from tandem.studies._reporting.document import (
    MISSING,
    Content,
    ForestPlot,
    ForestRow,
    Paragraph,
    Table,
    TableCell,
)
from tandem.studies._reporting.wording import interval, number, p_value, span
from tandem.studies._stats.inference import ALPHA


def corrected_away(p: float | None, adjusted_p: float | None) -> str:
    """For a verdict that its own interval would seem to contradict."""
    lost = p is not None and adjusted_p is not None and p < ALPHA <= adjusted_p
    return " That would do for a single test, but not after Holm's correction for several." * lost


def _sentence(test: ContrastTest) -> str:
    design, difference = test.design, test.difference
    contrast, variable, (first, second) = design.contrast, design.variable, design.sides
    what, digits = variable.name, variable.digits
    if contrast.c:
        what = f"the difference in {what}"
    if test.bounds is None:
        return f"not tested, because {what} is missing for everyone in one of its cells."
    size = f"{number(abs(test.bounds.value), digits)} {variable.unit}"
    signed = f"{number(test.bounds.value, digits, signed=True)} {variable.unit}"
    within = f"95% interval {interval(difference, digits)}"
    if margin := contrast.equivalence:
        within = f"90% interval {span(*test.bounds.interval(2 * ALPHA), digits)}"
        alike = f"{what} for {first} is within {margin:g} {variable.unit} of that for {second}"
        said = alike if test.verdict == "equivalent" else f"it is inconclusive whether {alike}"
        said += f". The difference is {signed} ({within})"
    elif test.verdict == "inconclusive":
        said = f"inconclusive. For {first} against {second}, {what} differs by {signed} ({within})"
    else:
        said = f"{what} is {test.verdict} for {first} than for {second}, by {size} ({within})"
    order = ", but practice or tiredness is mixed into that" * design.confounded
    return f"{said}{order}." + corrected_away(test.p, test.adjusted_p)


def contrast_sentences(tests: Sequence[ContrastTest]) -> Iterator[Paragraph]:
    for test in tests:
        label = f" (exploratory, because {test.unplanned})" * bool(test.unplanned)
        yield Paragraph(f"Contrast “{test.design.contrast.name}”{label}: {_sentence(test)}")


def _row(test: ContrastTest) -> list[str | TableCell]:
    design, difference, digits = test.design, test.difference, test.design.variable.digits
    decided = test.verdict != "inconclusive"
    verdict = (test.verdict if test.bounds else "not tested") + ", or order" * (
        decided and design.confounded
    )
    return [
        design.contrast.name + " (exploratory)" * bool(test.unplanned),
        design.variable.name,
        TableCell(verdict, "fair" if decided else "muted"),
        number(difference.value, digits, signed=True),
        interval(difference, digits),
        p_value(test.adjusted_p),
    ]


def _details(test: ContrastTest) -> list[str]:
    design, difference = test.design, test.difference
    sizes = [str(len(terms[0].values)) for terms in test.comparison.groups]
    return [
        design.contrast.name,
        design.variable.meaning,
        design.kind,
        " + ".join(sizes),
        *(number(mean, design.variable.digits) for mean in difference.means),
        number(difference.standardised, 2, signed=True),
        f"±{design.contrast.equivalence:g}" if design.contrast.equivalence else MISSING,
        p_value(test.p),
    ]


def contrast_figures(tests: Sequence[ContrastTest], title: str) -> Iterator[Content]:
    yield Table(
        title,
        ("Contrast", "Outcome", "Verdict", "Difference", "95% interval", "Holm's p"),
        list(map(_row, tests)),
        labels=3,
        note="A verdict follows Holm's p, so an interval alone may look clearer than its verdict. "
        "Inconclusive does not mean no effect: any value in the interval may be true.",
    )
    for unit, own in grouped(tests, lambda test: test.design.variable.unit).items():
        spans = [
            ForestRow(
                f"{t.design.contrast.name} ({t.design.variable.name})", d.value, d.low, d.high
            )
            for t in own
            if (d := t.difference).value is not None and d.low is not None and d.high is not None
            if math.isfinite(d.high - d.low)
        ]
        if spans:
            label = f"Difference in {unit}, with its 95% interval"
            yield ForestPlot(f"contrasts {unit}", f"{title}, in {unit}", label, spans)
    yield Table(
        "The tests behind the contrasts",
        (
            *("Contrast", "Each participant's", "Design", "Participants"),
            *("First", "Second", "Hedges's g", "Margin", "p"),
        ),
        list(map(_details, tests)),
        labels=3,
        note="First and second are the two sides' means; in an interaction, each is a difference. "
        "Someone who lacks a cell of their own is left out. With a margin, p is that of two "
        "one-sided tests of equivalence, which go with the 90% interval.",
    )
