from .building import while_grounding
from .source import SHIPPED, SUFFIXES
from .terms import naturally

__all__ = ["SHIPPED", "SUFFIXES", "naturally", "while_grounding"]
