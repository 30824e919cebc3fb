from .creating import create
from .databases import ELSEWHERE, Merged, Preferences, merge_into, read_overview, withdraw_by_code
from .desk.visiting import follow_folder, share_erasures, visit_desk
from .desk.watching import DESK_COLUMNS, LabComputer, LabView
from .draft import Draft, DraftCheck, DraftTable, applies
from .manager import StudyManager
from .overview import Overview, freeze_warnings
from .payment import PAYMENT_COLUMNS, Earnings, payment_list
from .restart import forget_session, open_session
from .session import Page, Session
from .study import Entrance, Study

__all__ = [
    "DESK_COLUMNS",
    "ELSEWHERE",
    "PAYMENT_COLUMNS",
    "Draft",
    "DraftCheck",
    "DraftTable",
    "Earnings",
    "Entrance",
    "LabComputer",
    "LabView",
    "Merged",
    "Overview",
    "Page",
    "Preferences",
    "Session",
    "Study",
    "StudyManager",
    "applies",
    "create",
    "follow_folder",
    "forget_session",
    "freeze_warnings",
    "merge_into",
    "open_session",
    "payment_list",
    "read_overview",
    "share_erasures",
    "visit_desk",
    "withdraw_by_code",
]
