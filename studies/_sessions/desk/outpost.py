"""This computer's end of the shared folder, while its study is open.

Three threads of its own use the folder, and none holds the database meanwhile. One writes the
status, from memory alone. One carries erasures and copies. One reads the others' statuses, while
somebody is looking. No method waits for the folder, but for a moment in `close`.
"""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from tandem.games._errors import TandemError
from tandem.studies._sessions.activity import Activity
from tandem.studies._sessions.desk.copies import people_in, sweep, workspace
from tandem.studies._sessions.desk.erasing import Eraser
from tandem.studies._sessions.desk.folder import (
    FolderContents,
    FolderError,
    SharedFolder,
    status_name,
)
from tandem.studies._sessions.desk.notes import PostedCopy, Seated, StatusNote
from tandem.studies._sessions.desk.sharing import Sharing
from tandem.studies._sessions.desk.watching import LabView, Lookout, duration
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import finish_erasing

BEAT_SECONDS = 2.0
LOOK_SECONDS = 1.0
COPY_SECONDS = 15.0  # at least, between two copies
CLEAN_SECONDS = 30.0
CLOSING_SECONDS = 3.0
STALLED_SECONDS = 5.0
_COPY_SHARE = 0.05  # of the time, at most, goes into making copies
_WANTED_SECONDS = 3.0


@dataclass(frozen=True)
class LocalState:
    """What the study knows without asking its database."""

    computer: int | None
    computers: int
    protocol: str  # its id
    activity: Activity | None  # while there is a session
    cut_short: bool  # a session was
    trouble: str


class _Rounds:
    """Repeats some work on a thread that does not keep the program alive."""

    def __init__(self, name: str, work: Callable[[], None], seconds: float) -> None:
        self._work, self._seconds = work, seconds
        self.trouble = ""
        self._wake, self._last = threading.Event(), False
        self.thread = threading.Thread(target=self._run, name=name, daemon=True)

    def wake(self) -> None:
        self._wake.set()

    def finish(self) -> None:
        """After one more round."""
        self._last = True
        self.wake()

    def _run(self) -> None:
        while True:
            self._wake.clear()
            last = self._last
            try:
                self._work()
            except Exception as error:
                if not isinstance(error, TandemError | OSError) and str(error) != self.trouble:
                    logging.getLogger(__name__).exception("sharing failed")
                self.trouble = str(error)
            else:
                self.trouble = ""
            if last:
                return
            self._wake.wait(self._seconds)


