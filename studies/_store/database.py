"""Opening a Tandem database, and transactions on it.

The journal is SQLite's rollback journal and not its write-ahead log: between writes all the data
is in the one file, so a copy of that file is a whole copy.
"""

import contextlib
import functools
import os
import shutil
import sqlite3
import tempfile
import threading
import time
import urllib.parse
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, Self

from sqlite_utils import Database

from tandem.studies._common.errors import StoreError
from tandem.studies._common.writing import draft_of, move
from tandem.studies._store.schema import APPLICATION_ID, MIGRATIONS

PROGRAM_VERSION = version("tandem-lab")
LOCK_PATIENCE_SECONDS = 3.0
_PAGES_AT_ONCE = 64
_PAUSE_SECONDS = 0.001

Access = Literal["create", "write", "read", "memory"]

_DAMAGED = "the file is damaged; copy it again from where it came, or use a backup"
# The file has to be recovered from a crash, or is in WAL mode in a folder that cannot be written.
_NEEDS_WRITING = (
    sqlite3.SQLITE_READONLY_ROLLBACK,
    sqlite3.SQLITE_READONLY_DIRECTORY,
    sqlite3.SQLITE_READONLY_RECOVERY,
    sqlite3.SQLITE_CANTOPEN,
)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has locked it",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it is read-only, or has been moved",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened for writing",
    sqlite3.SQLITE_NOTADB: "it is not a SQLite database",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_IOERR: "the disk reported an error, and may be full or unplugged",
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _uri_path(path: Path) -> str:
    text = path.absolute().as_posix()
    return urllib.parse.quote(os.fsencode(text if text.startswith("/") else f"/{text}"), "/:")


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0)


@functools.cache
def _known() -> set[str]:
    with contextlib.closing(Database(memory=True)) as empty:
        return {migration.name for migration in MIGRATIONS.pending(empty)}


def _applied(db: Database) -> set[str]:
    return {migration.name for migration in MIGRATIONS.applied(db)}


def _copy(source: Database, target: Database) -> None:
    source.execute("BEGIN")
    try:
        source.table_names()  # takes the lock, or gives up; `backup` would wait for ever
        source.conn.backup(target.conn)
    finally:
        source.conn.rollback()


def _insist_on_folder(path: Path) -> None:
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises on some names
        raise StoreError(f"cannot use {path}: there is no folder {path.parent}")


