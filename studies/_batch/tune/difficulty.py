"""Searching for the settings at which a tuned player wins as often as the designer wants.

A round tunes the player against the current settings and measures it. If it misses, differential
evolution moves the settings against that player, and the next round tunes the player again.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._optimisers.differential import evolve
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.design import TuningProblem
from tandem.studies._batch.tune.insights import sensitivity, skill
from tandem.studies._batch.tune.kinds import DIFFICULTY
from tandem.studies._batch.tune.parameters import (
    DifficultyParameters,
    TrainingParameters,
)
from tandem.studies._batch.tune.results import (
    DifficultyOutcome,
    DifficultyRun,
    SearchRound,
)
from tandem.studies._batch.tune.runs import check_tunable
from tandem.studies._batch.tune.spec import GivenValues
from tandem.studies._batch.tune.subject import Setting
from tandem.studies._batch.tune.trainer import Trainer
from tandem.studies._jobs.runner import Job, Runner

ROUNDS = 6
CLOSE = 2.0  # points of win rate at which the search stops

_INDIVIDUALS, _GENERATIONS = 15, 15
_HALVINGS = 7
_PULL = 0.5  # points that it costs to move a parameter across its range: enough to break ties

ParameterBounds = Mapping[str, tuple[float, float]]


def find_difficulty(
    runner: Runner,
    problem: TuningProblem,
    shared: TrainingParameters,
    given: GivenValues,
    wanted: float,
    runs: int,
) -> DifficultyOutcome:
    """A parameter stays between its least and greatest given value, or else within its limits."""
    values = problem.values(given)
    bounds = {
        name: (values[name][0], values[name][-1]) if name in given else (one.least, one.most)
        for name, one in problem.tunable.parameters.items()
    }
    if not bounds:
        raise SettingsError(f"{problem.game} has no `parameters` that could change its difficulty")
    if all(low == high for low, high in bounds.values()):
        raise SettingsError("no parameter is free to change: leave one out, or give it two values")
    check_tunable(problem, shared)
    parameters = DifficultyParameters(**vars(shared), bounds=bounds, wanted=wanted)
    work, reusable = functools.partial(_search, parameters), parameters.version is not None
    return runner.run(Job(DIFFICULTY, parameters, runs, work, reusable))


def _search(parameters: DifficultyParameters, run: int) -> DifficultyRun:
    trainer, bounds, wanted = Trainer(parameters), parameters.bounds, parameters.wanted
    rounds: list[tuple[SearchRound, list[float]]] = []  # each with its best player
    start = {
        name: min(max(trainer.tunable.parameters[name].default, low), high)
        for name, (low, high) in bounds.items()
    }
    setting: Setting = start
    genes = trainer.tables.written
    for number in range(ROUNDS):
        seed = derive_seed(parameters.seed, "difficulty", run, number)
        known = [trainer.tables.written, genes]
        players = [trainer.tune(setting, seed, known)[-1], *known]
        # Tuning can fit the luck of its games, and a setting is only as hard as the best finds it.
        rate, genes = max((_win_rate(trainer, player, setting), player) for player in players)
        rounds.append(({"setting": setting, "win_rate": rate}, genes))
        if abs(rate - wanted) <= CLOSE or number == ROUNDS - 1:
            break
        setting = _closest(trainer, genes, bounds, wanted, [start, setting], seed)
    chosen, genes = min(rounds, key=lambda one: abs(one[0]["win_rate"] - wanted))
    return {
        "rounds": [one for one, _ in rounds],
        "setting": chosen["setting"],
        "win_rate": chosen["win_rate"],
        "manual": trainer.assess(trainer.tables.written, chosen["setting"]),
        "best": trainer.assess(genes, chosen["setting"]),
        "sensitivity": sensitivity(trainer, genes, chosen["setting"]),
        "skill": skill(trainer, chosen["setting"]),
        "crashes": list(trainer.tunable.crashes.values()),
    }


def _win_rate(trainer: Trainer, genes: Sequence[float], setting: Setting) -> float:
    return trainer.win_rate(genes, setting, trainer.parameters.trial_seeds)


def _closest(
    trainer: Trainer,
    genes: Sequence[float],
    bounds: ParameterBounds,
    wanted: float,
    known: Sequence[Setting],
    seed: int,
) -> Setting:
    """Of the many settings that would do, one near `known[0]`, the game as it was designed."""

    def setting_of(row: Sequence[float]) -> tuple[float, ...]:
        return tuple(
            min(max(round(value) if whole[name] else float(f"{value:.4g}"), low), high)
            for value, (name, (low, high)) in zip(row, bounds.items(), strict=True)
        )

    @functools.cache
    def excess(values: tuple[float, ...]) -> float:
        return _win_rate(trainer, genes, dict(zip(bounds, values, strict=True))) - wanted

    def cost(values: tuple[float, ...]) -> float:
        setting = dict(zip(bounds, values, strict=True))
        moved = sum(
            abs(setting[name] - known[0][name]) / (high - low or 1)
            for name, (low, high) in bounds.items()
        )
        return max(abs(excess(values)), CLOSE) + _PULL * moved

    def by_one_parameter() -> Iterator[tuple[float, ...]]:
        """Bisect from the designed game to each limit. Random settings would seldom be so near."""
        designed = tuple(known[0].values())
        for at, limits in enumerate(bounds.values()):
            for far in limits:
                near = designed[at]
                for _ in range(_HALVINGS):
                    middle = (near + far) / 2
                    yield (values := setting_of([*designed[:at], middle, *designed[at + 1 :]]))
                    passed = excess(values) * excess(designed) <= 0
                    near, far = (near, middle) if passed else (middle, far)

    def fitness(rows: Floats) -> Floats:
        return -np.array([cost(setting_of(row)) for row in rows.tolist()])

    whole = {name: one.whole for name, one in trainer.tunable.parameters.items()}
    ancestors = [*(tuple(one.values()) for one in known), min(by_one_parameter(), key=cost)]
    champions = evolve(fitness, list(bounds.values()), _INDIVIDUALS, _GENERATIONS, seed, ancestors)
    return dict(zip(bounds, setting_of(champions[-1].genes), strict=True))
