from . import report, results, spec
from .design import TuningProblem
from .difficulty import find_difficulty
from .runs import tune
from .spec import MAX_GAMES, STAR_TREK, TuningSpec
from .startrek.subject import mission_of

__all__ = [
    "MAX_GAMES",
    "STAR_TREK",
    "TuningProblem",
    "TuningSpec",
    "find_difficulty",
    "mission_of",
    "report",
    "results",
    "spec",
    "tune",
]
