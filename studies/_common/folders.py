"""The user's data folder, and the default databases in it."""

import os
from pathlib import Path

import platformdirs

from tandem.studies._common.errors import StoreError

_STUDY_FILE = "studies/{}.db"


def data_folder() -> Path:
    return Path(os.environ.get("TANDEM_DATA_DIR") or platformdirs.user_data_dir("tandem", False))


def default_path(name: str) -> Path:
    path = data_folder() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"cannot make the data folder {path.parent}: {error.strerror}") from error
    return path


def study_db(name: str) -> Path:
    return default_path(_STUDY_FILE.format(name))


def has_study_db(name: str) -> bool:
    return os.path.lexists(data_folder() / _STUDY_FILE.format(name))
