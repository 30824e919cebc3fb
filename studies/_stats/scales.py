"""The ranges of what is measured."""

import math
from typing import NamedTuple


class Scale(NamedTuple):
    """The least and the most that an observation can be, and the step by which two differ."""

    low: float
    high: float
    step: float = 0.0


PERCENT = Scale(0, 100, 100)  # of what either happens or does not
POINTS = Scale(0, 100, 1)  # of Q
SECONDS = Scale(0, math.inf)
