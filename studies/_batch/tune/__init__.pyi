from .command import run_tuning
from .design import TuningProblem, scenario_for
from .spec import MAX_GAMES, STAR_TREK, TuningRequest
from .subject import cause_of

__all__ = [
    "MAX_GAMES",
    "STAR_TREK",
    "TuningProblem",
    "TuningRequest",
    "cause_of",
    "run_tuning",
    "scenario_for",
]
