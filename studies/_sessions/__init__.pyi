from .creating import create
from .databases import ELSEWHERE, Merged, Preferences, merge_into, read_overview, withdraw_by_code
from .draft import Draft, DraftCheck, DraftTable, applies
from .manager import StudyManager
from .payment import PAYMENT_COLUMNS, Earnings, payment_list
from .session import Page, Session
from .study import Entrance, Overview, Study, freeze_warnings

__all__ = [
    "ELSEWHERE",
    "PAYMENT_COLUMNS",
    "Draft",
    "DraftCheck",
    "DraftTable",
    "Earnings",
    "Entrance",
    "Merged",
    "Overview",
    "Page",
    "Preferences",
    "Session",
    "Study",
    "StudyManager",
    "applies",
    "create",
    "freeze_warnings",
    "merge_into",
    "payment_list",
    "read_overview",
    "withdraw_by_code",
]
