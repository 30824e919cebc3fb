"""Runs of differential evolution on a player's genes, as a batch job."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._optimisers.differential import Champion, evolve
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.design import TuningProblem, open_tunable
from tandem.studies._batch.tune.kinds import TUNE
from tandem.studies._batch.tune.parameters import (
    TrainingParameters,
    TuningParameters,
)
from tandem.studies._batch.tune.results import (
    PlayerRecord,
    TuningOutcome,
    TuningRun,
)
from tandem.studies._batch.tune.spec import TRAINING
from tandem.studies._batch.tune.subject import Setting
from tandem.studies._batch.tune.tables_file import read_tables
from tandem.studies._common.errors import CodeError
from tandem.studies._jobs.runner import Job, Runner


class Trainer:
    def __init__(self, parameters: TrainingParameters) -> None:
        self.parameters, self.tunable = parameters, open_tunable(parameters.game, parameters.folder)
        self.tables = read_tables(parameters.tables, "the tables", self.tunable.vocabulary)
        self._reasoner = Reasoner(self.tables)

    def means(self, players: Any, setting: Setting, seeds: Sequence[int]) -> Floats:
        """For each player: the mean score and the share of wins. Their sum is its fitness."""
        results = self.tunable.play(self._reasoner, np.array(players, np.float64), setting, seeds)
        means: Floats = results.mean(axis=1)
        return means

    def tune(
        self, setting: Setting, seed: int, ancestors: Sequence[Sequence[float]] = ()
    ) -> list[Champion]:
        def fitness(players: Floats) -> Floats:
            total: Floats = self.means(players, setting, parameters.training_seeds).sum(axis=1)
            return total

        parameters, bounds = self.parameters, [(gene.low, gene.high) for gene in self.tables.genes]
        return evolve(
            fitness, bounds, parameters.individuals, parameters.generations, seed, ancestors
        )

    def wins(self, genes: Sequence[float], setting: Setting) -> int:
        share = self.means([genes], setting, self.parameters.training_seeds)[0, 1]
        return round(float(share) * self.parameters.training)

    def assess(self, genes: list[float], setting: Setting) -> PlayerRecord:
        (training,) = self.means([genes], setting, self.parameters.training_seeds)
        (fresh,) = self.means([genes], setting, self.parameters.fresh_seeds)
        return {
            "genes": self.tables.in_order(genes),
            "fitness": float(training.sum()),
            "wins": round(training[1] * self.parameters.training),
            "fresh_fitness": float(fresh.sum()),
            "fresh_win_rate": round(100 * float(fresh[1]), 9),
        }


def check_tunable(problem: TuningProblem, parameters: TrainingParameters) -> None:
    if not problem.tables.genes:
        raise SettingsError("there is nothing to tune: no fuzzy input, weight or amount is in use")
    # These games also compile the kernels for every worker, and find most faults in a game's code.
    trainer, twins = Trainer(parameters), [problem.tables.written] * 3
    if np.ptp(trainer.means(twins, problem.settings({})[0], range(TRAINING)), axis=0).any():
        raise CodeError(
            f"{problem.game} gave two results for the same seeds: all of its chance must come from "
            "the seed, as with random.Random(seed)"
        )


def tune(
    runner: Runner,
    problem: TuningProblem,
    shared: TrainingParameters,
    settings: Sequence[Setting],
    runs: int,
) -> TuningOutcome:
    check_tunable(problem, shared)
    parameters = TuningParameters(**vars(shared), settings=tuple(settings))
    work, reusable = functools.partial(_run, parameters), parameters.version is not None
    return runner.run(Job(TUNE, parameters, runs * len(settings), work, reusable))


def _run(parameters: TuningParameters, task: int) -> TuningRun:
    """A run's first generation is the same at every setting."""
    run, index = divmod(task, len(parameters.settings))
    trainer, setting = Trainer(parameters), parameters.settings[index]
    champions = trainer.tune(setting, derive_seed(parameters.seed, "tune", run))
    wins = functools.cache(lambda genes: trainer.wins(genes, setting))
    return {
        "setting": index,
        "manual": trainer.assess(trainer.tables.written, setting),
        "first": trainer.assess(champions[0].genes, setting),
        "best": trainer.assess(champions[-1].genes, setting),
        "fitness": [round(champion.fitness, 6) for champion in champions],
        "wins": [wins(tuple(champion.genes)) for champion in champions],
    }
