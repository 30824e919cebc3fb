"""An arm is an assisted condition in one game, with the scores of all that it is compared with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._analysis.data import Data, Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.names import Names
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.engines import PoolingKey, pooling_key
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.draws import Array
from tandem.studies._stats.inference import Term
from tandem.studies._store.lineups import Lineup

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class ScoreGrid:
    scores: Array  # by person and by place in their run of matches; NaN where not played so
    units: Sequence[str] = ()  # the ids of the people, if they are real
    ids: Mapping[tuple[int, int], str] = field(default_factory=dict)  # of the matches

    @cached_property
    def _counts(self) -> Array:
        return np.asarray(np.sum(~np.isnan(self.scores), axis=1), float)

    @property
    def played(self) -> Mask:
        return self._counts > 0

    def weights(self, who: Mask) -> Array:
        """How much each place counts in the mean of these people's means."""
        shares = ~np.isnan(self.scores[who]) / self._counts[who, None]
        return np.asarray(shares.sum(axis=0) / max(who.sum(), 1), float)

    def term(self, side: int, weight: float, who: Mask, place: int | None = None) -> Term:
        """Of all their matches, or of the one at this place."""
        places = range(self.scores.shape[1]) if place is None else [place]
        counts = self._counts[who] if place is None else np.ones(who.sum())
        sources = [
            (self.units[row], [self.ids[row, at] for at in places if (row, at) in self.ids])
            for row in (np.flatnonzero(who).tolist() if self.units else ())
        ]
        means = np.nansum(self.scores[who][:, places], axis=1) / counts
        return Term(side, float(weight), means, counts, sources)


@dataclass(frozen=True)
class Arm:
    game: str
    condition: str
    together: ScoreGrid
    alone: Mapping[str, ScoreGrid]  # by unassisted condition, with the same rows
    machine: Mapping[int, ScoreGrid]  # by intervals, with a row for each match
    consulted: Mapping[int, float]  # the share of advised moves that had so many intervals


@dataclass(frozen=True)
class PlannedArm:
    condition: Condition
    setting: PoolingKey
    lineup: Lineup | None
    alone: Sequence[str]


def _required(protocol: FrozenProtocol) -> list[Condition]:
    """The conditions of the matches that some group must play."""
    names = {name for group in protocol.groups for block in group.matches for name in block}
    return [one for one in protocol.conditions if one.name in names and not one.trials]


def planned_arms(
    protocols: Sequence[FrozenProtocol], names: Names
) -> dict[tuple[str, str], PlannedArm]:
    """By game and condition."""
    arms: dict[tuple[str, str], PlannedArm] = {}
    for protocol in protocols:
        required = _required(protocol)
        alone = [names.manner(protocol, one) for one in required if not one.assisted]
        for game in protocol.design.games:
            for one in (condition for condition in required if condition.assisted):
                for lineup in names.lineups(protocol, game, one.name):
                    key = (
                        names.game(protocol, game, lineup),
                        names.condition(protocol, one.name, game, lineup),
                    )
                    rivals = dict.fromkeys([*(arms[key].alone if key in arms else ()), *alone])
                    arms[key] = PlannedArm(one, pooling_key(protocol, game, one), lineup, [*rivals])
    return arms


def arms_of(data: Data) -> Iterator[Arm]:
    selection = data.selection
    games = grouped((match for match in data.matches if match.tested), lambda match: match.game)
    for (game, condition), plan in planned_arms(selection.protocols, selection.names).items():
        machine = selection.machine(plan.setting, plan.lineup)
        yield arm_of(game, condition, plan.alone, games.get(game, []), machine)


def arm_of(
    game: str,
    condition: str,
    alone: Sequence[str],
    matches: Sequence[Match],
    machine: Mapping[int, Mapping[str, float]],
) -> Arm:
    people = grouped(matches, lambda match: match.person)
    rows, longest = {one: n for n, one in enumerate(people)}, max([0, *map(_place, matches)]) + 1
    kinds = [{match.kind for match in theirs} for theirs in people.values()]

    def grid(kind: str) -> ScoreGrid:
        fit = comparable(kinds, condition, kind)
        taken = [match for match in matches if match.kind == kind and fit[rows[match.person]]]
        scores = np.full((len(people), longest), np.nan)
        for match in taken:
            scores[rows[match.person], _place(match)] = match.score
        return ScoreGrid(scores, [*people], {(rows[m.person], _place(m)): m.id for m in taken})

    machines = {
        intervals: ScoreGrid(
            np.array([*own.values()], float)[:, None],
            [*own],
            {(row, 0): match_id for row, match_id in enumerate(own)},
        )
        for intervals, own in machine.items()
    }
    helped = ([m for m in theirs if m.kind == condition] for theirs in people.values())
    shares = consulted_shares(map(intervals_seen, helped))
    return Arm(game, condition, grid(condition), {k: grid(k) for k in alone}, machines, shares)


def comparable(kinds: Sequence[set[str]], helped: str, rival: str) -> list[bool]:
    """`kinds` are each person's conditions. With one that the helped lack, they are no control."""
    usual = {rival}.union(*(theirs for theirs in kinds if helped in theirs))
    return [theirs <= usual for theirs in kinds]


def _place(match: Match) -> int:
    return (match.place or 1) - 1


def intervals_seen(matches: Iterable[Match]) -> Counter[int]:
    """Of the moves that were made with advice, how many came after each number of intervals."""
    return Counter(
        min(len(turn.help.simulations), INTERVALS) if match.by_intervals else INTERVALS
        for match in matches
        for turn in match.turns
        if turn.help and turn.help.simulations
    )


def consulted_shares(people: Iterable[Mapping[int, int]]) -> dict[int, float]:
    """The mean of each person's own shares."""
    own = [theirs for theirs in people if theirs]
    return {
        intervals: sum(one.get(intervals, 0) / sum(one.values()) for one in own) / len(own)
        for intervals in sorted(set[int]().union(*own))
    }
