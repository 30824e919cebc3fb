"""Which data an analysis takes, and how it counts."""

import numbers
from dataclasses import dataclass, replace
from pathlib import Path

from tandem.engine._common.errors import SettingsError
from tandem.studies._match.grades import GOOD_WITHIN, MISTAKE_DROP
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.analysis import WORTHWHILE, AnalysisPlan

INCLUDABLE = ("simulated", "pilot", "training")
PLAYERS = ("H", "H+M", "M")
BASELINE_MATCHES = 200  # of M, in each game and at each interval
THRESHOLDS = ("worthwhile", "good_within", "mistake_drop", "advice_margin", "all_positions")


@dataclass(frozen=True)
class Options:
    include: frozenset[str] = frozenset()
    exclude: tuple[str, ...] = ()  # participants' codes
    finished_only: bool = False
    grades: int | str = "strongest"  # or first, or a regrading's name
    good_within: float = GOOD_WITHIN
    mistake_drop: float = MISTAKE_DROP
    advice_margin: float = 0.0  # by which one move's Q must beat another's to be better
    worthwhile: float = WORTHWHILE
    all_positions: bool = False  # also those where the choice cannot matter, as the paper counts
    by_match: bool = False  # describe play over matches with 1.96 standard errors, likewise
    ignore_rules: bool = False  # take in those whom the protocol's rules exclude
    explore: Path | None = None  # a protocol whose contrasts are added, as exploratory ones

    # The protocol's thresholds stand in for those that are at their defaults, unless named here.
    chosen: frozenset[str] = frozenset()
    anonymous: bool = False  # people go by their random ids
    cohort: tuple[str, str] | None = None  # take only codes that begin so; and their description

    def __post_init__(self) -> None:
        if unknown := self.include.difference((*INCLUDABLE, "live")):
            raise SettingsError(
                f"cannot include {min(unknown)[:40]!r}: the choices are {', '.join(INCLUDABLE)}"
            )
        if self.grades not in ("first", "strongest") and not Regrading.named(self.grades):
            raise SettingsError(
                "grades must be first, strongest or a regrading's name, such as 1000000 or "
                f"learned-250000, not {self.grades!r:.40}"
            )
        for name in ("good_within", "mistake_drop", "advice_margin", "worthwhile"):
            points = getattr(self, name)
            if not (isinstance(points, numbers.Real) and 0 <= float(points) <= 100):
                option = name.replace("_", "-")
                raise SettingsError(f"{option} must be from 0 to 100 points, not {points!r:.40}")

    def takes(self, kind: str) -> bool:
        return kind == "live" or kind in self.include

    def under(self, plan: AnalysisPlan) -> "Options":
        unsaid = (k for k in THRESHOLDS if getattr(self, k) == getattr(Options, k))
        return replace(self, **{k: getattr(plan, k) for k in unsaid if k not in self.chosen})
