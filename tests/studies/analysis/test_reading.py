"""A study's data in Python."""

import csv

import pytest

from tandem.games import TandemError
from tandem.studies import read
from tests.databases import execute


def test_the_tables_are_those_of_the_export(simulated, tandem, tmp_path):
    options = "--include simulated,training --good-within 5"
    tandem(f"study export --db {simulated} {options} --out {tmp_path}/tables")
    tables = read(str(simulated), {"simulated", "training"}, good_within=5)
    assert {f"{name}.csv" for name in tables} == {f.name for f in (tmp_path / "tables").iterdir()}
    assert {row["table"] for row in tables["codebook"]} - {""} == tables.keys() - {"codebook"}
    for row in tables["codebook"]:
        row["table"] = row["table"] and f"{row['table']}.csv"
    for name, rows in tables.items():
        with (tmp_path / f"tables/{name}.csv").open(encoding="utf-8", newline="") as file:
            for row, written in zip(rows, csv.DictReader(file), strict=True):
                for column, value in row.items():
                    if isinstance(value, int | float):
                        assert float(written[column]) == pytest.approx(value)
                    else:
                        assert written[column] == (value or "")
    assert {type(row["score"]) for row in tables["matches"]} == {int}


def test_it_warns_as_the_export_does_and_says_why_it_is_empty(simulated):
    with pytest.warns(UserWarning, match=r"include=\['simulated'\]"):
        assert read(simulated)["matches"] == []
    execute(simulated, "DELETE FROM grade_moves; DELETE FROM grades")
    with pytest.warns(UserWarning, match="no grade yet"):
        read(simulated, "simulated")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"include": {"simulate"}}, "cannot include 'simulate'"),
        ({"exclude": "P01"}, "has the code 'P01'"),
        ({"grades": "best"}, "grades must be first, strongest or"),
        ({"grades": 5000}, "no regrading was made"),
        ({"path": None}, "named by its path"),
        ({"good_within": "5"}, "from 0 to 100 points"),
        ({"path": "typo.db"}, "no such file"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(simulated, options, cause):
    with pytest.raises(TandemError, match=cause):
        read(**{"path": simulated} | options)
