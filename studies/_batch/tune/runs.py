"""Runs of differential evolution on a player's genes, as a batch job."""

import functools
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._optimisers.differential import Champion, evolve
from tandem.games._kernel.record import Floats
from tandem.studies._batch.tune.design import TuningProblem, subject_of
from tandem.studies._batch.tune.spec import TRAINING, TuningSpec
from tandem.studies._batch.tune.subject import Setting
from tandem.studies._batch.tune.tables_file import read_tables
from tandem.studies._common.errors import CodeError
from tandem.studies._common.own_code import file_of, fingerprint
from tandem.studies._jobs.runner import Job, Outcome, Runner
from tandem.studies._store.jobs import Row


class Trainer:
    def __init__(self, spec: TuningSpec) -> None:
        self.spec, self.subject = spec, subject_of(spec.game, spec.folder)
        self.tables = read_tables(spec.tables, "the tables", self.subject.vocabulary)
        self._reasoner = Reasoner(self.tables)

    def means(self, players: Any, setting: Setting, seeds: Sequence[int]) -> Floats:
        """For each player: the mean score and the share of wins. Their sum is its fitness."""
        results = self.subject.play(self._reasoner, np.array(players, np.float64), setting, seeds)
        means: Floats = results.mean(axis=1)
        return means

    def tune(
        self, setting: Setting, seed: int, ancestors: Sequence[Sequence[float]] = ()
    ) -> list[Champion]:
        def fitness(players: Floats) -> Floats:
            total: Floats = self.means(players, setting, spec.training_seeds).sum(axis=1)
            return total

        spec, bounds = self.spec, [(gene.low, gene.high) for gene in self.tables.genes]
        return evolve(fitness, bounds, spec.individuals, spec.generations, seed, ancestors)

    def wins(self, genes: Sequence[float], setting: Setting) -> int:
        share = self.means([genes], setting, self.spec.training_seeds)[0, 1]
        return round(float(share) * self.spec.training)

    def assess(self, genes: list[float], setting: Setting) -> Row:
        (training,) = self.means([genes], setting, self.spec.training_seeds)
        (fresh,) = self.means([genes], setting, self.spec.fresh_seeds)
        return {
            "genes": self.tables.in_order(genes),
            "fitness": float(training.sum()),
            "wins": round(training[1] * self.spec.training),
            "fresh_fitness": float(fresh.sum()),
            "fresh_win_rate": round(100 * float(fresh[1]), 9),
        }


def run_job(runner: Runner, design: TuningProblem, spec: TuningSpec, job: Job) -> Outcome:
    """`job` has what is particular to its kind. This adds all that the two kinds share."""
    if not design.tables.genes:
        raise SettingsError("there is nothing to tune: no fuzzy input, weight or amount is in use")
    # These games also compile the kernels for every worker, and find most faults in a game's code.
    trainer, twins = Trainer(spec), [design.tables.written] * 3
    if np.ptp(trainer.means(twins, design.settings({})[0], range(TRAINING)), axis=0).any():
        raise CodeError(
            f"{design.game} gave two results for the same seeds: all of its chance must come from "
            "the seed, as with random.Random(seed)"
        )
    recipe = {
        **{key: value for key, value in asdict(spec).items() if key != "folder"},
        "version": design.subject.version,
        "noun": design.subject.noun,
        "parameters": list(design.subject.parameters),
        "genes": [asdict(gene) for gene in design.tables.genes],
        **job.recipe,
    }
    if not (reusable := design.subject.version is not None):
        recipe["files"] = fingerprint([file_of(spec.game, spec.folder)])
    return Outcome(recipe, runner.run(Job(job.kind, recipe, job.tasks, job.work, reusable)))


def tune(
    runner: Runner, design: TuningProblem, spec: TuningSpec, settings: Sequence[Setting], runs: int
) -> Outcome:
    work = functools.partial(_run, spec, settings)
    job = Job("tune", {"settings": settings}, runs * len(settings), work)
    return run_job(runner, design, spec, job)


def _run(spec: TuningSpec, settings: Sequence[Setting], task: int) -> Row:
    """A run's first generation is the same at every setting."""
    run, index = divmod(task, len(settings))
    trainer, setting = Trainer(spec), settings[index]
    champions = trainer.tune(setting, derive_seed(spec.seed, "tune", run))
    wins = functools.cache(lambda genes: trainer.wins(genes, setting))
    return {
        "setting": index,
        "manual": trainer.assess(trainer.tables.written, setting),
        "first": trainer.assess(champions[0].genes, setting),
        "best": trainer.assess(champions[-1].genes, setting),
        "fitness": [round(champion.fitness, 6) for champion in champions],
        "wins": [wins(tuple(champion.genes)) for champion in champions],
    }
