import contextlib
import json
import os
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

# numba catches no index out of range unless asked to, so every kernel is checked under test.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("TANDEM_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache/tandem"))

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=6, help="times that a session is killed")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own data."""
    monkeypatch.setenv("TANDEM_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "matches.db"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("tandem.studies._store.database.LOCK_PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr("tandem.studies._referee._RETRY_SECONDS", 0.05)
    monkeypatch.setattr("tandem.studies._lab._PACE_SECONDS", 0)


@pytest.fixture
def open_study(tmp_path, impatient):
    """Opens studies, each as on a computer of its own, and closes them afterwards."""
    from tandem.studies._study import Study

    with contextlib.ExitStack() as opened:

        def open_(file, name="lab.db", computer=None):
            study = Study(file, tmp_path / name)
            opened.callback(study.close)
            if computer:
                study.choose_computer(computer)
            return study

        yield open_


@pytest.fixture
def lab(db, monkeypatch, impatient):
    """A lab that does not dawdle: no pause before a reply, a small referee, little patience."""
    from tandem.engine._settings import Budget, Settings
    from tandem.studies._lab import Lab

    monkeypatch.setattr("tandem.studies._engines._REFEREE", Settings("strong", Budget(1000)))
    opened = Lab(db)
    yield opened
    opened.close()


@pytest.fixture
def tandem(capsys):
    from tandem.app.cli._main import main

    def run(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        document = json.loads(out) if "--json" in line and status == 0 else None
        return SimpleNamespace(status=status, out=out, err=err, json=document)

    return run
