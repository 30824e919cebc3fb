"""Merging the copies in the shared folder. One that is unfit is left out, and stops no other."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tandem.games._errors import TandemError
from tandem.studies._common.errors import FileError, StoreError, StudyError
from tandem.studies._sessions.desk.copies import cleanse, workspace
from tandem.studies._sessions.desk.erasing import Eraser
from tandem.studies._sessions.desk.folder import FolderError, SharedFolder, is_copy_of
from tandem.studies._sessions.desk.notes import one_line
from tandem.studies._sessions.desk.watching import Lookout
from tandem.studies._store.database import Store
from tandem.studies._store.histories import Preferences
from tandem.studies._store.merge import Merged, merge

_ROUNDS = 3  # a computer may replace its copy between the listing and the reading


def gather(
    folder: SharedFolder,
    store: Store,
    sender: str,
    despite_conflicts: bool = False,
    prefer: Preferences | None = None,
    cancelled: Callable[[], bool] = bool,
    turn: contextlib.AbstractContextManager[object] | None = None,
) -> Merged:
    """All but the copy of `sender`, which is this computer. The merge itself waits for `turn`.

    In `prefer` and in the report, a copy goes by a name such as computer3.
    """
    with workspace(store.path, "gathering") as space:
        fetch = _Fetch(folder, store, sender, space)
        folder.patiently(fetch.run, cancelled)
        copies = sorted(fetch.copies, key=lambda path: (len(path.name), path.name))
        local = {Path(path.name): path for path in copies}
        chosen = {who: local.get(path, path) for who, path in (prefer or {}).items()}

        def plain(text: str) -> str:
            return text.replace(f"{space}{os.sep}", "")

        with turn or contextlib.nullcontext():
            if cancelled():
                raise StudyError("the gathering was given up")
            try:
                report = merge(copies, store, despite_conflicts, chosen)
            except TandemError as error:
                kind = StoreError if isinstance(error, StoreError) else StudyError
                raise kind(plain(str(error))) from error
    return replace(
        report,
        erased=report.erased + fetch.erased,
        conflicts=[*map(plain, report.conflicts)],
        notes=[*map(plain, report.notes)],
        forks=[
            replace(fork, branches={plain(file): far for file, far in fork.branches.items()})
            for fork in report.forks
        ],
        left_out=[*fetch.faults.values()],
    )


class _Fetch:
    def __init__(self, folder: SharedFolder, store: Store, sender: str, space: Path) -> None:
        self._folder, self._space = folder, space
        self._lookout, self._eraser = Lookout(folder), Eraser(folder, store)
        self._done = {sender}
        self.copies: list[Path] = []
        self.faults: dict[str, str] = {}
        self.erased = 0

    def run(self) -> None:
        for _ in range(_ROUNDS):
            self._lookout.look()
            self.erased += self._eraser.receive(self._lookout.contents)
            waiting = {s: names for s, names in self._offers().items() if s not in self._done}
            for sender, names in waiting.items():
                self._take(sender, names)
            if self._done.issuperset(waiting):
                return

    def _offers(self) -> dict[str, list[str]]:
        """A network drive's listing may be seconds old, so a status may know of a newer copy."""
        contents, offers = self._lookout.contents, dict[str, list[str]]()
        for sender, status in self._lookout.statuses.items():
            name = status.posted.name if status.posted else ""
            offers[sender] = [name] * (is_copy_of(sender, name) and name not in contents.strays)
        for name, sender in sorted(contents.copies.items()):
            offers[sender] = [*dict.fromkeys([*offers.get(sender, []), name])]
        return offers

    def _label(self, sender: str) -> str:
        numbers = {key: status.computer for key, status in self._lookout.statuses.items()}
        number = numbers.get(sender)
        return f"computer{number}" if number and Counter(numbers.values())[number] == 1 else sender

    def _take(self, sender: str, names: list[str]) -> None:
        label = self._label(sender)
        self.faults[sender] = f"{label} has no copy in the folder"
        for name in names:
            local = self._space / label
            while local in self.copies:
                local = local.with_name(f"{local.name}+")
            try:
                if not self._folder.fetch(name, local):
                    continue
                cleanse(name, local, self._folder.study, self._eraser.known.values())
            except FolderError:
                raise
            except FileError as error:
                self.faults[name] = one_line(f"the copy of {label}, {name}, {error}")
            else:
                self.copies.append(local)
            self._done.add(sender)
            self.faults.pop(sender, None)
