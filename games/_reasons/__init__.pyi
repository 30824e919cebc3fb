from .reason import Reason, spoken, written

__all__ = ["Reason", "spoken", "written"]
