"""The CSV tables and their codebook."""

import csv
import re

import pytest

from tandem.studies._analysis.options import Options
from tandem.studies._analysis.results import StudyResults
from tandem.studies._common.errors import FileError
from tandem.studies._reporting.csv_tables import ExportFormat
from tandem.studies._sessions.study import Entrance
from tandem.studies._simulation.baseline import baseline_for_study
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.derived import regrade
from tandem.studies._simulation.population import Traits
from tandem.studies._store.database import Store
from tandem.studies._store.merge import merge_into
from tests.databases import column, execute, rows
from tests.protocols import go_through, play, write
from tests.trials import SURE, protocol_of_trials

REMARK = '=HYPERLINK("x"); Zoë,\nsecond line;=1+1'


@pytest.fixture
def export(tmp_path):
    def export_(db, *include, **form):
        folder = tmp_path / "tables"
        StudyResults(db, Options(frozenset(include))).export(folder, ExportFormat(**form))
        tables = {}
        for path in folder.iterdir():
            with path.open(encoding="utf-8-sig", newline="") as file:
                tables[path.stem] = list(csv.DictReader(file, delimiter=",;"["excel" in form]))
        return tables

    return export_


@pytest.fixture
def live(open_study, tmp_path):
    study = open_study(write(tmp_path))
    go_through(study.admit(Entrance("live", code="@someone")), text=REMARK)
    session = study.admit(Entrance("live", code="007"))
    play(session, go_through(session, ["match"]), moves=1)
    study.close()
    return study.store.path


def test_every_row_is_exported_and_every_column_described(
    simulated_pair, export, runner, tmp_path, light_referee
):
    simulated = simulated_pair
    baseline_for_study(runner, None, None, 3, 0)
    puzzles = protocol_of_trials(tmp_path, version=2, ratings=[SURE])
    simulate(runner, Cohort(puzzles, Traits(), 1), 1)
    regrade(runner, None, "learned")
    execute(
        simulated, "INSERT INTO aid_uses SELECT id, id, 1, 'rules', 'opened', NULL, '' FROM matches"
    )
    tables = export(simulated, "simulated", "training")
    codebook = tables.pop("codebook")
    described = {(row["table"], row["column"]) for row in codebook if row["column"]}
    assert described == {(f"{name}.csv", key) for name in tables for key in tables[name][0]}
    sources = {
        "referee": "regrade_moves JOIN participant_matches USING (match_id)",
        "advice": "advice_moves",
        "checks": "check_tries",
    }
    sources |= {
        "aids": "aid_uses",
        "matches": "participant_matches",
        "moves": "moves JOIN participant_matches USING (match_id)",
        "baseline": "baseline_matches",
        "baseline_intervals": "job_results JOIN jobs ON id = job_id WHERE kind LIKE '%-interval'",
        "answers": "answers WHERE questionnaire NOT NULL",
    }
    for name in tables.keys() - {"questions"}:
        query = f"SELECT count(*) FROM {sources.get(name, name)}"
        assert [len(tables[name])] == column(simulated, query), name
    assert all(not found for name, found in export(simulated).items() if name != "codebook")


def test_the_grades_are_the_stored_ones_and_the_opponent_has_none(simulated, export):
    moves = {(m["match_id"], int(m["ply"])): m for m in export(simulated, "simulated")["moves"]}
    keys = ("q", "best_q", "rank", "loss", "good", "mistake", "choice_matters")
    for row in rows(simulated, "SELECT * FROM participant_moves WHERE NOT training"):
        found = moves.pop((row["match_id"], row["ply"]))
        row["mistake"] &= row["choice_matters"] or row["rank"] > 1
        assert [float(found[key]) for key in keys] == pytest.approx([row[key] for key in keys])
    assert {(m["player"], m["q"], m["good"]) for m in moves.values()} == {("opponent", "", "")}


def test_text_never_becomes_a_formula_and_missing_is_empty(live, export):
    tables = export(live)
    assert [row["participant"] for row in tables["participants"]] == ["'@someone", "007"]
    assert [(row["text"], row["value"]) for row in tables["answers"]] == [
        ("'" + REMARK.replace(";=", ";'="), ""),
        ("", "1"),
    ]
    assert [bool(row["score"]) for row in tables["matches"]] == [True, True, False]


def test_two_people_with_one_code_stay_two(open_study, tmp_path, export, db):
    file = write(tmp_path)
    studies = [open_study(file, f"{slot}.db") for slot in (1, 2)]
    for slot, study in enumerate(studies, 1):
        study.admit(Entrance("live", slot, "P01"))
    merge_into([study.store.path for study in studies], db, despite_conflicts=True)
    assert len({row["participant"] for row in export(db)["participants"]}) == 2


def test_the_form_for_excel_holds_the_same(live, export, tmp_path):
    plain, excel = export(live), export(live, excel=True)
    assert (tmp_path / "tables/moves.csv").read_bytes().startswith(b"\xef\xbb\xbfparticipant;")
    seconds = [row["thinking_seconds"] for row in plain["moves"]]
    assert [row["thinking_seconds"] for row in excel["moves"]] == [
        s.replace(".", ",") for s in seconds
    ]
    assert excel["answers"] == plain["answers"]


def test_a_shareable_export_has_no_text_times_or_codes(live, export):
    private = r"Zoë|someone|\d{4}-\d\d-\d\dT"
    assert len(set(re.findall(private, str(export(live))))) >= 3
    tables = export(live, shareable=True)
    assert not re.search(private, str(tables))
    assert {row["participant"] for row in tables["moves"]} == {
        row["participant"] for row in tables["participants"]
    }


def test_no_data_gives_headers_only_and_a_bad_folder_a_message(db, export, tmp_path):
    Store(db).close()
    assert export(db)["moves"] == []
    assert (tmp_path / "tables/matches.csv").read_text().startswith("participant,kind,match_id")
    with pytest.raises(FileError, match="cannot make the folder"):
        StudyResults(db, Options()).export(db / "x", ExportFormat())
