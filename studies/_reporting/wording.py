"""Figures as they are printed."""

import math

from tandem.studies._reporting.document import MISSING
from tandem.studies._stats.inference import Difference, Mean


def number(value: float | None, digits: int = 1, signed: bool = False) -> str:
    if value is None:
        return MISSING
    value = round(value, digits) + 0.0  # or a tiny loss would print as -0.0
    text = f"{value:{'+' if signed and value else ''}.{digits}f}"
    return text.replace("-", "\N{MINUS SIGN}").replace("inf", "\N{INFINITY}")


def with_interval(mean: Mean, unit: str = "", digits: int = 1) -> str:
    text = number(mean.value, digits) + unit * (mean.value is not None)
    if mean.value is None or mean.high is None:
        return text
    if mean.method == "normal":
        return f"{text} ± {number(mean.high - mean.value, digits)}"
    return f"{text} ({number(mean.low, digits)} to {number(mean.high, digits)})"


def interval(difference: Difference, digits: int = 1) -> str:
    return MISSING if difference.low is None else span(difference.low, difference.high, digits)


def span(low: float | None, high: float | None, digits: int = 1) -> str:
    return f"{number(low, digits, signed=True)} to {number(high, digits, signed=True)}"


def finite(figures: dict[str, object]) -> dict[str, object]:
    """For JSON, which has no infinity: an interval of seconds may have no end."""
    return {k: None if isinstance(v, float) and math.isinf(v) else v for k, v in figures.items()}


def p_value(p: float | None) -> str:
    if p is None:
        return MISSING
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
