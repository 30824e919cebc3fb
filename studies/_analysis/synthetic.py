"""Studies drawn from a model of scores, for asking what the report's tests would find.

A match is won when a standard normal draw falls below a threshold, and drawn when it falls just
above. Part of that draw belongs to the person, and part to the person in that mode of play, which
makes one person's results alike while every mean stays exactly as it was given.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import special

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._analysis.arms import Arm, Mask, ScoreGrid, comparable, planned_arms
from tandem.studies._analysis.names import Names
from tandem.studies._protocol.assignment import Assignment, cycle
from tandem.studies._protocol.engines import PoolingKey, intervals_on_offer
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.draws import Array

# A game and a player: an assisted condition, or a name with a capital, which no condition has.
Mode = tuple[str, str]


@dataclass(frozen=True)
class Level:
    score: float  # from 0 to 100
    draws: float = 0.0  # their share of the matches, as far as the score allows

    def play(self, latent: Array) -> Array:
        mean = self.score / 100
        half_draws = min(self.draws / 2, mean, 1 - mean)
        win, draw = special.ndtri([mean - half_draws, mean + half_draws])
        return np.asarray(50.0 * (latent < win) + 50.0 * (latent < draw), float)


@dataclass(frozen=True)
class Model:
    levels: Mapping[Mode, Level]
    # The latent correlation of one person's matches of a game: in one mode, and in two.
    within: float
    across: float
    baseline: int  # M's matches in each game
    # For each assisted mode, the share of moves that are made after so many intervals.
    consulted: Mapping[Mode, Mapping[int, float]] = field(default_factory=dict)


def player_of(mode: Mode) -> str:
    """H, M or H+M."""
    return mode[1][0] if mode[1][0] in "HM" else "H+M"


@dataclass(frozen=True)
class ArmModes:
    setting: PoolingKey
    alone: Mapping[str, Mode]  # by the name of the unassisted condition
    machine: Mapping[int, Mode]  # by intervals


def arm_modes(protocol: FrozenProtocol) -> dict[Mode, ArmModes]:
    arms = planned_arms([protocol], Names([protocol]))
    advisers: dict[object, str] = {}
    for arm in arms.values():
        advisers.setdefault(arm.setting.adviser, arm.condition.adviser or "the usual adviser")
    modes = {}
    for (game, condition), arm in arms.items():
        machine = "M" + f" ({advisers[arm.setting.adviser]})" * (len(advisers) > 1)
        modes[game, condition] = ArmModes(
            arm.setting,
            {name: (game, "H" + f" ({name})" * bool(arm.alone[1:])) for name in arm.alone},
            {
                count: (game, machine + f" after interval {count}" * (count < INTERVALS))
                for count in intervals_on_offer(arm.condition)
            },
        )
    return modes


def modes_of_conditions(protocol: FrozenProtocol) -> dict[tuple[str, str], Mode]:
    """By the short name of the game and the name of the condition, as far as they are in an arm."""
    names, modes = Names([protocol]), {}
    for (title, helped), arm in arm_modes(protocol).items():
        game = arm.setting.game.name
        modes[game, helped] = title, helped
        for one in protocol.conditions:
            if (manner := names.manner(protocol, one)) in arm.alone:
                modes[game, one.name] = arm.alone[manner]
    return modes


def _runs(protocol: FrozenProtocol, game: str, slots: int) -> list[list[Mode | None]]:
    """Each slot's required matches of one game, in order."""
    modes, assignment = modes_of_conditions(protocol), Assignment(protocol)
    return [
        [
            modes.get((game, name))
            for block in assignment.blocks(number)
            for name in block.counted
            if block.game.name == game and not protocol.condition(name).trials
        ]
        for number in range(1, slots + 1)
    ]


def _places(runs: Sequence[Sequence[Mode | None]], mode: Mode, helped: Mode) -> Mask:
    """By slot and place in its run: whether it is played in this mode, and counts in this arm."""
    fit = comparable([{one[1] for one in run if one} for run in runs], helped[1], mode[1])
    places = np.zeros((len(runs), max(1, *map(len, runs))), bool)
    for row, run in enumerate(runs):
        places[row, : len(run)] = [fit[row] and one == mode for one in run]
    return places


def synthetic_studies(
    protocol: FrozenProtocol, model: Model, participants: int, seed: int
) -> Iterator[list[Arm]]:
    """Without end. Everyone finishes."""
    random, arms = np.random.default_rng(seed), arm_modes(protocol)
    slots = np.arange(participants) % cycle(protocol)
    games = {helped[0]: arm.setting.game.name for helped, arm in arms.items()}
    runs = {title: _runs(protocol, game, int(slots.max()) + 1) for title, game in games.items()}
    places = {
        (helped, mode): _places(runs[helped[0]], mode, helped)[slots]
        for helped, arm in arms.items()
        for mode in (helped, *arm.alone.values())
    }
    shapes = {mode: played.shape for (_, mode), played in places.items()}
    machines = dict.fromkeys(mode for arm in arms.values() for mode in arm.machine.values())
    across, within = model.across, max(model.within, model.across)

    def play(mode: Mode, ability: Array) -> Array:
        own = math.sqrt(across) * ability
        own += math.sqrt(within - across) * random.standard_normal(participants)
        luck = math.sqrt(1 - within) * random.standard_normal(shapes[mode])
        return model.levels[mode].play(own[:, None] + luck)

    while True:
        ability = {game: random.standard_normal(participants) for game in games}
        scores = {mode: play(mode, ability[mode[0]]) for mode in shapes}
        grids = {key: ScoreGrid(np.where(places[key], scores[key[1]], np.nan)) for key in places}
        alone = {
            mode: ScoreGrid(model.levels[mode].play(random.standard_normal((model.baseline, 1))))
            for mode in machines
        }
        yield [
            Arm(
                *helped,
                grids[helped, helped],
                {name: grids[helped, mode] for name, mode in arm.alone.items()},
                {intervals: alone[mode] for intervals, mode in arm.machine.items()},
                model.consulted.get(helped, {}),
            )
            for helped, arm in arms.items()
        ]
