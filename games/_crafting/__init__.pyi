from .faults import FAULTS

__all__ = ["FAULTS"]
