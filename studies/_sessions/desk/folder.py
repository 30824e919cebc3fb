"""A study's part of the shared folder. Any operation on it may fail, or never return.

    STUDY/SENDER.json           a computer's status
    STUDY/SENDER.DIGEST.db      a copy of its database, named by its SHA-256
    STUDY/erased.ID.json        an erasure

Nothing is locked, and SQLite never opens a file there. A file gets its name once it is whole. Only
a status is ever replaced, which Windows refuses while someone reads it, so that is tried again.
"""

import contextlib
import errno
import hashlib
import os
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from tandem.studies._common.errors import FileError
from tandem.studies._sessions.desk.notes import MAX_NOTE_BYTES

T = TypeVar("T")

MAX_COPY_BYTES = 2_000_000_000
PATIENCE_SECONDS = 20.0
_UNFINISHED = ".unfinished"
_MOST_FILES = 25_000
_CHUNK = 1 << 18
_TRIES, _RETRY_SECONDS = 8, 0.05
_DIGEST = 24
_SENDER = r"[a-z0-9-]{1,60}"
_STATUS = re.compile(rf"({_SENDER})\.json")
_COPY = re.compile(rf"({_SENDER})\.([0-9a-f]{{{_DIGEST}}})\.db")
_ERASURE = re.compile(r"erased\.([0-9a-f]{32})\.json")
_CAUSES = {errno.ENOSPC: "it is full", errno.ENOENT: "it is missing"}


class FolderError(FileError):
    """The shared folder is out of reach, rather than one file in it unfit."""


@dataclass
class FolderContents:
    statuses: dict[str, str] = field(default_factory=dict)  # the file's name, by its sender
    copies: dict[str, str] = field(default_factory=dict)  # the sender, by the file's name
    erasures: dict[str, str] = field(default_factory=dict)  # the file's name, by the person's id
    drafts: list[str] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)


def status_name(sender: str) -> str:
    return f"{sender}.json"


def erasure_name(participant_id: str) -> str:
    return f"erased.{participant_id}.json"


def is_copy_of(sender: str, name: str) -> bool:
    match = _COPY.fullmatch(name)
    return match is not None and match[1] == sender


def is_whole(name: str, fetched: Path) -> bool:
    return name.endswith(f".{_digest(fetched)}.db")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST]


