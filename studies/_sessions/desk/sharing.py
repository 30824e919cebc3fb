"""Which folder a study shares on this computer, and the name that its files have there."""

import hashlib
import os
import platform
import re
import secrets
from dataclasses import dataclass
from pathlib import Path

from tandem.studies._common.errors import StudyError
from tandem.studies._store.database import Store
from tandem.studies._store.local import recall, remember


@dataclass(frozen=True)
class Sharing:
    root: Path
    sender: str
    host: str


def recall_sharing(store: Store) -> Sharing | None:
    """A database that has been copied to another place or computer is another sender."""
    with store.reading() as db:
        root, token = recall(db, "shared_folder"), recall(db, "shared_token")
    if root is None:
        return None
    host = platform.node().partition(".")[0]
    place = os.fsencode(f"{token}\n{host}\n{os.path.normcase(store.path.resolve())}")
    words = "-".join(re.findall("[a-z0-9]+", host.lower()))[:30] or "computer"
    return Sharing(Path(root), f"{words}-{hashlib.sha256(place).hexdigest()[:8]}", host)


def remember_sharing(store: Store, root: Path | None) -> None:
    """This does not touch the folder, which may be out of reach just now."""
    if root is not None:
        root = Path(os.path.abspath(root))  # noqa: PTH100 - `resolve` would ask the folder
        if not str(root).isprintable():
            raise StudyError(f"the name of the shared folder {str(root)!r} is not plain text")
        if store.path.absolute().is_relative_to(root):
            raise StudyError(
                f"the database {store.path} is inside {root}: it must stay on this computer's own "
                "disk, outside the shared folder"
            )
    with store.writing() as db:
        remember(db, "shared_folder", str(root) if root else None)
        remember(db, "shared_token", recall(db, "shared_token") or secrets.token_hex(8))
