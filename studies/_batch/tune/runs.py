"""Runs of differential evolution on a player's genes, as a batch job."""

import functools
from collections.abc import Sequence

import numpy as np

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.studies._batch.adapters.interface import NO_CRASH
from tandem.studies._batch.tune.design import TuningProblem
from tandem.studies._batch.tune.insights import gains, sensitivity, skill
from tandem.studies._batch.tune.kinds import TUNE
from tandem.studies._batch.tune.parameters import (
    TrainingParameters,
    TuningParameters,
)
from tandem.studies._batch.tune.results import (
    TuningOutcome,
    TuningRun,
    keeps_written,
)
from tandem.studies._batch.tune.spec import TRAINING
from tandem.studies._batch.tune.subject import Setting, cause_of
from tandem.studies._batch.tune.trainer import Trainer
from tandem.studies._common.errors import CodeError
from tandem.studies._jobs.runner import Job, Runner


def check_tunable(problem: TuningProblem, parameters: TrainingParameters) -> None:
    if not problem.tables.genes:
        raise SettingsError("there is nothing to tune: no fuzzy input, weight or amount is in use")
    # These games also compile the kernels for every worker, and show a misread interface.
    trainer, twins = Trainer(parameters), [problem.tables.written] * 3
    results = trainer.play(twins, problem.settings({})[0], range(TRAINING))
    for crash in trainer.tunable.crashes.values():
        if crash["feature"] != NO_CRASH:
            raise CodeError(f"{problem.game}: {cause_of(crash)}")
    if np.ptp(results, axis=0).any():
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
    leaders = trainer.tune(setting, derive_seed(parameters.seed, "tune", run))
    history = [trainer.on_training(genes, setting) for genes in leaders]
    result: TuningRun = {
        "setting": index,
        "manual": trainer.assess(trainer.tables.written, setting),
        "first": trainer.assess(leaders[0], setting),
        "best": trainer.assess(leaders[-1], setting),
        "fitness": [round(fitness, 6) for fitness, _ in history],
        "wins": [wins for _, wins in history],
        "gains": gains(trainer, leaders[-1], setting),
    }
    kept = result["manual" if keeps_written(parameters, result) else "best"]
    result["sensitivity"] = sensitivity(trainer, kept["genes"], setting)
    if run == 0:
        result["skill"] = skill(trainer, setting)
    result["crashes"] = list(trainer.tunable.crashes.values())
    return result