class SharedFolder:
    def __init__(self, root: Path, study: str) -> None:
        self.root, self.study, self.path = root, study, root / study
        self._waiting: dict[int, float] = {}  # since when, by thread
        self._abandoned = False

    @property
    def stalled_seconds(self) -> float:
        """For how long the oldest unfinished operation has had no answer."""
        now = time.monotonic()
        return now - min(self._waiting.copy().values(), default=now)

    def abandon(self) -> None:
        """An operation that is stuck goes no further if it wakes, and no other begins."""
        self._abandoned = True

    def patiently(self, work: Callable[[], T], cancelled: Callable[[], bool] = bool) -> T:
        """Wait for `work`, but only while the folder answers. After that, this object is spent."""
        result: Future[T] = Future()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=run, name="shared folder", daemon=True).start()
        while not wait([result], 0.05).done:
            if cancelled() or self.stalled_seconds > PATIENCE_SECONDS:
                self.abandon()
                raise self.error("it does not answer")
        return result.result()

    def error(self, cause: str) -> FolderError:
        return FolderError(f"cannot use the shared folder {self.root}: {cause}")

    def _tick(self) -> None:
        if self._abandoned:
            raise self.error("it has been given up")
        self._waiting[threading.get_ident()] = time.monotonic()

    @contextlib.contextmanager
    def _operation(self) -> Iterator[None]:
        try:
            self._tick()
            yield
        except OSError as error:
            raise self.error(_CAUSES.get(error.errno or 0, error.strerror or "")) from error
        finally:
            self._waiting.pop(threading.get_ident(), None)

    def contents(self) -> FolderContents:
        contents = FolderContents()
        with self._operation():
            self.root.stat()
            with contextlib.suppress(FileNotFoundError), os.scandir(self.path) as entries:
                for count, entry in enumerate(entries):
                    if count == _MOST_FILES:
                        raise self.error(f"{self.study} in it has over {_MOST_FILES:,} files")
                    _file(contents, entry)
        return contents

    def read(self, name: str) -> bytes | None:
        """Up to a byte over a note's limit, or None if it has gone."""
        with self._operation(), _unfit(), contextlib.suppress(FileNotFoundError):
            return _retried(lambda: _head(self.path / name))
        return None

    def modified(self, name: str) -> float | None:
        with self._operation(), contextlib.suppress(FileNotFoundError):
            return (self.path / name).stat().st_mtime
        return None

    def now(self) -> float:
        """By the clock that dates the folder's files, or this computer's if none can be made."""
        with self._operation(), contextlib.suppress(OSError), self._draft("clock") as draft:
            draft.write_bytes(b"")
            return draft.stat().st_mtime
        return time.time()

    def write(self, name: str, content: bytes, modified: float | None = None) -> None:
        with self._operation():
            self._put(name, [content], modified)

    def send(self, sender: str, copy: Path) -> str:
        """Returns its name, once it has been read back from the folder."""
        name = f"{sender}.{_digest(copy)}.db"
        if copy.stat().st_size > MAX_COPY_BYTES:
            raise self.error(f"a copy may have at most {MAX_COPY_BYTES:,} bytes")
        with self._operation():
            if not self._holds(name):
                self._put(name, self._chunks(copy))
                if not self._holds(name):
                    (self.path / name).unlink(missing_ok=True)
                    raise self.error("a copy was changed as it was written there")
        return name

    def _holds(self, name: str) -> bool:
        digest = hashlib.sha256()
        with contextlib.suppress(FileNotFoundError):
            for chunk in self._chunks(self.path / name):
                digest.update(chunk)
        return name.endswith(f".{digest.hexdigest()[:_DIGEST]}.db")

    def fetch(self, name: str, target: Path) -> bool:
        """False if it has gone. See `is_whole`."""
        with self._operation(), _unfit(), contextlib.suppress(FileNotFoundError):
            if (self.path / name).stat().st_size > MAX_COPY_BYTES:
                raise FileError(f"is too large: the limit is {MAX_COPY_BYTES:,} bytes")
            with target.open("wb") as file:
                file.writelines(self._chunks(self.path / name))
            return True
        return False

    def remove(self, name: str) -> None:
        with self._operation():
            try:
                _retried(lambda: (self.path / name).unlink(missing_ok=True))
            except PermissionError as error:
                raise self.error(f"{name} cannot be deleted: {error.strerror}") from error

    def _chunks(self, path: Path) -> Iterator[bytes]:
        with path.open("rb") as file:
            while file.tell() <= MAX_COPY_BYTES and (chunk := file.read(_CHUNK)):
                self._tick()
                yield chunk

    def _put(self, name: str, chunks: Iterable[bytes], modified: float | None = None) -> None:
        self.path.mkdir(exist_ok=True)  # never the root: that would hide a drive that has gone
        with self._draft(name) as draft:
            with draft.open("wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            if modified is not None:
                with contextlib.suppress(OSError):
                    os.utime(draft, (modified, modified))
            self._tick()
            _retried(lambda: draft.replace(self.path / name))

    @contextlib.contextmanager
    def _draft(self, name: str) -> Iterator[Path]:
        """Not `draft_of`, which would list the folder and remove another computer's draft."""
        draft = self.path / f"{name}.{secrets.token_hex(4)}{_UNFINISHED}"
        try:
            yield draft
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _file(contents: FolderContents, entry: os.DirEntry[str]) -> None:
    name, plain = entry.name, entry.is_file(follow_symlinks=False)
    if plain and name.endswith(_UNFINISHED):
        contents.drafts.append(name)
    elif plain and (match := _STATUS.fullmatch(name)):
        contents.statuses[match[1]] = name
    elif plain and (match := _COPY.fullmatch(name)):
        contents.copies[name] = match[1]
    elif plain and (match := _ERASURE.fullmatch(name)):
        contents.erasures[match[1]] = name
    elif name.lower().endswith((".db", ".json")) and name.lower() != "thumbs.db" and name[0] != ".":
        contents.strays.append(name)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_NOTE_BYTES + 1)


@contextlib.contextmanager
def _unfit() -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise FileError(f"cannot be read: {error.strerror}") from error


def _retried(action: Callable[[], T]) -> T:
    """Windows refuses to replace or delete a file that is open, and to open one meanwhile."""
    for _ in range(_TRIES - 1):
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()
