from .judging import judge
from .report import evolution_report, in_words
from .results import Evolution
from .runs import evolve
from .spec import DEFAULTS, JUDGING_GAMES, SHIFTS, Genome

__all__ = [
    "DEFAULTS",
    "JUDGING_GAMES",
    "SHIFTS",
    "Evolution",
    "Genome",
    "evolution_report",
    "evolve",
    "in_words",
    "judge",
]
