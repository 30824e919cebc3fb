"""Failures that a person can do something about. The fronts show their text as it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from tandem.engine._settings import SettingsError
from tandem.engine._steering import SteeringError
from tandem.games import IllegalMoveError, UnknownGameError


class StoreError(Exception):
    """The database could not be read or written. Nothing was changed, and a retry may work."""


class ResumeError(Exception):
    """A match or a session cannot go on here, however often it is tried."""


class JobError(Exception):
    """A batch job cannot be run, or cannot go on."""


class HuntError(Exception):
    """A hunt cannot be run as it was asked for."""


class CodeError(Exception):
    """A developer's own code cannot be loaded, or does not keep to its interface."""


class FileError(Exception):
    """A file that is not a database cannot be read or written."""


class StudyError(Exception):
    """What the experimenter asked for does not fit the study as it stands."""


class AnswerError(Exception):
    """Tells a participant why an answer will not do."""


@dataclass(frozen=True)
class Problem:
    key: str  # as in conditions[2].steering, counting from 1
    cause: str  # with the likely fix

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}"


class ProtocolError(Exception):
    def __init__(self, origin: str, problems: Sequence[Problem]) -> None:
        lines = "".join(f"\n  {problem}" for problem in problems)
        said = f" has {len(problems):,} faults:{lines}" if problems[1:] else f": {problems[0]}"
        super().__init__(origin + said)
        self.problems = problems


EXPECTED = (
    CodeError,
    FileError,
    HuntError,
    IllegalMoveError,
    JobError,
    ProtocolError,
    ResumeError,
    SettingsError,
    SteeringError,
    StoreError,
    StudyError,
    UnknownGameError,
)
