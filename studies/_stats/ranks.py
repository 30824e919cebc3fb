"""Comparing several treatments over the same runs, by ranks."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from scipy.stats import binomtest, friedmanchisquare

from tandem.studies._stats.inference import holm

MUCH_LESS, ALIKE = "\N{MUCH LESS-THAN}", "\N{ALMOST EQUAL TO}"
LEGEND = (
    f"{MUCH_LESS} differs at the 1% level, < at 5%, and {ALIKE} is no significant difference: "
    "Friedman's test over the runs, then exact sign tests of each pair with Holm's correction."
)


@dataclass(frozen=True)
class Ranking:
    means: dict[str, float]
    order: list[str]  # by who is ahead in more runs, which is what the tests are about
    friedman_p: float | None  # None with one run, or if every run is a tie
    holm_p: dict[tuple[str, str], float]

    def as_json(self) -> dict[str, Any]:
        pairs = {"-".join(pair): p for pair, p in self.holm_p.items()}
        return {"means": self.means, "friedman_p": self.friedman_p, "holm_p": pairs}

    def __str__(self) -> str:
        """From the lowest to the highest, and then any difference that this does not imply."""
        order = self.order
        chain = [f"{self._sign(a, b)} {b}" for a, b in itertools.pairwise(order)]
        others = [
            f"{order[low]} {sign} {order[high]}"
            for low, high in itertools.combinations(range(len(order)), 2)
            if (sign := self._sign(order[low], order[high])) != ALIKE
            and all(link.startswith(ALIKE) for link in chain[low:high])
        ]
        return "; ".join([" ".join([order[0], *chain]), *others])

    def _sign(self, a: str, b: str) -> str:
        pair = self.holm_p[(a, b) if (a, b) in self.holm_p else (b, a)]
        p = 1.0 if self.friedman_p is None else max(pair, self.friedman_p)
        return MUCH_LESS if p < 0.01 else "<" if p < 0.05 else ALIKE


def rank(results: Mapping[str, Sequence[float]]) -> Ranking:
    """Three treatments or more, each with a result for every run."""
    runs = list(zip(*results.values(), strict=True))
    testable = len(runs) > 1 and any(len(set(run)) > 1 for run in runs)
    pairs = list(itertools.combinations(results, 2))
    adjusted = holm([sign_test(results[a], results[b]) for a, b in pairs])

    def standing(name: str) -> tuple[int, float]:
        leads = [_leads(results[name], other) for other in results.values()]
        return sum(2 * sum(ahead) > len(ahead) for ahead in leads), fmean(results[name])

    return Ranking(
        {name: fmean(values) for name, values in results.items()},
        sorted(results, key=standing),
        float(friedmanchisquare(*results.values()).pvalue) if testable else None,
        {pair: p for pair, p in zip(pairs, adjusted, strict=True) if p is not None},
    )


def _leads(a: Sequence[float], b: Sequence[float]) -> list[bool]:
    return [x > y for x, y in zip(a, b, strict=True) if x != y]


def sign_test(a: Sequence[float], b: Sequence[float]) -> float:
    ahead = _leads(a, b)
    return float(binomtest(sum(ahead), len(ahead)).pvalue) if ahead else 1.0
