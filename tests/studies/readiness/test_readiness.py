"""Compiling ahead, and the check of a computer."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from tandem.games import load
from tandem.games._kernel.processors import Processor, portable_for
from tandem.studies._readiness import check_computer, prepare_study, speed, storage
from tests.protocols import tiny_protocol, write
from tests.reference import ROOT
from tests.trials import write_trials

# It prints whether a session, once prepared, would still have to load or compile anything.
SIT = """
import sys
from pathlib import Path
from tandem.games._kernel.cache import _CheckedCache
from tandem.studies._match import engines
from tandem.studies._play import service
from tandem.studies._readiness import prepare_study
from tandem.studies._sessions import Study
from tests.protocols import LIVE, go_through
from tests.waiting import wait_for

service._PACE_SECONDS, engines._REFEREE_SIMULATIONS = 0, 1000
study = Study(Path(sys.argv[1]), Path(sys.argv[2]))
prepare_study((session := study.admit(LIVE)).protocol)
late, load = [], _CheckedCache.load_overload
_CheckedCache.load_overload = lambda cache, *rest: late.append(cache._stem) or load(cache, *rest)
go_through(session)
wait_for(lambda: not study.overview().ungraded)
study.close()
print(late)
"""


def found(topic, **given):
    (result,) = [one for one in check_computer(**given) if one.topic == topic]
    return result.fitness, result.sentence


def test_a_prepared_study_needs_no_further_kernel(tmp_path, db):
    conditions = [
        {"name": "guided", "assisted": True, "trials": "puzzles", "display": "reasons"},
        {"name": "helped", "assisted": True},
    ]
    groups = [{"name": "all", "matches": ["guided", "helped"]}]
    file = write_trials(tmp_path, conditions=conditions, groups=groups, csv="id,moves\np,b2 b1")
    command = [sys.executable, "-c", SIT, file, db]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "[]\n"


def test_the_command_prepares_a_study_and_checks(tandem, tmp_path):
    done = tandem(f"prepare '{write(tmp_path)}' --json").json
    assert done["prepared"] == ["tictactoe"]
    assert {one["topic"] for one in done["checks"]} == {"folder", "disk", "clock", "speed"}
    assert "nonesuch" in tandem("prepare nonesuch").err


def test_a_folder_that_cannot_hold_a_database(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert found("folder", folder=tmp_path / "file")[0] == "fault"
    assert "OneDrive" in found("folder", folder=tmp_path / "OneDrive - Lab/data")[1]
    monkeypatch.setattr(storage, "_file_system", lambda _: "cifs")
    assert found("folder", folder=tmp_path)[0] == "fault"


@pytest.mark.parametrize(("free", "fitness"), [(5e9, "ok"), (5e8, "warning"), (5e7, "fault")])
def test_the_disk(monkeypatch, free, fitness):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    assert found("disk")[0] == fitness


def test_a_clock_that_has_gone_back(tmp_path, db):
    db.touch()
    assert found("clock", folder=tmp_path)[0] == "ok"
    os.utime(db, (time.time() + 3600,) * 2)
    assert "before data was last stored" in found("clock", folder=tmp_path)[1]


@pytest.mark.parametrize(("size", "fitness"), [((1280, 720), "ok"), ((1024, 768), "warning")])
def test_the_screen(size, fitness):
    assert found("screen", screen=size)[0] == fitness


def test_an_adviser_too_slow_for_the_time_limit(monkeypatch):
    conditions = [{"name": "timed", "assisted": True, "time_limit": 4}]
    protocol = tiny_protocol(conditions=conditions, groups=[{"name": "a", "matches": ["timed"]}])
    prepare_study(protocol)
    monkeypatch.setattr(speed, "_rate", lambda *_: 100)
    speeds = speed.check_speeds(protocol, bool)
    assert [one.sentence for one in speeds if one.fitness != "ok"] == [
        f"In {load('tictactoe').about.title}, the adviser takes about 3.0 s a move, which is over "
        "half of the 4 s time limit."
    ]


def test_portable_code_is_only_for_processors_that_run_it_at_full_speed():
    modern = "+avx,+avx2,+bmi,+bmi2,+crc32,+cx16,+f16c,+fma,+lzcnt,+movbe,+popcnt,+sahf,+sse3"
    modern += ",+sse4.1,+sse4.2,+ssse3,+xsave"
    intel, amd = Processor("x", "skylake", modern), Processor("x", "znver4", modern + ",+avx512f")
    assert portable_for(intel) == portable_for(amd) is not None
    assert portable_for(intel._replace(features=modern.replace("+avx2", "-avx2"))) is None
    assert portable_for(amd._replace(name="znver2")) is None
