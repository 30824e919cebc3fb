"""Does a person with the machine (H+M) beat the person alone (H), and the machine alone (M)?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tandem.studies._analysis.data import Data, Match, grouped
from tandem.studies._analysis.names import Names
from tandem.studies._protocol.engines import PoolingKey, pooling_key
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.inference import (
    ALPHA,
    FEWEST_TO_TEST,
    PERCENT,
    Array,
    Difference,
    holm,
    independent,
    paired,
)
from tandem.studies._store.lineups import Lineup

Rival = Literal["H", "M"]
Verdict = Literal["better", "worse", "no worthwhile gain", "not enough data", "M not played"]

TestDesign = Literal["paired", "between", "controlled"]

# The share of the matches that may come at other places in one mode than in the other.
_ORDER_TOLERANCE = 0.25


@dataclass(frozen=True)
class Arm:
    """An assisted condition in one game."""

    game: str
    condition: str
    # Scores by person and by place in their run of matches; NaN where it was not played so.
    together: Array
    alone: Array
    machine: Array  # M's score in each match


@dataclass(frozen=True)
class Comparison:
    difference: Difference
    design: TestDesign = "between"
    confounded: bool = False  # with practice, since the two modes came at different places


@dataclass(frozen=True)
class HypothesisTest:
    game: str
    condition: str
    rival: Rival
    test: Comparison
    adjusted_p: float | None
    verdict: Verdict

    @property
    def difference(self) -> Difference:
        return self.test.difference

    @property
    def hypothesis(self) -> str:
        return f"H+M > {self.rival}"


def _played(scores: Array) -> Array:
    return np.asarray(np.sum(~np.isnan(scores), axis=1), float)


def _means(scores: Array) -> Array:
    return np.asarray(np.nansum(scores, axis=1) / _played(scores), float)


def _weights(scores: Array) -> Array:
    """How much each place counts in the mean of these people's means."""
    shares = ~np.isnan(scores) / _played(scores)[:, None]
    return np.asarray(shares.sum(axis=0) / max(len(scores), 1), float)


def against_alone(arm: Arm) -> Comparison:
    """Paired, unless that would leave fewer people than a comparison of those with one mode.

    If the two modes came at different places, practice alone would make a difference. Those who
    played all these places alone show how much, and it is taken off.
    """
    helped, unhelped = _played(arm.together) > 0, _played(arm.alone) > 0
    both, only_helped, only_unhelped = helped & unhelped, helped & ~unhelped, unhelped & ~helped
    pairs = bool(both.sum() >= max(min(only_helped.sum(), only_unhelped.sum()), 1))
    together = arm.together[both if pairs else only_helped]
    alone = arm.alone[both if pairs else only_unhelped]
    contrast = _weights(together) - _weights(alone)
    skewed = bool(len(together) and len(alone) and np.abs(contrast).sum() / 2 > _ORDER_TOLERANCE)
    if not pairs:
        return Comparison(independent(_means(together), _means(alone), PERCENT), "between", skewed)
    difference = paired(_means(together), _means(alone), PERCENT)
    places = np.flatnonzero(contrast)
    practice = arm.alone[only_unhelped][:, places] @ contrast[places]
    practice = practice[~np.isnan(practice)]
    if skewed and len(practice) >= FEWEST_TO_TEST:
        gains = independent(_means(together) - _means(alone), practice, PERCENT.differences)
        return Comparison(replace(gains, means=difference.means), "controlled")
    return Comparison(difference, "paired", skewed)


def against_machine(arm: Arm) -> Comparison:
    """If people were as good as M, luck alone would spread both sides' scores by a known amount.

    A side that happens to win nearly always looks steadier than that, and Welch's test would
    believe it. So neither variance is taken to be less than that luck, at the pooled score.
    """
    together, machine = arm.together[_played(arm.together) > 0], arm.machine
    luck = matches = 0.0
    if len(together) and len(machine) > 1 and np.ptp(machine):
        own, pooled = machine.mean(), np.concatenate([machine, _means(together)]).mean()
        luck = float(machine.var(ddof=1) * max(pooled * (100 - pooled) / (own * (100 - own)), 1))
        matches = float(np.mean(1 / _played(together)))
    return Comparison(independent(_means(together), machine, PERCENT, (luck * matches, luck)))


def judge(arms: Sequence[Arm], worthwhile: float) -> list[HypothesisTest]:
    """Both hypotheses in every arm, as one family for Holm's correction."""
    tests: list[tuple[Arm, Rival, Comparison]] = []
    for arm in arms:
        tests += [(arm, "H", against_alone(arm)), (arm, "M", against_machine(arm))]
    findings, adjusted = [], holm([test.difference.p for _, _, test in tests])
    for (arm, rival, test), p in zip(tests, adjusted, strict=True):
        difference = test.difference
        verdict: Verdict = "not enough data"
        if rival == "M" and not len(arm.machine):
            verdict = "M not played"
        elif p is not None and p < ALPHA:
            verdict = "better" if (difference.value or 0) > 0 else "worse"
        elif difference.high is not None and difference.high < worthwhile:
            verdict = "no worthwhile gain"
        findings.append(HypothesisTest(arm.game, arm.condition, rival, test, p, verdict))
    return findings


def planned_arms(
    protocols: Sequence[FrozenProtocol], names: Names
) -> dict[tuple[str, str], tuple[PoolingKey, Lineup | None]]:
    """Each game with each assisted condition that some group must play."""
    return {
        (
            names.game(protocol, game, lineup),
            names.condition(protocol, condition.name, game, lineup),
        ): (
            pooling_key(protocol, game, condition),
            lineup,
        )
        for protocol in protocols
        for game in protocol.design.games
        for condition in protocol.conditions
        if condition.assisted
        and not condition.trials
        and any(condition.name in block for group in protocol.groups for block in group.matches)
        for lineup in names.lineups(protocol, game, condition.name)
    }


def arms_of(data: Data) -> Iterator[Arm]:
    selection = data.selection
    games = grouped((match for match in data.matches if match.tested), lambda match: match.game)
    for (game, condition), played in planned_arms(selection.protocols, selection.names).items():
        yield arm_of(game, condition, games.get(game, []), selection.machine(*played))


def arm_of(game: str, condition: str, matches: Sequence[Match], machine: Sequence[float]) -> Arm:
    people = grouped(matches, lambda match: match.person)
    shape = len(people), max((match.place or 0 for match in matches), default=0)
    together, alone = np.full(shape, np.nan), np.full(shape, np.nan)
    for row, theirs in enumerate(people.values()):
        for match in theirs:
            if match.place and (match.condition == condition or not match.assisted):
                (together if match.assisted else alone)[row, match.place - 1] = match.score
    return Arm(game, condition, together, alone, np.array(machine, float))
