from .syntax import naturally

__all__ = ["naturally"]
