from .evaluator import MAX_DEPTH

__all__ = ["MAX_DEPTH"]
