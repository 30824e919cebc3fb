"""Studies drawn from a model of scores, for asking what the report's tests would find.

A match is won when a standard normal draw falls below a threshold, and drawn when it falls just
above. Part of that draw belongs to the person, and part to the person in that mode of play, which
makes one person's results alike while every mean stays exactly as it was given.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from tandem.studies._analysis.hypotheses import Arm, planned_arms
from tandem.studies._analysis.names import Names
from tandem.studies._protocol.assignment import cycle, slot
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._stats.inference import Array

ALONE, MACHINE = "(H)", "(M)"  # no condition can have these names
Mode = tuple[str, str]  # a game, and an assisted condition or one of those two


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


def modes_by_slot(protocol: FrozenProtocol, count: int) -> list[list[Mode]]:
    """The required matches of each of the first slots, in order."""
    names = Names([protocol])
    return [
        [
            (names.game(protocol, block.game), name if protocol.condition(name).assisted else ALONE)
            for block in slot(protocol, number).blocks
            for name in block.counted
        ]
        for number in range(1, count + 1)
    ]


def _places(slots: Sequence[Sequence[Mode]], mode: Mode, participants: int) -> NDArray[np.bool_]:
    """By person and place in their run of this game: whether it is played in this mode."""
    runs = [[other == mode for other in theirs if other[0] == mode[0]] for theirs in slots]
    longest = max(map(len, runs))
    padded = np.array([run + [False] * (longest - len(run)) for run in runs], bool)
    return padded[np.arange(participants) % len(slots)]


def synthetic_studies(
    protocol: FrozenProtocol, model: Model, participants: int, seed: int
) -> Iterator[list[Arm]]:
    """Without end. Everyone finishes."""
    random, arms = np.random.default_rng(seed), planned_arms([protocol], Names([protocol]))
    slots = modes_by_slot(protocol, min(participants, cycle(protocol)))
    games = list(dict.fromkeys(game for game, _ in arms))
    modes = [*arms, *((game, ALONE) for game in games)]
    places = {mode: _places(slots, mode, participants) for mode in modes}
    across, within = model.across, max(model.within, model.across)

    def play(mode: Mode, ability: Array) -> Array:
        played = places[mode]
        if not played.any():
            return np.full(played.shape, np.nan)
        own = math.sqrt(across) * ability
        own += math.sqrt(within - across) * random.standard_normal(participants)
        luck = math.sqrt(1 - within) * random.standard_normal(played.shape)
        return np.where(played, model.levels[mode].play(own[:, None] + luck), np.nan)

    while True:
        ability = {game: random.standard_normal(participants) for game in games}
        scores = {mode: play(mode, ability[mode[0]]) for mode in modes}
        machine = {
            game: model.levels[game, MACHINE].play(random.standard_normal(model.baseline))
            for game in games
        }
        yield [Arm(*arm, scores[arm], scores[arm[0], ALONE], machine[arm[0]]) for arm in arms]
