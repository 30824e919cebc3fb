"""The cache folder, for what can always be made again."""

import contextlib
import hashlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path | None:
    """Where to write, or None if there is nowhere."""
    return next(filter(is_writable, _candidates(name)), None)


def folders_to_read(name: str) -> Iterator[Path]:
    """The chosen one, which may be read-only, and then the one that is written in its place."""
    chosen = _candidates(name)[0]
    yield chosen
    if (written := cache_folder(name)) and written != chosen:
        yield written


def _candidates(name: str) -> list[Path]:
    places = os.environ.get("TANDEM_CACHE_DIR"), platformdirs.user_cache_dir("tandem", False)
    return [Path(place) / name for place in places if place]


def is_writable(folder: Path) -> bool:
    """By trying, since on Windows `os.access` always says yes. The folder is made if need be.

    Not by tempfile, which there can take a refusal for a clash of names, and retry.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (probe := _draft_in(folder)).touch()
    except OSError:
        return False
    with contextlib.suppress(OSError):
        probe.unlink()
    return True


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(4)}.tmp"


def write_whole(path: Path, content: bytes) -> None:
    """Another process sees all of it or none."""
    draft = _draft_in(path.parent)
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_entry(folder: Path, key: str, suffix: str, content: bytes) -> None:
    """Cache `content`, if that is possible and no other process has just done so.

    The checksum is in the file's name, so that one rename puts both in place. The name is always
    new, so that a damaged file which cannot be removed is not in the way.
    """
    if read_entry(folder, key, suffix) is None:
        name = f"{key}-{_checksum(key, content)}-{secrets.token_hex(3)}{suffix}"
        with contextlib.suppress(OSError):
            write_whole(folder / name, content)


def read_entry(folder: Path, key: str, suffix: str) -> bytes | None:
    """The very bytes that were cached, or None. A file's time says when it was last used."""
    try:
        files = list(folder.glob(f"{key}-*{suffix}"))
    except OSError:
        return None
    for file in files:
        try:
            content = file.read_bytes()
        except OSError:
            continue
        sound = file.name.startswith(f"{key}-{_checksum(key, content)}-")
        with contextlib.suppress(OSError):
            (os.utime if sound else os.unlink)(file)
        if sound:
            return content
    return None


def find_entry(name: str, key: str, suffix: str) -> bytes | None:
    """`read_entry`, from whichever of the folders of this name has it."""
    contents = (read_entry(folder, key, suffix) for folder in folders_to_read(name))
    return next(filter(None, contents), None)


def _checksum(key: str, content: bytes) -> str:
    return hashlib.sha256(key.encode() + content).hexdigest()[:16]
