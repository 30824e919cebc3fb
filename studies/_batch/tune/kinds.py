"""The two kinds of job. They stand apart from the runs, so that a listing loads no optimiser."""

from tandem.studies._batch.adapters.opening import kind_of
from tandem.studies._batch.tune.parameters import (
    DifficultyParameters,
    TrainingParameters,
    TuningParameters,
)
from tandem.studies._batch.tune.report import difficulty_report, tuning_report
from tandem.studies._batch.tune.results import (
    DifficultyRun,
    TuningRun,
)
from tandem.studies._common.own_code import file_of, fingerprint
from tandem.studies._common.words import counted
from tandem.studies._jobs.kind import JobKind


def _fingerprint(parameters: TrainingParameters) -> dict[str, object]:
    """A built-in game's version is among the parameters."""
    if parameters.version is not None or kind_of(parameters.game) != "class":
        return {}
    return {"files": fingerprint([file_of(parameters.game, parameters.folder)])}


def _describe_tuning(parameters: TuningParameters) -> str:
    return f"{parameters.game}, {counted(len(parameters.settings), 'setting')}"


def _describe_difficulty(parameters: DifficultyParameters) -> str:
    return f"{parameters.game}, for {parameters.wanted:g}%"


TUNE = JobKind("tune", TuningParameters, TuningRun, _fingerprint, _describe_tuning, tuning_report)
DIFFICULTY = JobKind(
    "difficulty",
    DifficultyParameters,
    DifficultyRun,
    _fingerprint,
    _describe_difficulty,
    difficulty_report,
)
