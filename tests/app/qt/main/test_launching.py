"""`tandem play` and `tandem study run`, through their real launchers."""

import signal
import subprocess
import sys
import threading

import pytest

from tests.app.qt.hands import PATIENCE
from tests.databases import column
from tests.protocols import write
from tests.reference import ROOT

pytestmark = pytest.mark.usefixtures("usual_games")
INTERRUPTED = 130, "tandem: interrupted"


def launch(ending, *arguments, how="close"):
    """Ends by a signal, or with None by closing. Returns the status and the complaint."""
    person = [sys.executable, "-m", "tests.app.qt.main.launched", "wait" if ending else how]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*person, *arguments], cwd=ROOT, text=True, **pipes) as process:
        watchdog = threading.Timer(PATIENCE / 1000, process.kill)
        watchdog.start()
        said = process.stdout.readline()
        if ending:
            process.send_signal(ending)
        errors = process.communicate()[1]
        watchdog.cancel()
    assert said == "done\n", errors
    assert "Traceback" not in errors
    complaints = [line for line in errors.splitlines() if line.startswith("tandem:")]
    return process.returncode, "".join(complaints)


@pytest.mark.parametrize(("ending", "outcome"), [(None, (0, "")), (signal.SIGINT, INTERRUPTED)])
def test_play_keeps_the_moves_of_a_match_that_is_left(db, ending, outcome):
    assert launch(ending, "play", "tictactoe", "--opponent", "level1", "--db", db) == outcome
    assert column(db, "SELECT move FROM moves WHERE ply = 1") == ["b2"]
    assert column(db, "SELECT count(*) FROM moves") == [2]
    assert column(db, "SELECT result FROM matches") == [None]


@pytest.mark.parametrize(("ending", "outcome"), [(None, (0, "")), (signal.SIGTERM, INTERRUPTED)])
def test_study_run_keeps_a_step_and_records_the_leaving(tmp_path, db, ending, outcome):
    assert launch(ending, "study", "run", write(tmp_path), "--live", "--db", db) == outcome
    assert column(db, "SELECT kind FROM participants") == ["live"]
    assert column(db, "SELECT step FROM steps") == ["consent"]
    assert column(db, "SELECT ended_at IS NOT NULL FROM visits") == [1]
    if ending:  # so the PIN was never given, and must be as Tandem starts again
        again = None, "study", "run", tmp_path / "study.toml", "--db", db
        assert launch(*again, "--live", how="refuse")[0] == 2
        assert column(db, "SELECT count(*) FROM participants") == [1]
        assert launch(*again) == (0, "")
