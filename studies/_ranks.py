"""Comparing several treatments over the same runs, by ranks."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from scipy.stats import binomtest, friedmanchisquare

from tandem.studies._analysis.inference import holm

MUCH_LESS, ALIKE = "\N{MUCH LESS-THAN}", "\N{ALMOST EQUAL TO}"
LEGEND = (
    f"{MUCH_LESS} differs at the 1% level, < at 5%, and {ALIKE} is no significant difference: "
    "Friedman's test over the runs, then exact sign tests of each pair with Holm's correction."
)


@dataclass(frozen=True)
class Ranking:
    means: dict[str, float]
    friedman_p: float | None  # None with one run, or if every run is a tie
    holm_p: dict[tuple[str, str], float]

    def as_json(self) -> dict[str, Any]:
        pairs = {"-".join(pair): p for pair, p in self.holm_p.items()}
        return {"means": self.means, "friedman_p": self.friedman_p, "holm_p": pairs}

    def __str__(self) -> str:
        """From the lowest mean to the highest."""
        names = sorted(self.means, key=self.means.__getitem__)
        words = [names[0]]
        for a, b in itertools.pairwise(names):
            pair = self.holm_p[(a, b) if (a, b) in self.holm_p else (b, a)]
            p = 1.0 if self.friedman_p is None else max(pair, self.friedman_p)
            words += [MUCH_LESS if p < 0.01 else "<" if p < 0.05 else ALIKE, b]
        return " ".join(words)


def rank(results: Mapping[str, Sequence[float]]) -> Ranking:
    """Three treatments or more, each with a result for every run."""
    runs = list(zip(*results.values(), strict=True))
    testable = len(runs) > 1 and any(len(set(run)) > 1 for run in runs)
    pairs = list(itertools.combinations(results, 2))
    adjusted = holm([_sign_test(results[a], results[b]) for a, b in pairs])
    return Ranking(
        {name: fmean(values) for name, values in results.items()},
        float(friedmanchisquare(*results.values()).pvalue) if testable else None,
        {pair: p for pair, p in zip(pairs, adjusted, strict=True) if p is not None},
    )


def _sign_test(a: Sequence[float], b: Sequence[float]) -> float:
    ahead = [x > y for x, y in zip(a, b, strict=True) if x != y]
    return float(binomtest(sum(ahead), len(ahead)).pvalue) if ahead else 1.0
