import shutil
from pathlib import Path

import pytest

from tests.reference import DATA


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "docs/examples", tmp_path, dirs_exist_ok=True)
    shutil.copy(DATA / "sheets/bridges.kif", tmp_path / "My Bridges.KIF")
    monkeypatch.chdir(tmp_path)
    return tmp_path
