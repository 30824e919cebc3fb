from .computer import check_computer
from .preparing import prepare_games, prepare_now, prepare_study, shipped_games
from .result import CheckResult, Fitness

__all__ = [
    "CheckResult",
    "Fitness",
    "check_computer",
    "prepare_games",
    "prepare_now",
    "prepare_study",
    "shipped_games",
]
