"""Using the shared folder once, from a command, without becoming one of the lab's computers."""

from dataclasses import dataclass
from pathlib import Path

from tandem.studies._common.errors import StudyError
from tandem.studies._common.folders import study_db
from tandem.studies._common.words import counted
from tandem.studies._protocol.reading import load
from tandem.studies._sessions.desk.erasing import Eraser
from tandem.studies._sessions.desk.folder import FolderError, SharedFolder
from tandem.studies._sessions.desk.gathering import gather
from tandem.studies._sessions.desk.sharing import recall_sharing, remember_sharing
from tandem.studies._sessions.desk.watching import LabView, Lookout
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import finish_erasing, unerased
from tandem.studies._store.histories import Preferences
from tandem.studies._store.local import recall
from tandem.studies._store.merge import Merged
from tandem.studies._store.participants import insist_on_study, study_names


@dataclass(frozen=True)
class DeskVisit:
    view: LabView
    db: Path
    erased: int  # from the database, as the folder asked
    merged: Merged | None


def visit_desk(
    file: Path,
    db: Path | None,
    root: Path | None,
    gathering: bool = False,
    despite_conflicts: bool = False,
    prefer: Preferences | None = None,
) -> DeskVisit:
    """Carry erasures both ways, gather if asked, and read every status. `root` is remembered."""
    protocol = load(file)
    db = db or study_db(protocol.name)
    unknown = StudyError(f"{db} has no shared folder yet: name one with --shared")
    if root is None and not db.exists():
        raise unknown
    if root is not None:
        named = SharedFolder(root.absolute(), protocol.name)
        named.patiently(named.contents)
    with Store(db) as store:
        with store.reading() as tables:
            insist_on_study(tables, protocol.name, db)
        if root is not None:
            remember_sharing(store, root)
        if (sharing := recall_sharing(store)) is None:
            raise unknown
        folder, merged = SharedFolder(sharing.root, protocol.name), None
        if gathering:
            merged = gather(folder, store, sharing.sender, despite_conflicts, prefer)
        erased, problems = _carry(folder, store)
    lookout = Lookout(folder)
    folder.patiently(lookout.look)
    view = lookout.view(protocol.lab.computers, protocol.id, problems)
    return DeskVisit(view, db, erased, merged)


def share_erasures(db: Path) -> str:
    """Take the database's erasures to its shared folder, if it has one, and say how that went."""
    with Store(db, "write") as store:
        with store.reading() as tables:
            names = study_names(tables)
        if not (names and (sharing := recall_sharing(store))):
            return ""
        try:
            _, problems = _carry(SharedFolder(sharing.root, min(names)), store)
        except FolderError as error:
            problems = [str(error)]
    if problems:
        return f"warning: {problems[0]}. Tandem tries again whenever the study is open."
    return f"They are erased from {sharing.root} too, and the lab's computers will follow."


def follow_folder(db: Path) -> str:
    """Erase those whom the database's shared folder asks for, and say so if there is any news."""
    with Store(db, "read") as store, store.reading() as tables:
        names, root = study_names(tables), recall(tables, "shared_folder")
        present = unerased(tables)
    if not (names and root):
        return ""
    folder = SharedFolder(Path(root), min(names))
    try:
        contents = folder.patiently(folder.contents)
    except FolderError as error:
        return f"warning: {error}, so someone who has been erased there may still be in {db}"
    if present.isdisjoint(contents.erasures):
        return ""
    with Store(db, "write") as store:
        erased, problems = _carry(folder, store)
    said = f"Erased from {db}, as the shared folder asked: {counted(erased, 'participant')}."
    return "\n".join([said, *(f"warning: {problem}" for problem in problems)])


def _carry(folder: SharedFolder, store: Store) -> tuple[int, list[str]]:
    eraser = Eraser(folder, store)
    erased = folder.patiently(lambda: eraser.receive(folder.contents()))
    finish_erasing(store)
    try:
        folder.patiently(eraser.spread)
    except FolderError as error:
        return erased, [str(error), *eraser.faults]
    return erased, eraser.faults
