"""Reading every computer's status, and saying how old each is without trusting its clock.

A status that has been seen to change is timed by this computer's monotonic clock. Until then, its
age is the difference between its file's date and that of a file made just now in the same folder.
"""

import functools
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tandem.studies._common.errors import FileError
from tandem.studies._common.words import counted, listed
from tandem.studies._sessions.desk.folder import FolderContents, FolderError, SharedFolder
from tandem.studies._sessions.desk.notes import StatusNote, one_line, read_note

SILENT_SECONDS = 15.0
STALE_SECONDS = 120.0
_MOST_COMPUTERS, _MOST_STRAYS, _MOST_ABSENT = 500, 5, 20


@dataclass(frozen=True)
class LabComputer:
    """A row of the desk."""

    sender: str  # begins the names of its files
    host: str
    computer: int | None
    state: str  # idle, in session or closed
    code: str | None
    step: str | None
    progress: float | None  # through the sitting, from 0 to 1
    step_seconds: float | None
    silent_seconds: float  # since its last sign of life
    has_copy: bool
    behind_seconds: float | None  # for how long it has had data that is not in its copy
    troubles: list[str]

    @property
    def cells(self) -> list[str]:
        """Under `DESK_COLUMNS`."""
        behind = self.behind_seconds
        copy = "up to date" if behind is None else f"{duration(behind)} behind"
        if behind is None and self.silent_seconds > SILENT_SECONDS and self.state != "closed":
            copy = "as last heard"
        return [
            str(self.computer or ""),
            self.host,
            self.code or "",
            self.step or self.state,
            "" if self.progress is None else f"{self.progress:.0%}",
            "" if self.step_seconds is None else duration(self.step_seconds),
            f"{duration(self.silent_seconds)} ago",
            copy if self.has_copy else "none",
        ]


DESK_COLUMNS = ("Computer", "Name", "Who", "Step", "Done", "On it for", "Last heard", "Copy")


@dataclass(frozen=True)
class LabView:
    folder: Path
    computers: list[LabComputer] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # with the folder, or with files in it
    absent: list[int] = field(default_factory=list)  # the lab's numbers that have no status

    @property
    def summary(self) -> str:
        seated = sum(one.state == "in session" for one in self.computers)
        parts = [f"{counted(seated, 'computer')} in session"]
        if self.absent:
            few = [*map(str, self.absent[:_MOST_ABSENT])]
            few += [f"{len(self.absent) - len(few)} more"] * (len(self.absent) > len(few))
            parts.append(f"nothing heard from computer {listed(few)}")
        return f"{'  ·  '.join(parts)}\nShared folder: {self.folder}"

    @property
    def alarms(self) -> list[str]:
        """Every problem and every computer's trouble, as sentences."""
        lines = [*self.problems]
        for one in self.computers:
            who = f"computer {one.computer}" if one.computer else one.host
            lines += [f"{who}: {trouble}" for trouble in one.troubles]
        return [f"{line[:1].upper()}{line[1:]}." for line in lines]


def duration(seconds: float) -> str:
    for size, unit in ((86_400, "days"), (3600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{seconds // size:.0f} {unit}"
    return f"{seconds:.0f} s"


@dataclass(frozen=True)
class _Heard:
    status: StatusNote
    at: float  # by `time.monotonic`


class Lookout:
    """One thread may `look` while others ask for the `view`."""

    def __init__(self, folder: SharedFolder) -> None:
        self._folder = folder
        self._heard: dict[str, _Heard] = {}
        self._problems: list[str] = []
        self._looked: float | None = None
        self.contents = FolderContents()

    @property
    def statuses(self) -> dict[str, StatusNote]:
        return {sender: heard.status for sender, heard in self._heard.items()}

    def look(self) -> None:
        folder, began = self._folder, time.monotonic()
        contents, heard, problems = folder.contents(), {}, []
        # After a break in looking, a status that has changed may have done so long ago.
        lately = self._looked is not None and began - self._looked < SILENT_SECONDS / 3
        offset = functools.cache(lambda: time.monotonic() - folder.now())
        for sender, name in sorted(contents.statuses.items())[:_MOST_COMPUTERS]:
            before = self._heard.get(sender)
            if before:
                heard[sender] = before
            try:
                if (content := folder.read(name)) is None:
                    continue
                status = read_note(StatusNote, content, folder.study)
            except FolderError:
                raise
            except FileError as error:
                problems.append(one_line(f"{name} {error}"))
                continue
            at = time.monotonic()
            if before and before.status.beat == status.beat:
                at = before.at
            elif not (before and lately) and (modified := folder.modified(name)) is not None:
                at = min(at, modified + offset())
            heard[sender] = _Heard(status, at)
        if (more := len(contents.statuses) - _MOST_COMPUTERS) > 0:
            problems.append(f"{counted(more, 'status', 'statuses')} over the limit went unread")
        problems += [
            one_line(f"{name} is not a file that Tandem left: it is not gathered or erased from")
            for name in sorted(contents.strays)[:_MOST_STRAYS]
        ]
        self.contents, self._heard, self._problems = contents, heard, problems
        self._looked = time.monotonic()

    def view(self, computers: int, protocol: str, problems: Sequence[str] = ()) -> LabView:
        """`computers` and `protocol` are the lab's size and the protocol's id, as known here."""
        heard, copied = self._heard, set(self.contents.copies.values())
        numbered = defaultdict(list)
        for sender, one in heard.items():
            numbered[one.status.computer].append(sender)
        rows = [_row(sender, one, sender in copied, protocol) for sender, one in heard.items()]
        rows.sort(key=lambda row: (row.computer is None, row.computer, row.sender))
        for row in rows:
            if row.computer and numbered[row.computer][1:]:
                row.troubles.append("another computer has this number")
        twins = [
            f"{listed(senders)} are each computer {number}, and would give out the same slots: "
            "renumber one, or if it is out of use, gather and then delete its files"
            for number, senders in numbered.items()
            if number and senders[1:]
        ]
        absent = [n for n in range(1, computers + 1) if n not in numbered]
        lines = [*dict.fromkeys([*problems, *twins, *self._problems])]
        known = self._looked is not None and computers > 1
        return LabView(self._folder.root, rows, lines, absent if known else [])


def _row(sender: str, heard: _Heard, has_copy: bool, protocol: str) -> LabComputer:
    status, silent = heard.status, max(time.monotonic() - heard.at, 0)
    seated, closed = status.seated, status.state == "closed"
    behind = None if status.behind is None else status.behind + silent
    troubles = [seated.trouble] if seated and seated.trouble else []
    if silent > SILENT_SECONDS and not closed:
        troubles.insert(0, "no sign of life: it has crashed, or cannot write to the folder")
    if status.cut_short:
        troubles.append("a session was cut short there, and is waiting for the PIN")
    if behind is not None and closed:
        troubles.append("it was closed before its last data was copied: open the study there")
    elif behind is not None and behind > STALE_SECONDS:
        troubles.append("its copy is stale")
    if protocol and status.computer and status.protocol != protocol:
        troubles.append("its protocol differs from the one here")
    return LabComputer(
        sender=sender,
        host=status.host,
        computer=status.computer,
        state=status.state,
        code=seated.code if seated else None,
        step=seated.step if seated else None,
        progress=seated.progress if seated else None,
        step_seconds=seated.seconds + silent if seated else None,
        silent_seconds=silent,
        has_copy=has_copy,
        behind_seconds=behind,
        troubles=[*troubles, *status.troubles],
    )