class Store:
    """One database, checked and then created or migrated as it opens. Any thread may use it."""

    def __init__(self, path: Path, access: Access = "create") -> None:
        """With "write" or "read" the file must exist, and "read" never changes a byte of it.

        With "memory" there is no file, and `path` is only a name.
        """
        self.path = path
        self._lock, self._writes, self._closed = threading.Lock(), 0, False
        _insist_on_folder(path)
        if access in ("write", "read") and not os.path.isfile(path):  # noqa: PTH113
            raise StoreError(f"cannot use {path}: there is no such file")
        with contextlib.ExitStack() as resources:
            self._resources = resources
            with self._explained():
                self._connect(path, {"read": "ro", "memory": "memory"}.get(access, "rwc"))
            if access == "read":
                self._prepare_to_read()
            else:
                self._prepare_to_write(may_be_empty=access != "write")
            self._resources = resources.pop_all()

    def _connect(self, path: Path | None, mode: str) -> None:
        """Without a path, SQLite makes a temporary file that not even a kill leaves behind."""
        # Not `as_uri`, whose form of a network path SQLite refuses.
        connection = sqlite3.connect(
            f"file://{_uri_path(path)}?mode={mode}" if path else "",
            timeout=LOCK_PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        self._resources.callback(connection.close)
        self._db = Database(connection, execute_plugins=False)
        self._file = None if mode == "memory" else path

    def _prepare_to_write(self, may_be_empty: bool = False) -> None:
        with self._explained():
            self._db.execute("PRAGMA foreign_keys = ON")
            # EXTRA also syncs the folder, so that a power failure cannot undo a commit.
            self._db.execute("PRAGMA synchronous = EXTRA")
            self._db.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the disk's cache
            self._db.execute("PRAGMA secure_delete = ON")
        with self.reading() as db:
            self._check(db, may_be_empty)
        with self.writing() as db:
            MIGRATIONS.apply(db)

    def _prepare_to_read(self) -> None:
        """A file that needs migrating, or recovering from a crash, gets that in a private copy."""
        try:
            with self.reading() as db:
                self._check(db)
                if _applied(db) == _known():
                    return
            original = self._db
            self._connect(None, "rw")
            with self._explained():
                _copy(original, self._db)
        except StoreError as error:
            if _code(error.__cause__) not in _NEEDS_WRITING:
                raise
            self._connect_to_copied_files()
        self._prepare_to_write()

    def _connect_to_copied_files(self) -> None:
        try:
            copy = Path(self._resources.enter_context(tempfile.TemporaryDirectory())) / "copy"
            for suffix in ("", "-journal", "-wal"):
                if (file := Path(f"{self.path.resolve()}{suffix}")).exists():
                    shutil.copyfile(file, f"{copy}{suffix}")
        except OSError as error:
            raise StoreError(f"cannot make a working copy of {self.path}: {error}") from error
        with self._explained():
            self._connect(copy, "rw")

    def _check(self, db: Database, may_be_empty: bool = False) -> None:
        """Before any write too, which would pad a file that was cut short and so hide that."""

        def pragma(name: str) -> Any:
            return db.execute(f"PRAGMA {name}").fetchone()[0]

        tables, page = db.table_names(), pragma("page_size")
        size = self._file.stat().st_size if self._file else 0
        if tables and pragma("application_id") != APPLICATION_ID:
            cause = "it is another program's database"
        # SQLite notices missing pages, but reads the missing end of the last one as zeros.
        elif size % page and size < page * max(pragma("page_count"), 1):
            cause = f"{_DAMAGED} (its end is missing)"
        elif pragma("integrity_check(1)") != "ok":
            cause = _DAMAGED
        elif not (tables or may_be_empty):
            cause = "it is empty"
        elif _applied(db) - _known():
            cause = "a newer Tandem wrote it; please upgrade"
        else:
            return
        raise StoreError(f"cannot use {self.path}: {cause}")

    def reading(self) -> contextlib.AbstractContextManager[Database]:
        return self._transaction("BEGIN")

    @contextlib.contextmanager
    def writing(self) -> Iterator[Database]:
        """All of the block is on disk when it ends, or none of it is and it raises `StoreError`."""
        # IMMEDIATE waits for another writer. A plain BEGIN would fail at once after a read.
        with self._transaction("BEGIN IMMEDIATE") as db:
            before = db.conn.total_changes
            yield db
            self._writes += db.conn.total_changes != before
        with self._lock, contextlib.suppress(sqlite3.Error):
            self._leave_wal_mode()

    @property
    def revision(self) -> tuple[int, int]:
        """Differs after a write, whether by this program or another. It waits for no lock."""
        try:
            return self._writes, self.path.stat().st_mtime_ns
        except OSError:
            return self._writes, 0

    def _leave_wal_mode(self) -> None:
        """Another tool may choose it at any time. While that tool is open, the mode stays."""
        if self._db.journal_mode == "wal":
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            self._db.execute("PRAGMA journal_mode = DELETE").fetchall()

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        with self._lock, self._explained():
            try:
                self._db.conn.execute(begin)
                yield self._db
                self._db.conn.execute("COMMIT")
            finally:
                self._db.conn.rollback()

    @contextlib.contextmanager
    def _explained(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            # Rolling back to a savepoint can fail in turn; the first error is the cause.
            first: BaseException = error
            while isinstance(first.__context__, sqlite3.Error):
                first = first.__context__
            cause = _CAUSES.get(_code(first) & 0xFF, str(first))
            raise StoreError(f"cannot use {path or self.path}: {cause}") from first

    def rewrite(self) -> None:
        """Build the file afresh, so that no trace of a deleted row stays in it."""
        with self._lock, self._explained():
            self._db.execute("VACUUM")
            self._db.execute("PRAGMA journal_mode = DELETE")  # in case another tool began a log

    def copy_to(self, target: Path) -> None:
        """Write a verified copy to a new file, while other threads go on using the database.

        It has no trace of a deleted row, and none of this computer's settings, so it cannot give
        out the same slots again.
        """
        with (
            self._explained(target),
            contextlib.closing(sqlite3.connect(target, isolation_level=None)) as copy,
        ):
            copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
            with self._lock:
                self._db.conn.backup(copy, pages=_PAGES_AT_ONCE, progress=self._give_way)
            copy.executescript("PRAGMA journal_mode = OFF; DELETE FROM local; VACUUM")
        Store(target, "read").close()

    def _give_way(self, status: int, *_pages: int) -> None:
        """SQLite adds to the copy whatever this connection writes between two of its steps."""
        if status == sqlite3.SQLITE_BUSY:  # or `backup` would wait for ever
            raise StoreError(f"cannot use {self.path}: {_CAUSES[status]}")
        self._lock.release()
        try:
            time.sleep(_PAUSE_SECONDS)
        finally:
            self._lock.acquire()
        if self._closed:
            raise StoreError(f"cannot use {self.path}: it has been closed")

    def back_up(self, target: Path) -> None:
        """Write a copy, which takes its name only once it has been verified."""
        if os.path.lexists(target):
            raise StoreError(f"cannot back up to {target}: it already exists")
        _insist_on_folder(target)
        with draft_of(target) as draft:
            try:
                self.copy_to(draft)
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                move(draft, target)
            except OSError as error:
                raise StoreError(f"cannot back up to {target}: {error.strerror}") from error
            except StoreError as error:
                raise StoreError(str(error).replace(str(draft), str(target))) from error

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
