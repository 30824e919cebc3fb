"""From a search's estimate of a move to the score that follows when that search plays on.

A network predicts games between very short searches. A longer search makes more of the same
advantage, and the best of several estimates is too hopeful. This is Platt scaling, with a slope
that grows with the logarithm of the search.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

UNIT = 1000
_SHORT, _LONGEST = 6, 100_000  # simulations: about those of training, and the most that count
_GRAIN = 1 << 30  # far coarser than the last bit of `exp`, in which libraries differ
_EDGE = 1e-5
_DOUBT = 0.01  # at each end, so that an estimate never looks like a proof


class Calibration(NamedTuple):
    """In thousandths."""

    growth: int = 0
    optimism: int = 0

    def score(self, estimate: float, simulations: float) -> float:
        """Both are from 0 to 1. The order of moves stays as it is."""
        slope = 1 + self.growth / UNIT * experience(simulations)
        exponent = self.optimism / UNIT - slope * logit(estimate)
        score = _DOUBT + (1 - 2 * _DOUBT) / (1 + math.exp(min(exponent, 700)))
        return round(_GRAIN * score) / _GRAIN


def interpolated(scores: Sequence[float], estimate: float, _simulations: float) -> float:
    """For playouts. `scores` are the percentages that follow evenly spaced means from 0 to 1."""
    below = min(int(place := estimate * (len(scores) - 1)), len(scores) - 2)
    return (scores[below] + (place - below) * (scores[below + 1] - scores[below])) / 100


def experience(simulations: float) -> float:
    return math.log(1 + min(simulations, _LONGEST) / _SHORT)


def logit(estimate: float) -> float:
    return math.log((estimate + _EDGE) / (1 - estimate + _EDGE))


UNCALIBRATED = Calibration()