class Outpost:
    def __init__(
        self, sharing: Sharing, study: str, store: Store, state: Callable[[], LocalState]
    ) -> None:
        self.sharing, self.study, self._store, self._state = sharing, study, store, state
        self._folder = SharedFolder(sharing.root, study)
        self._eraser, self._lookout = Eraser(self._folder, store), Lookout(self._folder)
        self.erased = 0  # how many people the folder has had erased here
        self._posted: PostedCopy | None = None
        self._copied: tuple[int, int] | None = None  # the database's revision in that copy
        self._behind_since: float | None = None
        self._copy_due = self._clean_due = self._wanted_until = 0.0
        self._cleaning_trouble = ""
        self._named: str | None = None  # the id of the person whose code is in the posted status
        self._closing = self._leaving = False
        self._beats = _Rounds("desk status", self._beat, BEAT_SECONDS)
        self._copies = _Rounds("desk copies", self._exchange, BEAT_SECONDS)
        self._looks = _Rounds("desk view", self._look, LOOK_SECONDS)
        sweep(store.path)
        for rounds in (self._beats, self._copies, self._looks):
            rounds.thread.start()

    def view(self) -> LabView:
        """As last read. The folder is read for as long as this is asked for."""
        resting = time.monotonic() > self._wanted_until
        self._wanted_until = time.monotonic() + _WANTED_SECONDS
        if resting:
            self._looks.wake()
        state = self._state()
        problems = [*self.troubles, self._looks.trouble, *self._eraser.faults]
        return self._lookout.view(state.computers, state.protocol, [*filter(None, problems)])

    @property
    def troubles(self) -> list[str]:
        """Why this computer's status, copy or erasures are not getting through."""
        if (stalled := self._folder.stalled_seconds) > STALLED_SECONDS:
            return [str(self._folder.error(f"it has not answered for {duration(stalled)}"))]
        lines = (self._cleaning_trouble, self._beats.trouble, self._copies.trouble)
        return [*dict.fromkeys(filter(None, lines))]

    def hurry(self) -> None:
        """Something has happened that should not wait for the next round."""
        self._copy_due = 0.0
        self._copies.wake()
        self._beats.wake()

    def close(self, leave: bool = False) -> None:
        """Post a last copy and status, or `leave` and take them away, if that can be done soon."""
        self._closing, self._leaving = True, leave
        self._wanted_until = 0.0
        self.hurry()
        give_up = time.monotonic() + CLOSING_SECONDS
        for rounds in (self._looks, self._copies, self._beats):
            rounds.finish()
            while rounds.thread.is_alive() and time.monotonic() < give_up:
                if self._folder.stalled_seconds > CLOSING_SECONDS / 3:
                    break
                rounds.thread.join(0.02)
        self._folder.abandon()
        sweep(self._store.path)

    def _look(self) -> None:
        if time.monotonic() < self._wanted_until:
            self._lookout.look()

    def _beat(self) -> None:
        name = status_name(self.sharing.sender)
        if self._leaving:
            self._folder.remove(name)
            return
        state = self._state()
        activity = None if self._closing else state.activity
        status = self._status(state, activity)
        try:
            self._folder.write(name, status.model_dump_json().encode())
        except FolderError:
            if self._named in self._eraser.known:
                self._folder.remove(name)
            raise
        self._named = status.seated.id if status.seated and status.seated.code else None

    def _status(self, state: LocalState, activity: Activity | None) -> StatusNote:
        now, since = time.monotonic(), None
        if self._store.revision != self._copied:
            since = self._behind_since or now
        self._behind_since = since
        troubles = (state.trouble, self._cleaning_trouble, self._copies.trouble)
        return StatusNote(
            study=self.study,
            beat=secrets.token_hex(4),
            host=self.sharing.host,
            computer=state.computer,
            state="closed" if self._closing else "in session" if activity else "idle",
            cut_short=state.cut_short,
            protocol=state.protocol,
            seated=self._seated(activity) if activity else None,
            posted=self._posted,
            behind=since and now - since,
            troubles=tuple(filter(None, troubles)),
        )

    def _seated(self, activity: Activity) -> Seated:
        erased = activity.erased or activity.person.id in self._eraser.known
        return Seated(
            id=activity.person.id,
            code=None if erased else activity.person.code,
            step="erased" if erased else activity.place,
            progress=activity.progress,
            seconds=activity.seconds,
            trouble=activity.trouble,
        )

    def _exchange(self) -> None:
        contents = self._folder.contents()
        self.erased += self._eraser.receive(contents)
        if (activity := self._state().activity) is None or activity.erased:
            finish_erasing(self._store)  # rewriting the file would hold up a participant
        elif activity.person.id in self._eraser.known:
            activity.withdrawn = activity.erased = True
        posted = self._posted
        if posted and (self._leaving or not self._eraser.known.keys().isdisjoint(posted.holds)):
            self._posted, self._copied, self._copy_due = None, None, 0.0
        elif posted and self._folder.modified(posted.name) is None:
            self._posted = self._copied = None
        with contextlib.ExitStack() as afterwards:
            # An erasure comes first, since the program may be about to end.
            if self._eraser.has_news or (self._cleaning_trouble and self._closing):
                self._clean()
                contents = self._folder.contents()
            elif time.monotonic() >= self._clean_due:
                afterwards.callback(self._clean)
            if posted and not self._posted:
                self._folder.remove(posted.name)
            due = self._closing or time.monotonic() >= self._copy_due
            if due and not self._leaving and self._store.revision != self._copied:
                self._copy()
            if self._posted or self._leaving:
                self._tidy(contents)

    def _clean(self) -> None:
        try:
            self._eraser.spread()
        except FolderError as error:
            self._cleaning_trouble, self._clean_due = str(error), 0.0
        else:
            self._cleaning_trouble, self._clean_due = "", time.monotonic() + CLEAN_SECONDS

    def _copy(self) -> None:
        began, revision = time.monotonic(), self._store.revision
        self._copy_due = began + COPY_SECONDS
        with workspace(self._store.path, "sharing") as space:
            self._store.copy_to(copy := space / "copy.db")
            holds = people_in(copy)
            if self._copy_due:  # unless hurried meanwhile
                self._copy_due = max(
                    self._copy_due, began + (time.monotonic() - began) / _COPY_SHARE
                )
            name = self._folder.send(self.sharing.sender, copy)
        self._posted, self._copied = PostedCopy(name=name, holds=holds), revision
        self._behind_since = began
        self._beats.wake()

    def _tidy(self, contents: FolderContents) -> None:
        """One that is open elsewhere stays until a later round."""
        sender, keep = self.sharing.sender, self._posted and self._posted.name
        old = [name for name, owner in contents.copies.items() if owner == sender and name != keep]
        old += [
            name for name in contents.drafts if name.startswith(f"{sender}.") and ".db." in name
        ]
        for name in old:
            with contextlib.suppress(FolderError):
                self._folder.remove(name)
