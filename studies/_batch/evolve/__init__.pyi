from .command import run_evolution
from .judging import run_judging
from .spec import COMPARING_RUNS, DEFAULTS, JUDGING_GAMES, SHIFTS

__all__ = ["COMPARING_RUNS", "DEFAULTS", "JUDGING_GAMES", "SHIFTS", "run_evolution", "run_judging"]
