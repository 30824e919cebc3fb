from .effect import SteeringEffect
from .explanation import Explanation, explain
from .interface import INTERVALS

__all__ = ["INTERVALS", "Explanation", "SteeringEffect", "explain"]
