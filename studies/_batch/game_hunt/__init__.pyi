from .replay import replay_finding
from .runs import run_game_hunt
from .spec import GAME_AGENTS, GAME_FEATURES, GameHuntRequest, is_foreign

__all__ = [
    "GAME_AGENTS",
    "GAME_FEATURES",
    "GameHuntRequest",
    "is_foreign",
    "replay_finding",
    "run_game_hunt",
]
