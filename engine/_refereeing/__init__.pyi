from .assessment import PracticalStats

__all__ = ["PracticalStats"]
