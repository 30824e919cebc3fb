from .console import Console
from .state import Scenario

__all__ = ["Console", "Scenario"]
