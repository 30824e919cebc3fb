from .kinds import is_search
from .naming import DEFAULT_BUDGET, LEVELS
from .spec import ALPHA_BETA

__all__ = ["ALPHA_BETA", "DEFAULT_BUDGET", "LEVELS", "is_search"]
