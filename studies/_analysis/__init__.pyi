from .assumptions import Request
from .options import BASELINE_MATCHES, INCLUDABLE, PLAYERS, Options
from .planning import IDEAL_MATCHES, SAMPLE, Running, StudyPlanning, write_preregistration
from .report import Report
from .results import StudyResults

__all__ = [
    "BASELINE_MATCHES",
    "IDEAL_MATCHES",
    "INCLUDABLE",
    "PLAYERS",
    "SAMPLE",
    "Options",
    "Report",
    "Request",
    "Running",
    "StudyPlanning",
    "StudyResults",
    "write_preregistration",
]
