"""Figures as they are printed."""

from tandem.studies._reporting.document import MISSING
from tandem.studies._stats.inference import Difference, Mean

EXACT = "\N{DAGGER}"


def number(value: float | None, digits: int = 1, signed: bool = False) -> str:
    if value is None:
        return MISSING
    value = round(value, digits) + 0.0  # or a tiny loss would print as -0.0
    return f"{value:{'+' if signed and value else ''}.{digits}f}".replace("-", "\N{MINUS SIGN}")


def with_interval(mean: Mean, unit: str = "", digits: int = 1) -> str:
    text = number(mean.value, digits) + unit * (mean.value is not None)
    if mean.value is None or mean.high is None:
        return text
    if mean.method == "exact":
        return f"{text} ({number(mean.low, digits)} to {number(mean.high, digits)}){EXACT}"
    return f"{text} ± {number(mean.high - mean.value, digits)}"


def interval(difference: Difference) -> str:
    if difference.low is None:
        return MISSING
    ends = (number(end, signed=True) for end in (difference.low, difference.high))
    return " to ".join(ends) + EXACT * difference.exact


def p_value(p: float | None) -> str:
    if p is None:
        return MISSING
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
