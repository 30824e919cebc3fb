"""What the study commands say of rosters, faulty protocols and large designs."""

import json

import pytest

from tests.designs import TOO_LARGE
from tests.protocols import write


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["check", "plan"])
def test_a_rosters_columns_and_warnings_are_told(tandem, tmp_path, command):
    (tmp_path / "r.csv").write_text("Code,Name,Slot #\n001,x,2\n1,y,1\n")
    write(tmp_path, lab={"roster": "r.csv"})
    said = tandem(f"study {command} study.toml").out
    assert "slots from 'Slot #'. Ignored columns: 'Name'." in said
    assert "warning: lab.roster: '001' on line 2 and '1' on line 3" in said
    report = tandem(f"study {command} study.toml --json").json
    used = {"code": "Code", "slot": "Slot #"}
    assert report["roster_columns"] == {"used": used, "ignored": ["Name"]}
    assert "lab.roster" in [note["key"] for note in report["warnings"]]


def test_check_lists_a_rosters_faults_with_the_protocols(tandem, tmp_path):
    (tmp_path / "r.csv").write_text("code\n#N/A\nTotal\n")
    write(tmp_path, seed=-1, lab={"roster": "r.csv"})
    result = tandem("study check study.toml --json")
    assert result.status == 1
    keys = [fault["key"] for fault in json.loads(result.out)["faults"]]
    assert keys == ["seed", "lab.roster", "lab.roster"]


@pytest.mark.parametrize("command", ["plan", "run", "simulate"])
def test_every_command_lists_every_fault(tandem, tmp_path, command):
    write(tmp_path, seed=-1, groups=[{"name": "all", "matches": ["nothing"]}])
    result = tandem(f"study {command} study.toml")
    keys = [line.split(":")[0].strip() for line in result.err.splitlines()[1:]]
    assert (result.status, keys) == (2, ["seed", "groups[1].matches"])


@pytest.mark.parametrize("command", ["check", "plan --participants 3"])
def test_a_design_beyond_the_slots_is_never_called_complete(tandem, tmp_path, command):
    write(tmp_path, **TOO_LARGE)
    said = tandem(f"study {command} study.toml").out
    assert "warning: design: needs 15,600 participants" in said
    assert "complete at" not in said
