from .analysis_board import LiveAdvice, Variations
from .grading import grade_record
from .history import (
    AidLog,
    MatchHistory,
    PastMatch,
    StoredMatch,
    level_of,
    progress,
    suggest_level,
)
from .lessons import Answer, adviser_setup, adviser_steps, answers, exercises, start_of
from .live import EventName, LiveMatch, ScreenPlace
from .positions import analyse_position, count_sequences
from .practice import Mistake, fresh_puzzle
from .puzzles import DIFFICULTIES, PHASES, PuzzleRequest, write_puzzles
from .records import open_record, pasted, review_of, review_up_to, save_record
from .review import Option, Review, nearly_best
from .service import Listener, MatchService
from .snapshot import Advice, Snapshot, TrialEnd

__all__ = [
    "DIFFICULTIES",
    "PHASES",
    "Advice",
    "AidLog",
    "Answer",
    "EventName",
    "Listener",
    "LiveAdvice",
    "LiveMatch",
    "MatchHistory",
    "MatchService",
    "Mistake",
    "Option",
    "PastMatch",
    "PuzzleRequest",
    "Review",
    "ScreenPlace",
    "Snapshot",
    "StoredMatch",
    "TrialEnd",
    "Variations",
    "adviser_setup",
    "adviser_steps",
    "analyse_position",
    "answers",
    "count_sequences",
    "exercises",
    "fresh_puzzle",
    "grade_record",
    "level_of",
    "nearly_best",
    "open_record",
    "pasted",
    "progress",
    "review_of",
    "review_up_to",
    "save_record",
    "start_of",
    "suggest_level",
    "write_puzzles",
]
