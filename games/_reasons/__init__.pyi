from .reason import Reason, spoken

__all__ = ["Reason", "spoken"]
