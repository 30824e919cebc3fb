"""The plot of a score that settles as a job's games come in."""

from collections.abc import Sequence
from statistics import fmean

from tandem.studies._reporting.document import Lines, Point, Series
from tandem.studies._stats.estimates import estimate

_POINTS = 60


def score_curve(whose: str, scores: Sequence[float], group: int = 1) -> Lines:
    """Scores are from 0 to 1. Each `group` of games, such as a pair, counts as one observation."""
    means = [fmean(scores[at : at + group]) for at in range(0, len(scores) - group + 1, group)]
    counts = sorted({len(means), *range(1, len(means), len(means) // _POINTS + 1)} - {0})
    curve = [
        Point(group * count, 100 * so_far.score, 100 * so_far.low, 100 * so_far.high)
        for count in counts
        for so_far in [estimate(means[:count])]
    ]
    series = [Series("with its 95% interval", curve)]
    return Lines("score", f"Score of {whose} so far", "Games", "Score, %", series, 50)
