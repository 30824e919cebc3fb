"""A note in the data folder for as long as a participant has the screen.

Only the PIN removes it. So if Tandem starts and finds it, a session was cut short, or is still
going on in another window, and whoever is at the computer may be the participant.
"""

import hashlib
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote_to_bytes

from pydantic import BaseModel, ValidationError

from tandem.studies._common.errors import FileError
from tandem.studies._common.folders import data_folder, default_path
from tandem.studies._common.reading import read_text
from tandem.studies._common.writing import write_text

_FILE = "in-session.json"


class _Note(BaseModel):
    format: Literal[1]
    db: str  # as a URI's path is quoted, since a file's name need not be text
    language: str
    salt: str
    pin: str  # hashed


@dataclass(frozen=True)
class OpenSession:
    """A note that cannot be read names no study, and accepts no PIN."""

    db: Path | None = None
    language: str = "en"
    salt: str = ""
    hashed_pin: str = ""

    def accepts(self, pin: str) -> bool:
        return _hashed(self.salt, pin) == self.hashed_pin


def open_session() -> OpenSession | None:
    path = data_folder() / _FILE
    if not os.path.lexists(path):
        return None
    try:
        note = _Note.model_validate_json(read_text(path, "note"))
    except (FileError, ValidationError):
        return OpenSession()
    db = Path(os.fsdecode(unquote_to_bytes(note.db)))
    return OpenSession(db, note.language, note.salt, note.pin)


def note_session(db: Path, language: str, pin: str) -> None:
    path, salt = quote(os.fsencode(db.resolve()), "/\\: "), secrets.token_hex(8)
    note = _Note(format=1, db=path, language=language, salt=salt, pin=_hashed(salt, pin))
    write_text(default_path(_FILE), note.model_dump_json())


def forget_session() -> None:
    path = data_folder() / _FILE
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot delete {path}: {error.strerror}") from error


def _hashed(salt: str, pin: str) -> str:
    return hashlib.sha256(f"{salt}\n{pin}".encode(errors="replace")).hexdigest()
