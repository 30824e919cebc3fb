from .kinds import is_search
from .naming import ALL_LEVELS, DEFAULT_BUDGET, levels_of
from .spec import ALPHA_BETA

__all__ = ["ALL_LEVELS", "ALPHA_BETA", "DEFAULT_BUDGET", "is_search", "levels_of"]
