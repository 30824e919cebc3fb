from .allocation import Allocation, Place
from .answering import accuracy_of
from .assignment import MAX_SLOTS, completion, cycle
from .codes import clean_code
from .conditions import Condition
from .engines import support_of
from .model import FrozenProtocol, Protocol
from .participant import KINDS, Participant, ParticipantKind
from .presets import PRESETS, preset
from .questions import MAX_ANSWER, Check, Question, Questionnaire
from .reading import load, named_roster, validate
from .review import (
    PLACEHOLDER,
    code_faults,
    language_warnings,
    sheet_faults,
    size_warnings,
    warnings,
)
from .roster.reading import Roster, RosterError, read_roster, roster_of, roster_warnings
from .script import PlannedMatch, Step
from .trial_review import position_faults, position_warnings
from .trials import TrialsSection

__all__ = [
    "KINDS",
    "MAX_ANSWER",
    "MAX_SLOTS",
    "PLACEHOLDER",
    "PRESETS",
    "Allocation",
    "Check",
    "Condition",
    "FrozenProtocol",
    "Participant",
    "ParticipantKind",
    "Place",
    "PlannedMatch",
    "Protocol",
    "Question",
    "Questionnaire",
    "Roster",
    "RosterError",
    "Step",
    "TrialsSection",
    "accuracy_of",
    "clean_code",
    "code_faults",
    "completion",
    "cycle",
    "language_warnings",
    "load",
    "named_roster",
    "position_faults",
    "position_warnings",
    "preset",
    "read_roster",
    "roster_of",
    "roster_warnings",
    "sheet_faults",
    "size_warnings",
    "support_of",
    "validate",
    "warnings",
]
