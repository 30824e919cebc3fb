from .creating import create
from .databases import ELSEWHERE, Merged, Preferences, merge_into, read_overview, withdraw_by_code
from .draft import Draft, DraftCheck, DraftTable, applies
from .manager import StudyManager
from .session import Page, Session
from .study import Entrance, Overview, Study, freeze_warnings

__all__ = [
    "ELSEWHERE",
    "Draft",
    "DraftCheck",
    "DraftTable",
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
    "read_overview",
    "withdraw_by_code",
]
