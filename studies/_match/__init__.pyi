from .evolved import HEURISTIC, Evolved, saved_player
from .grades import Examination, Grade, Label
from .loop import Position
from .regrading import REFEREES, Regrading
from .saved import read_player
from .setup import (
    ADVISER_SECONDS,
    DEFAULT_OPPONENT,
    FULL_SUPPORT,
    Aid,
    Branch,
    MatchSetup,
    Seat,
    Support,
    default_adviser,
    explaining_settings,
    free_play,
    rematch,
)

__all__ = [
    "ADVISER_SECONDS",
    "DEFAULT_OPPONENT",
    "FULL_SUPPORT",
    "HEURISTIC",
    "REFEREES",
    "Aid",
    "Branch",
    "Evolved",
    "Examination",
    "Grade",
    "Label",
    "MatchSetup",
    "Position",
    "Regrading",
    "Seat",
    "Support",
    "default_adviser",
    "explaining_settings",
    "free_play",
    "read_player",
    "rematch",
    "saved_player",
]
