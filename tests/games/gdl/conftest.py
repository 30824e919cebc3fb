import shutil

import pytest

from tests.reference import DATA, ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    shutil.copy(DATA / "sheets/bridges.kif", tmp_path / "My Bridges.KIF")
    monkeypatch.chdir(tmp_path)
    return tmp_path
