from .computer import check_computer
from .preparing import prepare_games, prepare_now, prepare_study, shipped_games
from .result import ComputerCheck

__all__ = [
    "ComputerCheck",
    "check_computer",
    "prepare_games",
    "prepare_now",
    "prepare_study",
    "shipped_games",
]
