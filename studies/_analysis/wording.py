"""Figures as they are printed."""

from collections import Counter
from collections.abc import Iterable

from tandem.studies._analysis.inference import Difference, Mean
from tandem.studies._analysis.measures import Rate
from tandem.studies._document.model import MISSING
from tandem.studies._participant import KINDS, Participant
from tandem.studies._words import counted, listed

EXACT = "\N{DAGGER}"


def number(value: float | None, digits: int = 1, signed: bool = False) -> str:
    if value is None:
        return MISSING
    value = round(value, digits) + 0.0  # or a tiny loss would print as -0.0
    return f"{value:{'+' if signed and value else ''}.{digits}f}".replace("-", "\N{MINUS SIGN}")


def with_interval(found: Mean, unit: str = "", digits: int = 1) -> str:
    text = number(found.value, digits) + unit * (found.value is not None)
    if found.value is None or found.high is None:
        return text
    if found.method == "exact":
        return f"{text} ({number(found.low, digits)} to {number(found.high, digits)}){EXACT}"
    return f"{text} ± {number(found.high - found.value, digits)}"


def interval(found: Difference) -> str:
    if found.low is None:
        return MISSING
    ends = (number(end, signed=True) for end in (found.low, found.high))
    return " to ".join(ends) + EXACT * found.exact


def p_value(p: float | None) -> str:
    if p is None:
        return MISSING
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def out_of(found: Rate) -> str:
    return f"{found.hits:,} of {found.chances:,}"


def headcount(people: Iterable[Participant]) -> str:
    """Such as "3 participants and 2 simulated participants". Empty for nobody."""
    kinds = Counter(one.kind for one in people)
    names = {kind: f"{kind} participant".removeprefix("live ") for kind in KINDS if kinds[kind]}
    return listed([counted(kinds[kind], name) for kind, name in names.items()])
