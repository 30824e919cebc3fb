from .cache import before_compiling

__all__ = ["before_compiling"]
