"""What an experimenter does to a study's database by its path, with no study open."""

from pathlib import Path

from tandem.studies._sessions.overview import Overview, overview
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import ELSEWHERE, withdraw_by_code
from tandem.studies._store.histories import Preferences
from tandem.studies._store.merge import Merged, merge_into

__all__ = ["ELSEWHERE", "Merged", "Preferences", "merge_into", "read_overview", "withdraw_by_code"]


def read_overview(path: Path) -> Overview:
    with Store(path, "read") as store:
        return overview(store)
