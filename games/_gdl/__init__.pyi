from .building import while_grounding
from .source import SHIPPED
from .terms import naturally

__all__ = ["SHIPPED", "naturally", "while_grounding"]
