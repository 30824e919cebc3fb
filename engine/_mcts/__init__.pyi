from .analysis import Analysis, MoveStats
from .settings import MAX_SECONDS, MAX_THREADS, Budget, Profile, Settings
from .steering import UNSTEERED, Action, Steering
from .warming import ready

__all__ = [
    "MAX_SECONDS",
    "MAX_THREADS",
    "UNSTEERED",
    "Action",
    "Analysis",
    "Budget",
    "MoveStats",
    "Profile",
    "Settings",
    "Steering",
    "ready",
]
