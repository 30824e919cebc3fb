from .contract_test import check, warnings

__all__ = ["check", "warnings"]
