"""Scores with their uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, pvariance

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A mean score and its 95% interval, from 0 to 1."""

    score: float
    low: float
    high: float


def estimate(scores: Sequence[float]) -> Estimate:
    """From independent scores between 0 and 1, such as those of pairs of games.

    This is Wilson's interval for a proportion, with an effective sample size. Draws and pairing
    make scores vary less than wins and losses do, so each is worth more than one toss of a coin.
    That worth is judged with a win and a loss added, lest a run of equal scores claim certainty.
    """
    padded = [*scores, 0.0, 1.0]
    n = len(scores) * fmean(padded) * (1 - fmean(padded)) / pvariance(padded)
    mean, pull = fmean(scores), _Z**2 / n
    centre = (mean + pull / 2) / (1 + pull)
    half = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Estimate(mean, max(min(centre - half, mean), 0.0), min(max(centre + half, mean), 1.0))


def elo(score: float) -> float | None:
    """The rating difference that predicts this score. A clean sweep has no finite one."""
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None
