"""What `tandem train` does: it runs the stages, and saves the weights."""

import functools
import math
from pathlib import Path

from tandem.engine._common.errors import SettingsError
from tandem.engine._mcts.settings import Budget
from tandem.games._core.state import Game, load
from tandem.studies._batch.train.results import STAGES, TRAIN, SelfPlayParameters, figures
from tandem.studies._batch.train.stages import compile_for, next_stage, weights_after
from tandem.studies._common.folders import default_path
from tandem.studies._common.targets import check_target
from tandem.studies._common.writing import free_name, make_folder, write_bytes
from tandem.studies._jobs.runner import Runner, SerialJob
from tandem.studies._jobs.summary import Summary

MAX_MINUTES = 7 * 24 * 60


def run_training(
    runner: Runner,
    game: str | Game,
    minutes: float,
    pairs: int,
    seconds: float,
    seed: int,
    save: Path | None,
) -> Summary:
    """Without `save` the weights go to the data folder, under a name that they decide."""
    if math.isnan(minutes) or not 0 < minutes <= MAX_MINUTES:
        raise SettingsError(f"minutes must be above 0 and at most {MAX_MINUTES:,}, not {minutes:g}")
    Budget(seconds=seconds)
    if save:
        check_target(save, ".npz")
        if "," in str(save):
            raise SettingsError(f"an engine's name cannot hold the comma in {save}: leave it out")
    parameters = SelfPlayParameters(loaded := load(game), minutes, pairs, seconds, seed)
    compile_for(loaded)  # which spares every worker from doing it
    work = functools.partial(next_stage, parameters)
    training = runner.run_in_order(SerialJob(TRAIN, parameters, STAGES + 1, work, [loaded]))
    weights = weights_after(loaded, training.results[-1])
    content = weights.as_bytes()
    if save is None:
        make_folder(folder := default_path("weights"))
        save = free_name(folder / f"{loaded}-{weights.hash}.npz", content)
    write_bytes(save, content)
    report, data = TRAIN.report(training), {"file": str(save), "hash": weights.hash}
    note = f"The weights are in {save}. To use them, name the engine learned:weights={save}"
    return Summary(report, report.sections, figures(training) | data, notes=[note])
