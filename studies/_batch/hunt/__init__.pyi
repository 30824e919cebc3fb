from . import wording
from .replay import ask_again, boards
from .runs import Hunt, hunt
from .spec import (
    AGENTS,
    BUGS,
    DEFAULT_FEATURES,
    FEATURES,
    NEVER_LOSES,
    NO_LOSS,
    PROGRAM,
    TIMEOUT,
    Agent,
    HuntSpec,
    is_function,
)
from .tables import blocks_table

__all__ = [
    "AGENTS",
    "BUGS",
    "DEFAULT_FEATURES",
    "FEATURES",
    "NEVER_LOSES",
    "NO_LOSS",
    "PROGRAM",
    "TIMEOUT",
    "Agent",
    "Hunt",
    "HuntSpec",
    "ask_again",
    "blocks_table",
    "boards",
    "hunt",
    "is_function",
    "wording",
]
