"""Whether a question can be answered at all: what M scores, and what an ideal person could add."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.steering import Steering
from tandem.games._core.state import Game, replay
from tandem.studies._analysis.cautions import LEAST_ROOM
from tandem.studies._analysis.grouping import grouped
from tandem.studies._jobs.runner import Runner
from tandem.studies._match.own_adviser import load_adviser
from tandem.studies._protocol.answering import accuracy_of, key_of
from tandem.studies._protocol.conditions import Condition
from tandem.studies._protocol.engines import (
    PoolingKey,
    engine_for,
    intervals_on_offer,
    pooling_key,
)
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.trials import parts_of
from tandem.studies._reporting.document import (
    MISSING,
    Content,
    Document,
    ForestPlot,
    ForestRow,
    Paragraph,
    Section,
    Table,
    without_empties,
)
from tandem.studies._reporting.wording import interval, number, with_interval
from tandem.studies._simulation.baseline import MachineScores
from tandem.studies._simulation.ideal import IdealParameters, Means, ideal_scores
from tandem.studies._stats.inference import Comparison, Difference, Mean, mean, term
from tandem.studies._stats.scales import PERCENT

_IDEALS: Mapping[Means, str] = {
    "disable": "Ideal steering, by disabling",
    "prioritise": "Ideal steering, by prioritising",
    "overrule": "Ideal overruling",
}


@dataclass(frozen=True)
class MatchRoom:
    game: str
    conditions: Sequence[str]
    machine: Mapping[int, Sequence[int]]  # scores, by intervals
    ideal: Mapping[Means, Sequence[int]]

    @property
    def name(self) -> str:
        return f"{self.game} ({', '.join(self.conditions)})"

    def players(self) -> Iterator[tuple[str, Mean, Difference | None]]:
        """Each with its score, and its gain over full M."""
        early = {f"M after interval {n}": own for n, own in sorted(self.machine.items())[:-1]}
        full = self.machine[INTERVALS]
        named = early | {"Full M": full} | {_IDEALS[k]: own for k, own in self.ideal.items()}
        for name, scores in named.items():
            yield name, _mean(scores), None if name == "Full M" else _gain(scores, full)

    def verdict(self, worthwhile: float) -> str:
        score, full = fmean(self.machine[INTERVALS]), self.machine[INTERVALS]
        best = _gain(self.ideal["overrule"], full)
        room = "It is unsure whether there is room"
        if (best.low or 0) >= worthwhile:
            room = "There is room"
        elif min(best.high or 0, 100 - score) < worthwhile:
            room = "There is no room"
        said = (
            f"{self.name}: {room} for a gain of {worthwhile:g} points over M. It scores "
            f"{score:.0f} alone, and an ideal person who overrules it adds {best.value:.0f} points "
            f"(95% interval {interval(best, 0)})."
        )
        steering = [fmean(own) - score for means, own in self.ideal.items() if means != "overrule"]
        said += f" Ideal steering adds {max(steering):.0f}." if steering else ""
        if score >= 100 - LEAST_ROOM:
            said += " This is a ceiling: strengthen the opponent, or weaken the adviser."
        elif score <= LEAST_ROOM:
            said += " This is a floor: weaken the opponent, or strengthen the adviser."
        return said


def _mean(scores: Sequence[int]) -> Mean:
    return mean([[score] for score in scores], PERCENT)


def _gain(first: Sequence[int], second: Sequence[int]) -> Difference:
    groups = [[term(side, [[s] for s in own])] for side, own in enumerate((first, second))]
    comparison = Comparison(groups, PERCENT)
    return comparison.difference(comparison.bounds())


@dataclass(frozen=True)
class TrialRoom:
    game: str
    condition: str
    chance: float  # percent right, like the next
    adviser: Mapping[int, float]  # by intervals

    def verdict(self) -> str:
        right = self.adviser[INTERVALS]
        said = (
            f"{self.game} ({self.condition}): The advice is right in {right:.0f}% of the trials, "
            f"and a guess in {self.chance:.0f}%. Ideal overruling adds {100 - right:.0f} points."
        )
        few = " So little wrong advice can hardly show over-reliance."
        return said + few * (right >= 100 - LEAST_ROOM)


@dataclass(frozen=True)
class Headroom:
    protocol: FrozenProtocol
    matches: Sequence[MatchRoom]
    trials: Sequence[TrialRoom]

    @property
    def answers(self) -> list[str]:
        worthwhile = self.protocol.analysis.worthwhile
        return [*(m.verdict(worthwhile) for m in self.matches), *(t.verdict() for t in self.trials)]

    @property
    def document(self) -> Document:
        blocks: list[Content] = [*map(Paragraph, self.answers)]
        note = (
            "The ideal person knows the referee's grades, and so is only as good as the referee. "
            "To overrule is to play its best move, as is to disable every other move. A steerer "
            "acts after the first interval and then plays the advice: it disables the moves that "
            "lose more than 5 points, or prioritises the best."
        )
        for room in self.matches:
            players = list(room.players())
            rows = [
                [name, f"{score.n:,}", with_interval(score)]
                + ([number(gain.value, signed=True), interval(gain)] if gain else [MISSING] * 2)
                for name, score, gain in players
            ]
            headings = "Player", "Matches", "Score (95% interval)", "Against full M", "95% interval"
            blocks.append(Table(room.name, headings, rows, note=note))
            spans = [ForestRow(n, s.value or 0, s.low or 0, s.high or 100) for n, s, _ in players]
            label = "Score, with its 95% interval"
            blocks.append(ForestPlot(room.name, f"Scores: {room.name}", label, spans, "", (0, 100)))
        stages = range(1, INTERVALS + 1)
        rows = [
            [
                one.game,
                one.condition,
                number(one.chance),
                *(number(one.adviser.get(n)) for n in stages),
            ]
            for one in self.trials
        ]
        names = ["Game", "Condition", "A guess", *(f"Advice after interval {n}" for n in stages)]
        blocks.append(Table("Right answers in trials, %", names, rows, 2))
        subtitle = f"The room for an effect in the study “{self.protocol.name}”"
        sections = without_empties([Section("Can it be answered?", blocks)])
        return Document(self.protocol.title, subtitle, "", [], sections)

    def as_json(self) -> dict[str, Any]:
        return {
            "answers": self.answers,
            "matches": [
                {"game": one.game, "conditions": one.conditions}
                | {"intervals": {str(n): fmean(own) for n, own in sorted(one.machine.items())}}
                | {"ideal": {means: fmean(own) for means, own in one.ideal.items()}}
                for one in self.matches
            ],
            "trials": [
                {"game": one.game, "condition": one.condition, "chance": one.chance}
                | {"intervals": {str(n): right for n, right in one.adviser.items()}}
                for one in self.trials
            ],
        }


def match_rooms(
    runner: Runner, protocol: FrozenProtocol, machine: MachineScores, matches: int, seed: int
) -> list[MatchRoom]:
    advised = [one for one in protocol.played if one.assisted and not one.trials]
    pairs = itertools.product(dict.fromkeys(protocol.design.games), advised)
    settings = grouped(pairs, lambda pair: pooling_key(protocol, *pair))
    # Overruling needs no adviser, so one set of matches serves a whole game.
    plain: dict[Game, PoolingKey] = {setting.game: setting for setting in settings}
    jobs = {
        (setting, means): IdealParameters(
            plain[setting.game] if means == "overrule" else setting, protocol.referee, means, seed
        )
        for setting, own in settings.items()
        for means in _IDEALS
        if means == "overrule" or any(means in condition.steering for _, condition in own)
    }
    scores = {
        key: ideal_scores(runner.part(index, len(jobs)), parameters, matches)
        for index, (key, parameters) in enumerate(jobs.items())
    }
    return [
        MatchRoom(
            setting.game.about.title,
            [condition.name for _, condition in own],
            machine[setting],
            {means: scores[setting, means] for means in _IDEALS if (setting, means) in scores},
        )
        for setting, own in settings.items()
    ]


def trial_rooms(runner: Runner, protocol: FrozenProtocol, seed: int) -> list[TrialRoom]:
    advised = [one for one in protocol.played if one.assisted and one.trials]
    pairs = list(itertools.product(dict.fromkeys(protocol.design.games), advised))
    runner.prepare(game for game, _ in pairs)
    return [
        _trial_room(runner.part(index, len(pairs)), protocol, game, condition, seed)
        for index, (game, condition) in enumerate(pairs)
    ]


def _trial_room(
    runner: Runner, protocol: FrozenProtocol, game: Game, condition: Condition, seed: int
) -> TrialRoom:
    trials, scripted = protocol.trials_of(condition), accuracy_of(protocol, condition)
    assert trials
    rows = [row for own in trials.sets_for(game) for row in own[trials.practice :]]
    chances, advised, block = [], [], len(trials.sets_for(game)[0]) - trials.practice
    for done, row in enumerate(rows):
        runner.progress(done, len(rows))
        key, state = key_of(trials, row, game), replay(game, row.moves)
        chances.append(100 * len(key.right) / (len(key.right) + len(key.wrong)))
        if scripted:
            advised.append(
                [100 - 100 * sum(n for _, n in parts_of(block, scripted)) / block] * INTERVALS
            )
            continue
        adviser = load_adviser(engine_for(game, protocol.adviser_of(condition)), game)
        barred = Steering(frozenset(state.legal_moves()).difference(key.qs))
        search = Consultation(state, adviser, derive_seed(seed, row.id), steering=barred)
        advised.append([100.0 * (search.simulate().best in key.right) for _ in range(INTERVALS)])
    runner.progress(len(rows), len(rows))
    right = {n: fmean(one[n - 1] for one in advised) for n in intervals_on_offer(condition)}
    return TrialRoom(game.about.title, condition.name, fmean(chances), right)
