"""The small files in the shared folder. Anyone could have written what is read from there."""

import json
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from tandem.studies._common.errors import FileError
from tandem.studies._common.unicode import printable
from tandem.studies._protocol.participant import WithdrawalReason

FORMAT = 1
MAX_NOTE_BYTES = 1_000_000
_LONGEST_LINE = 400


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))[:_LONGEST_LINE]


_Line = Annotated[str, AfterValidator(one_line)]
_Id = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
_Seconds = Annotated[float, Field(ge=0, le=1e9)]


class NewerFormat(FileError):
    """A later Tandem wrote the file, so it is not to be touched."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class _Note(_Part):
    format: int = FORMAT
    study: str


class Seated(_Part):
    """The participant at a computer."""

    id: _Line  # before the code, so that a file which is cut short has no code without its id
    code: _Line | None  # None once erased
    step: _Line
    progress: float = Field(ge=0, le=1)
    seconds: _Seconds  # on this step
    trouble: _Line


class PostedCopy(_Part):
    name: _Line
    holds: tuple[str, ...]  # the ids of those whose data is in it


class StatusNote(_Note):
    """Durations, and no times of day, since the computers' clocks may disagree."""

    beat: _Line  # differs at every writing
    host: _Line
    computer: int | None = Field(ge=1, le=1_000_000)
    state: Literal["idle", "in session", "closed"]
    cut_short: bool = False  # a session was, and has been neither carried on nor ended
    protocol: _Line  # the id of the one that a newcomer would get
    seated: Seated | None
    posted: PostedCopy | None
    behind: _Seconds | None  # for how long there has been data that is not in the copy
    troubles: tuple[_Line, ...] = Field(max_length=10)


class ErasureNote(_Note):
    withdrawal: _Id
    participant: _Id
    reason: WithdrawalReason
    withdrawn_at: str = Field(pattern=r"^[0-9T:.+-]{10,40}$")


N = TypeVar("N", bound=_Note)


def read_note(kind: type[N], content: bytes, study: str) -> N:
    """A `FileError` says what is wrong, in words that follow the file's name."""
    if len(content) > MAX_NOTE_BYTES:
        raise FileError(f"is too large: the limit is {MAX_NOTE_BYTES:,} bytes")
    try:
        version = json.loads(content)["format"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise FileError("is half-written or damaged") from None
    if isinstance(version, int) and version > FORMAT:
        raise NewerFormat("was written by a newer Tandem: please upgrade")
    try:
        note = kind.model_validate_json(content)
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"]))
        raise FileError(f"is damaged at {key}" if key else "is damaged") from None
    if note.study != study:
        raise FileError(f"belongs to the study {note.study[:60]!r}, not {study!r}")
    return note
