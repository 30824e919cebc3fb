from .allocation import Allocation, Place
from .assignment import MAX_SLOTS, completion, cycle
from .codes import clean_code
from .model import Protocol
from .participant import KINDS, Participant, ParticipantKind
from .presets import PRESETS, preset
from .questions import MAX_ANSWER, Check, Question, Questionnaire
from .reading import load, named_roster, validate
from .review import PLACEHOLDER, sheet_faults, size_warnings, warnings
from .roster.reading import Roster, RosterError, read_roster, roster_of, roster_warnings
from .script import Step

__all__ = [
    "KINDS",
    "MAX_ANSWER",
    "MAX_SLOTS",
    "PLACEHOLDER",
    "PRESETS",
    "Allocation",
    "Check",
    "Participant",
    "ParticipantKind",
    "Place",
    "Protocol",
    "Question",
    "Questionnaire",
    "Roster",
    "RosterError",
    "Step",
    "clean_code",
    "completion",
    "cycle",
    "load",
    "named_roster",
    "preset",
    "read_roster",
    "roster_of",
    "roster_warnings",
    "sheet_faults",
    "size_warnings",
    "validate",
    "warnings",
]
