from .contract_test import check, has_chance, warnings

__all__ = ["check", "has_chance", "warnings"]
