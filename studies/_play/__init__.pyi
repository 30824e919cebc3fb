from .grading import grade_record
from .history import AidLog, MatchHistory, PastMatch, StoredMatch, progress, suggest_level
from .live import EventName, LiveMatch, ScreenPlace
from .positions import analyse_position, count_sequences
from .puzzles import DIFFICULTIES, PHASES, PuzzleRequest, write_puzzles
from .records import pasted, review_of, transcript
from .review import Help, Option, Review, nearly_best
from .service import Listener, MatchService
from .snapshot import Advice, Snapshot, TrialEnd

__all__ = [
    "DIFFICULTIES",
    "PHASES",
    "Advice",
    "AidLog",
    "EventName",
    "Help",
    "Listener",
    "LiveMatch",
    "MatchHistory",
    "MatchService",
    "Option",
    "PastMatch",
    "PuzzleRequest",
    "Review",
    "ScreenPlace",
    "Snapshot",
    "StoredMatch",
    "TrialEnd",
    "analyse_position",
    "count_sequences",
    "grade_record",
    "nearly_best",
    "pasted",
    "progress",
    "review_of",
    "suggest_level",
    "transcript",
    "write_puzzles",
]
