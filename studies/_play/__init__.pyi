from .grading import grade_record
from .history import AidLog, MatchHistory, PastMatch, StoredMatch, progress, suggest_level
from .live import LiveMatch
from .positions import analyse_position, count_sequences
from .records import pasted, review_of, transcript
from .review import Help, Option, Review, nearly_best
from .service import Listener, MatchService
from .snapshot import Advice, Snapshot

__all__ = [
    "Advice",
    "AidLog",
    "Help",
    "Listener",
    "LiveMatch",
    "MatchHistory",
    "MatchService",
    "Option",
    "PastMatch",
    "Review",
    "Snapshot",
    "StoredMatch",
    "analyse_position",
    "count_sequences",
    "grade_record",
    "nearly_best",
    "pasted",
    "progress",
    "review_of",
    "suggest_level",
    "transcript",
]
