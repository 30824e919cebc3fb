from .options import BASELINE_MATCHES, INCLUDABLE, Options
from .power import Power, Request, arms_to_test, curves, fit
from .report import Report
from .results import StudyResults
from .samples import machine_scores, pilot_sample, simulated_sample

__all__ = [
    "BASELINE_MATCHES",
    "INCLUDABLE",
    "Options",
    "Power",
    "Report",
    "Request",
    "StudyResults",
    "arms_to_test",
    "curves",
    "fit",
    "machine_scores",
    "pilot_sample",
    "simulated_sample",
]
