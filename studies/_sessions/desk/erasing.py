"""Carrying erasures to and from the shared folder, and out of every file in it.

The computer that left a file may be switched off, so any other cleans it in its place.
"""

import contextlib
import mmap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from tandem.studies._common.errors import FileError
from tandem.studies._sessions.desk.copies import cleanse, people_in, workspace
from tandem.studies._sessions.desk.folder import (
    FolderContents,
    FolderError,
    SharedFolder,
    erasure_name,
)
from tandem.studies._sessions.desk.notes import (
    ErasureNote,
    NewerFormat,
    PostedCopy,
    StatusNote,
    read_note,
)
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import Erasure, erasures, follow_erasures

T = TypeVar("T")

_ABANDONED_SECONDS = 60.0  # after which a draft that has not grown has no writer


class Eraser:
    def __init__(self, folder: SharedFolder, store: Store) -> None:
        self._folder, self._store = folder, store
        self.known: dict[str, Erasure] = {}  # here or in the folder, by the person's id
        self.faults: list[str] = []  # a line for each erasure that cannot be read
        self._posted: dict[str, Erasure] = {}
        self._holds: dict[str, tuple[str, ...]] = {}  # of copies that no status describes

    def receive(self, contents: FolderContents) -> int:
        """Erase from the database as the folder asks, and count them. Then `finish_erasing`."""
        self._posted = {key: one for key, one in self._posted.items() if key in contents.erasures}
        faults = []
        for key in sorted(contents.erasures.keys() - self._posted.keys()):
            try:
                self._read(key)
            except FolderError:
                raise
            except FileError as error:
                faults.append(f"{contents.erasures[key]} {error}, so nobody is erased by it")
        self.faults = faults
        erased = follow_erasures(self._store, self._posted.values())
        with self._store.reading() as db:
            self.known = erasures(db) | self._posted
        return erased

    def _read(self, key: str) -> None:
        if (content := self._folder.read(erasure_name(key))) is not None:
            note = read_note(ErasureNote, content, self._folder.study)
            if note.participant != key:
                raise FileError("is damaged at participant")
            self._posted[key] = Erasure(note.withdrawal, key, note.reason, note.withdrawn_at)

    @property
    def has_news(self) -> bool:
        """Whether the database has an erasure that the folder lacks."""
        return bool(self.known.keys() - self._posted.keys())

    def spread(self) -> None:
        """After `receive`: post what is new, and clean the folder. A failure stops no other."""
        if not self.known:
            return
        news, contents = self.has_news, self._folder.contents()
        senders = sorted({*contents.statuses, *contents.copies.values()})
        with contextlib.suppress(FolderError):  # a full folder may have room after the cleaning
            self._post()
        steps: list[Callable[[], None]] = [partial(self._drop_drafts, contents, news)]
        steps += [partial(self._clean, sender, contents) for sender in senders]
        failures = []
        for step in (*steps, self._post):
            try:
                step()
            except FolderError as error:
                failures.append(error)
        if failures:
            raise FolderError(f"an erasure is not complete: {failures[0]}")

    def _post(self) -> None:
        for key in self.known.keys() - self._posted.keys():
            one = self.known[key]
            note = ErasureNote(
                study=self._folder.study,
                withdrawal=one.id,
                participant=key,
                reason=one.reason,
                withdrawn_at=one.withdrawn_at,
            )
            self._folder.write(erasure_name(key), note.model_dump_json().encode())
            self._posted[key] = one

    def _drop_drafts(self, contents: FolderContents, every: bool) -> None:
        """A writer that is still at work tries again. Windows protects its draft."""
        now = self._folder.now() if contents.drafts else 0
        for name in contents.drafts:
            if now - (self._folder.modified(name) or now) > _ABANDONED_SECONDS:
                self._folder.remove(name)
            elif every:
                with contextlib.suppress(FolderError):
                    self._folder.remove(name)

    def _clean(self, sender: str, contents: FolderContents) -> None:
        folder, name = self._folder, contents.statuses.get(sender)
        try:
            status = self._status(name) if name else None
        except NewerFormat:
            return
        posted = status.posted if status else None
        try:
            for copy in [copy for copy, owner in contents.copies.items() if owner == sender]:
                named = posted is not None and posted.name == copy
                holds = posted.holds if posted and named else self._holds.get(copy)
                if holds is None or not self.known.keys().isdisjoint(holds):
                    clean = self._clean_copy(sender, copy)
                    posted = clean if named else posted
        finally:
            if name and status:
                gone = status.seated and status.seated.code and status.seated.id in self.known
                changes = {"posted": posted, "seated": None if gone else status.seated}
                if (after := status.model_copy(update=changes)) != status:
                    content, modified = after.model_dump_json().encode(), folder.modified(name)
                    self._displace(name, lambda: folder.write(name, content, modified))

    def _status(self, name: str) -> StatusNote | None:
        content = b""
        try:
            content = self._folder.read(name) or b""
            return read_note(StatusNote, content, self._folder.study)
        except (FolderError, NewerFormat):
            raise
        except FileError:
            if any(key.encode() in content for key in self.known):
                self._folder.remove(name)
            return None

    def _clean_copy(self, sender: str, name: str) -> PostedCopy | None:
        """Returns what takes its place. One that is unfit for use is deleted if it names them."""
        folder = self._folder
        with workspace(self._store.path, "erasing") as space:
            local = space / "copy.db"
            try:
                if not folder.fetch(name, local):
                    return None
                erased = cleanse(name, local, folder.study, self.known.values())
            except FolderError:
                raise
            except FileError:
                if self._names_someone(local):
                    folder.remove(name)
                return None
            clean, holds = name, people_in(local)
            if erased:
                clean = self._displace(name, lambda: folder.send(sender, local))
                folder.remove(name)
        self._holds[clean] = holds
        return PostedCopy(name=clean, holds=holds)

    def _displace(self, name: str, write: Callable[[], T]) -> T:
        """If there is no room for both, the old file goes first."""
        try:
            return write()
        except FolderError:
            self._folder.remove(name)
            return write()

    def _names_someone(self, path: Path) -> bool:
        if not (path.exists() and path.stat().st_size):
            return False
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as raw:
            return any(raw.find(key.encode()) >= 0 for key in self.known)
