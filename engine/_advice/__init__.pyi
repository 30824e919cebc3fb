from .explanation import Explanation, explain
from .interface import INTERVALS
from .tactics import reasons

__all__ = ["INTERVALS", "Explanation", "explain", "reasons"]
