"""A report's tests as tables: which rows of the data go into each, and what came out."""

import itertools
from collections.abc import Iterator
from typing import Any

from tandem.studies._analysis.answer import rival_name
from tandem.studies._analysis.materials import PathRemover
from tandem.studies._analysis.report import Report
from tandem.studies._analysis.selection import stand_in
from tandem.studies._protocol.variables import Variable
from tandem.studies._reporting.csv_tables import csv_text
from tandem.studies._stats.inference import Comparison, Difference

_Row = dict[str, Any]

_TESTS = (
    "test", "name", "family", "exploratory", "source", "outcome", "lowest", "highest", "step",
    "permuted", "limit", "margin", "value", "low", "high", "p", "adjusted_p",
)  # fmt: skip
_TERMS = "test", "group", "term", "weight", "unit", "row"
_ITEMS = "test", "questionnaire", "question", "reversed"


def _tests(report: Report) -> Iterator[tuple[_Row, Comparison, Difference, Variable | None]]:
    for test in report.contrasts:
        contrast, variable = test.design.contrast, test.design.variable
        row = {
            "name": contrast.name,
            "family": "planned contrasts" if test.in_plan else "other contrasts",
            "exploratory": bool(test.unplanned),
            "source": variable.kind,
            "outcome": variable.name,
            "margin": contrast.equivalence,
            "adjusted_p": test.adjusted_p,
        }
        yield row, test.comparison, test.difference, variable
    for finding in report.findings:
        one = finding.hypothesis
        row = {
            "name": f"{one.arm.game}, {one.arm.condition}: H+M > {rival_name(one)}",
            "family": "hypotheses",
            "exploratory": bool(report.unplanned),
            "source": "play",
            "outcome": "score",
            "margin": None,
            "adjusted_p": finding.adjusted_p,
        }
        yield row, one.comparison, finding.difference, None


def _terms(comparison: Comparison) -> Iterator[_Row]:
    numbers = itertools.count(1)
    for group, terms in enumerate(comparison.groups, 1):
        for term in terms:
            about = {"group": group, "term": next(numbers), "weight": term.weight}
            for unit, rows in term.sources:
                name = unit if rows == [unit] else stand_in(unit)  # M's units are its matches
                yield from (about | {"unit": name, "row": row} for row in rows)


def tables_of_tests(report: Report, remover: PathRemover) -> Iterator[tuple[str, str]]:
    tests, terms, items = list[_Row](), list[_Row](), list[_Row]()
    made = (one for one in _tests(report) if one[2].p is not None)
    for number, (row, comparison, difference, variable) in enumerate(made, 1):
        key: _Row = {"test": number}
        tests.append(
            key
            | row
            | dict(zip(("lowest", "highest", "step"), comparison.scale, strict=True))
            | {"permuted": comparison.permuted, "limit": comparison.limit}
            | {name: getattr(difference, name) for name in ("value", "low", "high", "p")}
        )
        terms += (key | term for term in _terms(comparison))
        for form, own in variable.items.items() if variable else ():
            items += (key | {"questionnaire": form, "question": q, "reversed": own[q]} for q in own)
    yield "tests/tests.csv", csv_text(_TESTS, remover.cleaned(tests))
    yield "tests/terms.csv", csv_text(_TERMS, terms)
    yield "tests/items.csv", csv_text(_ITEMS, items)
