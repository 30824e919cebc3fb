import contextlib
import gc
import io
import json
import os
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tandem.games._language import ENGLISH, speak
from tests.systems import words_of

# numba catches no index out of range unless asked to, so every kernel is checked under test.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("TANDEM_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache/tandem"))

# The compiler leaves millions of objects, which the collector need not go through so often.
gc.set_threshold(100_000)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=25)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=6, help="times that a session is killed")
    parser.addoption("--thorough", action="store_true", help="check all of Pentago's reasons")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own data."""
    monkeypatch.setenv("TANDEM_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def english():
    yield
    speak(ENGLISH)


class ThreadInPlaceOfProcesses(ThreadPoolExecutor):
    """A process takes seconds to start. Work and results are still pickled, as they would be."""

    def __init__(self, *_):
        super().__init__(1)

    def submit(self, *call):
        work, task = pickle.loads(pickle.dumps(call))
        return super().submit(lambda: pickle.loads(pickle.dumps(work(task))))


@pytest.fixture(autouse=True)
def workers(request, monkeypatch):
    if not request.node.get_closest_marker("processes"):
        monkeypatch.setattr(
            "tandem.studies._jobs.runner.ProcessPoolExecutor", ThreadInPlaceOfProcesses
        )


@pytest.fixture
def db(tmp_path):
    return tmp_path / "matches.db"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("tandem.studies._store.database.LOCK_PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr("tandem.studies._play.referee._RETRY_SECONDS", 0.05)
    monkeypatch.setattr("tandem.studies._play.service._PACE_SECONDS", 0)


@pytest.fixture
def light_referee(monkeypatch):
    """For the answers of trials, and for free play."""
    monkeypatch.setattr("tandem.studies._match.engines._REFEREE_SIMULATIONS", 1000)
    monkeypatch.setattr("tandem.studies._match.answers._judged", {})


@pytest.fixture
def open_study(tmp_path, impatient):
    """Opens studies, each as on a computer of its own, and closes them afterwards."""
    from tandem.studies._sessions.study import Study

    with contextlib.ExitStack() as opened:

        def open_(file, name="lab.db", computer=None):
            study = Study(file, tmp_path / name)
            opened.callback(study.close)
            if computer:
                study.choose_computer(computer)
            return study

        yield open_


@pytest.fixture
def service(db, light_referee, impatient):
    """A service that does not dawdle: no pause before a reply, a small referee, little patience."""
    from tandem.studies._play.service import MatchService

    opened = MatchService(db)
    yield opened
    opened.close()


@pytest.fixture
def tandem(capsys):
    from tandem.app.cli._main import main

    def run(line):
        status = main(words_of(line))
        out, err = (text.replace(os.linesep, "\n") for text in capsys.readouterr())
        document = json.loads(out) if "--json" in line and status == 0 else None
        return SimpleNamespace(status=status, out=out, err=err, json=document)

    return run


@pytest.fixture(scope="session")
def examples_folder(tmp_path_factory):
    """The files that the commands' examples name."""
    from tandem.studies._sessions.study import Entrance, Study
    from tests.protocols import go_through, write

    folder = tmp_path_factory.mktemp("examples")
    shutil.copytree(Path(__file__).parents[1] / "docs/examples", folder, dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tandem.studies._play.service._PACE_SECONDS", 0)
        for number in (1, 2):
            with contextlib.closing(Study(write(folder), folder / f"lab{number}.db")) as study:
                go_through(study.admit(Entrance("live", number, f"P0{number}")), ["rest"])
    shutil.copy(folder / "lab1.db", folder / "all.db")
    (folder / "lab-folder").mkdir()
    return folder


@pytest.fixture
def run_example(monkeypatch, tmp_path, examples_folder):
    """Runs a line in a copy of that folder, and opens no window."""
    from tandem.app.cli._main import main
    from tandem.studies._protocol import presets

    shutil.copytree(examples_folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("xxx\n"))
    monkeypatch.setattr("tandem.app.cli._window.require_display", lambda: None)
    monkeypatch.setattr("tandem.app.qt._main.application.run", lambda service, _: service.close())
    monkeypatch.setattr("tandem.app.qt._main.application.run_study", lambda study, _: study.close())
    # The presets' referee would take a minute over a simulated study.
    preset, light = presets.preset, {"referee": {"simulations": 1000}}
    for module in ("_protocol", "_sessions.creating"):
        monkeypatch.setattr(f"tandem.studies.{module}.preset", lambda *key: preset(*key) | light)
    return lambda line: main(words_of(line))
