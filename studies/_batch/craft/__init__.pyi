from . import report, runs
from .books import open_book
from .experiment import run_experiment
from .mission import read_mission
from .spec import AGENTS, EXPERIMENT_WORLDS, MAX_BUDGET, MAX_WORLDS
from .trends import experiment_json, experiment_report
from .trials import CHECK

__all__ = [
    "AGENTS",
    "CHECK",
    "EXPERIMENT_WORLDS",
    "MAX_BUDGET",
    "MAX_WORLDS",
    "experiment_json",
    "experiment_report",
    "open_book",
    "read_mission",
    "report",
    "run_experiment",
    "runs",
]
