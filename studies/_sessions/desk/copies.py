"""Taking a copy out of the shared folder, and making it fit to use."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args

from tandem.studies._common.errors import FileError, StoreError
from tandem.studies._common.writing import draft_of, make_folder
from tandem.studies._sessions.desk.folder import is_whole
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import Erasure, finish_erasing, follow_erasures, unerased
from tandem.studies._store.strangers import check_stranger

Purpose = Literal["sharing", "erasing", "gathering"]


@contextlib.contextmanager
def workspace(db: Path, purpose: Purpose) -> Iterator[Path]:
    """A folder beside the database, where `sweep` can find it after a kill."""
    with draft_of(db.with_name(f"{purpose}-{db.name}")) as folder:
        make_folder(folder)
        yield folder


def sweep(db: Path) -> None:
    """An old workspace may hold the data of someone who has been erased since."""
    for purpose in get_args(Purpose):
        with draft_of(db.with_name(f"{purpose}-{db.name}")):
            pass


def cleanse(name: str, fetched: Path, study: str, erasures: Iterable[Erasure]) -> int:
    """Check the copy, erase these people from it, and count them.

    A `FileError` says what is wrong, in words that follow the file's name.
    """
    if not is_whole(name, fetched):
        raise FileError("is half-written or damaged: its checksum is wrong")
    try:
        check_stranger(fetched, study)
        with Store(fetched, "write") as store:
            erased = follow_erasures(store, erasures)
            finish_erasing(store)
            return erased
    except StoreError as error:
        cause = str(error).removeprefix(f"cannot use {fetched}: ")
        raise FileError(f"cannot be used: {cause}") from error


def people_in(copy: Path) -> tuple[str, ...]:
    with Store(copy, "read") as store, store.reading() as db:
        return tuple(sorted(unerased(db)))
