from ._analysis.reading import read

__all__ = ["read"]
