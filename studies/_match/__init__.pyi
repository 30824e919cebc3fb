from .display import Shown, ShownMove
from .evolved import HEURISTIC, Evolved, saved_player
from .grades import LABELS, Examination, Grade, Label
from .loop import Ply, Position
from .notation import MAX_CHARACTERS, write_record
from .own_adviser import allow
from .regrading import REFEREES, Regrading
from .saved import read_player
from .setup import (
    ADVISER_SECONDS,
    DEFAULT_OPPONENT,
    Branch,
    MatchSetup,
    Seat,
    default_adviser,
    explaining_settings,
    free_play,
    rematch,
)
from .support import FULL_SUPPORT, Aid, Prompt, Support

__all__ = [
    "ADVISER_SECONDS",
    "DEFAULT_OPPONENT",
    "FULL_SUPPORT",
    "HEURISTIC",
    "LABELS",
    "MAX_CHARACTERS",
    "REFEREES",
    "Aid",
    "Branch",
    "Evolved",
    "Examination",
    "Grade",
    "Label",
    "MatchSetup",
    "Ply",
    "Position",
    "Prompt",
    "Regrading",
    "Seat",
    "Shown",
    "ShownMove",
    "Support",
    "allow",
    "default_adviser",
    "explaining_settings",
    "free_play",
    "read_player",
    "rematch",
    "saved_player",
    "write_record",
]
