"""What is measured in a match, and how that is averaged. None is missing, and never zero."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from tandem.studies._analysis.data import Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.options import Options
from tandem.studies._match.grades import is_good, is_mistake
from tandem.studies._stats.inference import Mean, mean, normal_mean
from tandem.studies._stats.scales import PERCENT, Scale
from tandem.studies._store.turns import StoredGrade, Turn

Measure = Callable[[Match], float | None]


def counts(turn: Turn, options: Options) -> bool:
    """Whether a move is in the figures on rank, loss, good moves and reliance."""
    return turn.verdict is not None and (turn.verdict.choice_matters or options.all_positions)


def mistakes(turns: Sequence[Turn], options: Options) -> list[bool | None]:
    """The paper's. It also blames the best move where no choice could matter, if Q fell there."""

    def fell(before: StoredGrade, now: StoredGrade) -> bool:
        blamable = options.all_positions or now.choice_matters or now.rank > 1
        return blamable and is_mistake(before.q, now.q, options.mistake_drop)

    verdicts = [turn.verdict for turn in turns]
    pairs = itertools.pairwise(verdicts)
    later = [fell(before, now) if before and now else None for before, now in pairs]
    return [False if verdict else None for verdict in verdicts[:1]] + later


@dataclass(frozen=True)
class Measures:
    """Those that need grades are missing until the whole match has them."""

    options: Options

    def counted(self, match: Match) -> list[StoredGrade]:
        turns = match.turns if match.graded else ()
        return [turn.verdict for turn in turns if turn.verdict and counts(turn, self.options)]

    def score(self, match: Match) -> float | None:
        return match.score

    def length(self, match: Match) -> float:
        return len(match.turns)

    def seconds(self, match: Match) -> float | None:
        return average(turn.seconds for turn in match.turns)

    def median_seconds(self, match: Match) -> float | None:
        times = [turn.seconds for turn in match.turns if turn.seconds is not None]
        return median(times) if times else None

    def total_seconds(self, match: Match) -> float:
        return sum(turn.seconds or 0 for turn in match.turns)

    def median_rank(self, match: Match) -> float | None:
        ranks = [verdict.rank for verdict in self.counted(match)]
        return median(ranks) if ranks else None

    def mean_rank(self, match: Match) -> float | None:
        return average(verdict.rank for verdict in self.counted(match))

    def mean_loss(self, match: Match) -> float | None:
        return average(verdict.best_q - verdict.q for verdict in self.counted(match))

    def good_moves(self, match: Match) -> float | None:
        within = self.options.good_within
        good = [is_good(verdict.best_q - verdict.q, within) for verdict in self.counted(match)]
        return sum(good) if good else None

    def good_percent(self, match: Match) -> float | None:
        good = self.good_moves(match)
        return None if good is None else 100 * good / len(self.counted(match))

    def mistakes(self, match: Match) -> float | None:
        if not (match.turns and match.graded):
            return None
        return mistakes(match.turns, self.options).count(True)


def average(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def summarise(
    matches: Iterable[Match], measure: Measure, scale: Scale = PERCENT, by_match: bool = False
) -> Mean:
    people = [
        [value for value in map(measure, theirs) if value is not None]
        for theirs in grouped(matches, lambda match: match.person).values()
    ]
    return normal_mean([*itertools.chain(*people)], scale) if by_match else mean(people, scale)


@dataclass(frozen=True)
class Rate:
    hits: int
    chances: int
    share: Mean  # of each participant's own percentage


def rate(matches: Iterable[Match], outcome: Callable[[Turn], bool | None]) -> Rate:
    """`outcome` is None for a move that is no chance."""
    hits = chances = 0
    shares = []
    for theirs in grouped(matches, lambda match: match.person).values():
        outcomes = [o for match in theirs for o in map(outcome, match.turns) if o is not None]
        if outcomes:
            hits, chances = hits + sum(outcomes), chances + len(outcomes)
            shares.append([100.0 * one for one in outcomes])
    return Rate(hits, chances, mean(shares, PERCENT))
