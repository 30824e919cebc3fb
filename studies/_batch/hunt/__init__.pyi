from .replay import boards, still_fails
from .runs import run_hunts
from .spec import AGENTS, BUGS, DEFAULT_FEATURES, FEATURES, HuntRequest

__all__ = [
    "AGENTS",
    "BUGS",
    "DEFAULT_FEATURES",
    "FEATURES",
    "HuntRequest",
    "boards",
    "run_hunts",
    "still_fails",
]
