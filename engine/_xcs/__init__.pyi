from .settings import PAPER, TUNED

__all__ = ["PAPER", "TUNED"]
