"""The cache folder, for what can always be made again."""

import contextlib
import hashlib
import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path | None:
    """None if nothing can be written there."""
    chosen = os.environ.get("TANDEM_CACHE_DIR") or platformdirs.user_cache_dir("tandem", False)
    folder = Path(chosen) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def write_whole(path: Path, content: bytes) -> None:
    """Another process sees all of it or none."""
    draft = path.with_name(f".{secrets.token_hex(4)}.tmp")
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
    for file in folder.glob(f"{key}-*{suffix}"):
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


def _checksum(key: str, content: bytes) -> str:
    return hashlib.sha256(key.encode() + content).hexdigest()[:16]
