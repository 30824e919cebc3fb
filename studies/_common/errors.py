"""Failures that a person can do something about. The fronts show their text as it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from tandem.games._errors import TandemError


class StoreError(TandemError):
    """The database could not be read or written. Nothing was changed, and a retry may work."""


class ResumeError(TandemError):
    """A match or a session cannot go on here, however often it is tried."""


class JobError(TandemError):
    """A batch job cannot be run, or cannot go on."""


class HuntError(TandemError):
    """A hunt cannot be run as it was asked for."""


class CodeError(TandemError):
    """A developer's own code cannot be loaded, or does not keep to its interface."""


class FileError(TandemError):
    """A file that is not a database cannot be read or written."""


class StudyError(TandemError):
    """What the experimenter asked for does not fit the study as it stands."""


class AnswerError(TandemError):
    """Tells a participant why an answer will not do."""


@dataclass(frozen=True)
class Problem:
    key: str  # as in conditions[2].steering, counting from 1
    cause: str  # with the likely fix

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}"


class ProtocolError(TandemError):
    def __init__(self, origin: str, problems: Sequence[Problem]) -> None:
        lines = "".join(f"\n  {problem}" for problem in problems)
        said = f" has {len(problems):,} faults:{lines}" if problems[1:] else f": {problems[0]}"
        super().__init__(origin + said)
        self.problems = problems
