"""Writing files so that each appears whole or not at all, and so does a set of them."""

import contextlib
import glob
import itertools
import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, BinaryIO

from tandem.studies._common.errors import FileError

# A draft that a kill leaves behind may hold participants' data, so it is never hidden.
_UNFINISHED = ".tandem-unfinished"
_LONGEST_STEM = 50  # characters of up to four bytes, in a name of at most 255
_IN_USE = 5, 32  # the errors of Windows for a file that is open elsewhere
_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.4  # seconds


@contextlib.contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A free name beside `path`. Whatever is left under it, or by a killed writer, is removed."""
    stem = path.name[:_LONGEST_STEM]
    try:
        yield path.with_name(f"{stem}.{secrets.token_hex(4)}{_UNFINISHED}")
    finally:
        _remove_drafts(path)


def _drafts(path: Path) -> list[Path]:
    pattern = f"{glob.escape(path.name[:_LONGEST_STEM])}.{'?' * 8}{_UNFINISHED}*"
    with contextlib.suppress(OSError):
        return list(path.parent.glob(pattern))
    return []


def has_drafts(path: Path) -> bool:
    return bool(_drafts(path))


def _remove_drafts(path: Path) -> None:
    with contextlib.suppress(OSError):
        for draft in _drafts(path):
            shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def move(source: Path, target: Path) -> None:
    """Windows refuses while either is open, as a new file is for a moment in a virus scanner."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    source.replace(target)


@contextlib.contextmanager
def _synced(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _cannot_write(path: Path, error: OSError) -> FileError:
    locked = isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113
    hint = ". If it is open in another program, close it there" * locked
    return FileError(f"cannot write {path}: {error.strerror}{hint}")


def write_bytes(path: Path, content: bytes) -> None:
    try:
        with draft_of(path) as draft:
            with _synced(draft) as file:
                file.write(content)
            move(draft, path)
    except OSError as error:
        raise _cannot_write(path, error) from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, encoded(text))


def encoded(text: str) -> bytes:
    return text.replace("\n", os.linesep).encode()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot make the folder {path}: {error.strerror}") from error


def free_name(path: Path, content: bytes) -> Path:
    """`path`, or else name-2.ext and so on: the first under which nothing would be lost."""

    def free(name: Path) -> bool:
        with contextlib.suppress(OSError):
            return name.read_bytes() == content
        return not os.path.lexists(name)

    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(filter(free, itertools.chain([path], numbered)))


def write_together(folder: Path, contents: Mapping[str, IO[bytes]]) -> None:
    """The folder never holds some old and some new ones of these files. Others are left alone.

    The first file is the first to go and the last to come, so a set that has it is whole.
    """
    outside, inside = folder.absolute(), folder / next(iter(contents))
    existing = os.path.lexists(folder)
    make_folder(folder if existing else outside.parent)
    try:
        with draft_of(inside if existing else outside) as draft:
            draft.mkdir()
            for name, content in contents.items():
                content.seek(0)
                with _synced(draft / name) as file:
                    shutil.copyfileobj(content, file)
            if existing:
                _swap(folder, draft, list(contents))
            else:
                move(draft, folder)
    except OSError as error:
        raise _cannot_write(folder, error) from error
    if existing and outside.name:
        _remove_drafts(outside)


def _swap(folder: Path, draft: Path, names: list[str]) -> None:
    """Windows cannot move a file that is open in Excel. All is then put back."""
    old = [name for name in names if os.path.lexists(folder / name)]
    moves = [(folder / name, draft / f"{name}.old") for name in old]
    moves += [(draft / name, folder / name) for name in reversed(names)]
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            try:
                move(source, target)
            except OSError as error:
                raise _cannot_write(folder / source.name, error) from error
            undo.callback(move, target, source)
        undo.pop_all()


def write_folder(folder: Path, source: Path) -> None:
    """A copy of `source` takes the place of all that is in the folder."""
    target = folder.resolve()
    if target in (Path.cwd(), *Path.cwd().parents):
        raise FileError(f"cannot replace the folder that you are in, {target}: name another")
    make_folder(target.parent)
    try:
        with draft_of(target) as draft, contextlib.ExitStack() as undo:
            draft.mkdir()
            shutil.copytree(source, draft / "new", copy_function=shutil.copyfile)
            shutil.copymode(draft, draft / "new")
            if target.exists():
                move(target, draft / "old")
                undo.callback(move, draft / "old", target)
            move(draft / "new", target)
            undo.pop_all()
    except OSError as error:
        raise _cannot_write(folder, error) from error
