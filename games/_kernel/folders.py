"""The cache folder, for what can always be made again."""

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
