from .settings import PAPER

__all__ = ["PAPER"]
