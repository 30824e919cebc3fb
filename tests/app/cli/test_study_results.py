"""From a simulated study to its report, on the command line."""

import pytest

from tests.protocols import PILOT, go_through, write
from tests.trials import PLANNED, write_planned


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_protocol(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write(tmp_path)


def test_simulate_baseline_report_export(tandem):
    assert tandem("study simulate study.toml --participants 4 --db s.db --json").json["added"] == 4
    report = "study report --db s.db --out r.html --include Simulated,pilot --json"
    assert tandem(report).json["hypotheses"][1]["verdict"] == "M not played"
    assert tandem("study baseline --db s.db --matches 6 --json").json["kind"] == "simulated"
    found = tandem(report).json
    assert (found["participants"], found["hypotheses"][1]["n"]) == (4, [4, 6])
    exported = tandem("study export --db s.db --out x --include simulated --json").json
    assert (exported["rows"]["matches.csv"], exported["rows"]["baseline.csv"]) == (8, 6)
    assert "left out 4 simulated participants" in tandem("study export --db s.db --out x").out


def test_a_simulation_reports_on_its_own_participants_only(tandem):
    line = "study simulate study.toml --participants 2 --db s.db --json"
    tandem(line)
    found = tandem(f"{line} --trust 0 0 --report r.html").json
    assert found["participants"] == 2
    assert "take the advice on 0% to 0%" in " ".join(found["warnings"])


def test_power_from_a_pilot_states_its_assumptions(tandem, open_study, tmp_path):
    study = open_study(tmp_path / "study.toml")
    for _ in range(2):
        go_through(study.admit(PILOT))
    study.close()
    line = "study power study.toml --pilot lab.db --baseline 30 --studies 50 --up-to 60 --json"
    found = tandem(f"{line} --assume h=10 --assume H+M=70 --assume M=90").json
    alone, machine = found["hypotheses"]
    assert (alone["gain"], machine["gain"], machine["needed"]) == (60, -20, None)
    assert 8 <= alone["needed"] <= 30
    assert "2 pilot participants" in found["assumptions"][0]
    assert "PILOT DATA" in (tmp_path / "power.html").read_text("utf-8")
    write(tmp_path, opponent={"simulations": 61})
    assert "no pilot or live participant" in tandem(line).err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report --db typo.db", "no such file"),
        ("report --db study.toml", "not a SQLite database"),
        ("report --db lab.db --out lab.db", "must end in .html"),
        ("report --db lab.db --out nowhere/r.html", "no folder"),
        ("report --db lab.db --include pilots", "cannot include 'pilots'"),
        ("report --db lab.db --good-within nan", "good-within must be from 0 to 100"),
        ("report --db lab.db --grades best", "give first, strongest"),
        ("report --db lab.db --grades 5000", "no regrading was made by strong with 5,000"),
        ("export --db lab.db --out x --exclude nobody", "no participant"),
        ("export --db lab.db --out study.toml", "is a file"),
        ("baseline", "name the study"),
        ("baseline --db typo.db", "no such file"),
        ("regrade --db lab.db", "no match to grade"),
        ("simulate study.toml --trust 1 0", "the lower end first"),
        ("simulate study.toml --report r.txt", "must end in .html"),
        ("power study.toml --assume H=120", "score from 0 to 100"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(tandem, tmp_path, open_study, line, message):
    open_study(tmp_path / "study.toml").close()
    result = tandem(f"study {line}")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lab.db", "study.toml"]


def test_power_for_contrasts_with_trials(tandem, tmp_path, light_referee):
    contrasts = [
        one for one in PLANNED["contrasts"] if one["name"] in ("accuracy", "sure", "trust")
    ]
    contrasts[1] = contrasts[1] | {"expected": 10, "spread": 10}
    write_planned(tmp_path, contrasts=contrasts)
    line = "study power study.toml --participants 6 --studies 40 --up-to 80 --json"
    found = tandem(f"{line} --assume Accuracy=-20").json
    accuracy, sure, trust = found["contrasts"]
    assert (found["hypotheses"], accuracy["value"], sure["spread"]) == ([], pytest.approx(-20), 10)
    assert 6 <= accuracy["needed"] <= 40
    assert 10 <= sure["needed"] <= 20
    assert (trust["value"], trust["needed"]) == (None, None)  # simulated answers mean nothing
    assert "no planned test has 'H'" in tandem(f"{line} --assume H=20").err


def test_headroom_tells_a_ceiling_from_room(tandem, tmp_path, light_referee):
    def headroom(file):
        return tandem(f"study headroom {file} --baseline 40 --matches 40 --json").json

    found = headroom(write_planned(tmp_path, opponent={"simulations": 1}))
    assert "There is no room" in found["answers"][0]
    assert "This is a ceiling" in found["answers"][0]
    assert [one["intervals"] for one in found["trials"]] == [{"3": 75}] * 2
    found = headroom(write(tmp_path, adviser={"simulations": 3}, opponent={"simulations": 20}))
    (room,) = found["matches"]
    assert "There is room" in found["answers"][0]
    assert list(room["intervals"]) == ["1", "2", "3"]
    assert room["ideal"]["overrule"] >= 50 > room["intervals"]["3"]
