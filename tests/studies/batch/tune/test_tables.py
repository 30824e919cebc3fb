"""Reading tables, and the inference over them."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tandem.engine._fuzzy.reasoner import Reasoner
from tandem.engine._fuzzy.tables import Vocabulary
from tandem.studies._batch.tune.tables_file import read_tables, with_values
from tandem.studies._common.errors import FileError

WORDS = Vocabulary(
    dict.fromkeys(["heat", "fuel"], ""),
    dict.fromkeys(["wet"], ""),
    dict.fromkeys(["run", "walk", "sit", "camp"], ""),
    dict.fromkeys(["pace"], ""),
)
TEXT = '''
[inputs]
heat = { range = [0, 100], peaks = [20, 50, 80] }  # in the shade
fuel = { range = [0, 10], peaks = [2, 6] }
[weights]
run = 0.6
walk = 0.2
[amounts]
pace = { range = [1, 5], value = 2 }
[tables]
CAMP = """
wet  decision
yes  camp
no   sit
"""
MAIN = """
heat    fuel  decision
LOW     HIGH  run & walk
LOW     LOW   walk else sit
MEDIUM  any   walk
HIGH    any   CAMP else walk
"""
'''


def reasoner_of(genes=None):
    reasoner = Reasoner(read_tables(TEXT, "t.toml", WORDS))
    reasoner.adopt(genes or reasoner.tables.written)
    return reasoner


def explain(heat, fuel, wet=0, disabled=(), genes=None):
    bits = sum(1 << list(WORDS.decisions).index(name) for name in disabled)
    return reasoner_of(genes).explain(np.array([heat, fuel, wet], float), bits)


def test_a_decision_worked_on_paper():
    found = explain(26, 5)  # LOW 0.8 and MEDIUM 0.2; LOW 0.25 and HIGH 0.75
    assert [(vote.row, vote.strength) for vote in found.votes] == [
        (1, pytest.approx(0.6)),
        (2, pytest.approx(0.2)),
        (3, pytest.approx(0.2)),
    ]
    assert found.votes[0].shares == pytest.approx({"run": 0.75, "walk": 0.25})
    assert found.decision == "walk"  # 0.15 + 0.2 + 0.2, against 0.45
    assert explain(26, 6).decision == "run"


@pytest.mark.parametrize(
    ("heat", "disabled", "path", "decision"),
    [
        (90, [], ["MAIN", "CAMP"], "sit"),
        (90, ["sit"], ["MAIN"], "walk"),
        (90, ["sit", "walk"], ["MAIN"], None),
        (0, ["run"], ["MAIN"], "walk"),
        (60, ["walk"], ["MAIN", "CAMP"], "sit"),
    ],
)
def test_handing_over_and_deciding_again(heat, disabled, path, decision):
    found = explain(heat, 9, disabled=disabled)
    assert (found.path, found.decision) == (path, decision)


def test_an_output_of_weight_zero_remains_as_a_second_choice():
    genes = [20, 50, 80, 2, 6, 1, 0, 2]
    assert explain(0, 9, disabled=["run"], genes=genes).decision == "walk"


def triangles(value, peaks):
    return [np.interp(value, sorted(peaks), np.eye(len(peaks))[n]) for n in range(len(peaks))]


@given(
    st.lists(st.integers(0, 100), min_size=3, max_size=3, unique=True),
    st.lists(st.integers(0, 10), min_size=2, max_size=2, unique=True),
)
def test_strengths_are_products_of_triangles_and_sum_to_one(heats, fuels):
    reasoner = reasoner_of([*heats, *fuels, 0.5, 0.5, 2])
    for heat, fuel in itertools.product([-5, 33.3, 71, *heats], [4.5, 12, *fuels]):
        votes = reasoner.explain(np.array([heat, fuel, 0.0]), 0).votes
        found = {vote.row: vote.strength for vote in votes if vote.table == "MAIN"}
        (low, medium, high), (empty, full) = triangles(heat, heats), triangles(fuel, fuels)
        expected = [low * full, low * empty, medium, high]
        assert [found.get(row, 0) for row in (1, 2, 3, 4)] == pytest.approx(expected)
        assert math.fsum(found.values()) == pytest.approx(1)


@pytest.mark.parametrize("heat", [49, 50, 51])
def test_peaks_may_coincide(heat):
    votes = explain(heat, 9, genes=[50, 50, 50, 2, 2, 1, 1, 2]).votes
    assert [vote.strength for vote in votes if vote.table == "MAIN"] == [1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("heat    fuel", "haet fuel", "table MAIN: 'haet' is an unknown input: did you mean heat?"),
        ("no   sit", "no MAIN", "cycle: MAIN -> CAMP -> MAIN"),
        ("no   sit", "no CAMP", "cycle: CAMP -> CAMP"),
        (
            "LOW     LOW   walk else sit\n",
            "",
            "no rule covers the case that heat is LOW and fuel is LOW",
        ),
        ("MEDIUM  any   walk\n", "", "no rule covers the case that heat is MEDIUM"),
        ("LOW     HIGH", "LOW MEDIUM", "rule 1 (LOW MEDIUM run & walk): fuel cannot be 'MEDIUM'"),
        ("no   sit", "no sitt", "'sitt' is no decision or table: did you mean sit?"),
        ("no   sit", "no", "a word for each of wet, decision"),
        ("no   sit", "no sit walk", "not joined by & or else"),
        ("no   sit", "no sit else sit", "names sit twice"),
        ("wet  decision", "wet", "end with the word decision"),
        ("wet  decision", "wet wet decision", "heads two columns"),
        ("CAMP else walk", "walk", "no rule hands over to the table CAMP"),
        ("MAIN =", "FIRST =", "needs a table called MAIN"),
        ("fuel = {", "# {", "fuel is a number, so it needs a range and peaks"),
        ("fuel = {", "wet = {", "inputs.wet is yes or no"),
        ("[2, 6]", "[6, 2]", "peaks must rise"),
        ("[2, 6]", "[2, 16]", "16 is outside its range, 0 to 10"),
        ("[2, 6]", "[1, 2, 3, 4]", "inputs.fuel.peaks: has too many entries"),
        ("[2, 6]", "[2, nan]", "a finite number"),
        ("peaks = [2, 6]", "peeks = [2, 6]", "did you mean peaks?"),
        ("walk = 0.2", "", "weights.walk is missing"),
        ("walk = 0.2", "walk = 2", "from 0 to 1"),
        ("{ range = [1, 5], value = 2 }", "2", "amounts.pace must be like"),
        ("pace =", "# ", "amounts.pace is missing"),
        ("[amounts]", "[amount]", "did you mean amounts?"),
        ("[inputs]", "format = 2\n[inputs]", "please upgrade"),
    ],
)
def test_a_fault_is_named(old, new, cause):
    assert TEXT.count(old) == 1
    with pytest.raises(FileError, match=r"^t\.toml") as error:
        read_tables(TEXT.replace(old, new), "t.toml", WORDS)
    assert cause in str(error.value)


def test_a_table_may_be_pasted_from_markdown_or_a_spreadsheet():
    plain = "wet  decision\nyes  camp\nno   sit"
    for other in (
        "| Wet | Decision |\n|---|:--|\n| TRUE | camp |\n| N | Sit | # dry",
        "wet;decision\n;\nyes\tcamp\nno,sit",
    ):
        assert read_tables(TEXT.replace(plain, other), "", WORDS) == read_tables(TEXT, "", WORDS)


@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text('ab &="[]{}.,1-\nLOW', max_size=6))
def test_any_slip_gives_tables_or_a_clean_error(at, length, typed):
    try:
        assert (
            read_tables(TEXT[:at] + typed + TEXT[at + length :], "t", WORDS).brain().decisions == 4
        )
    except FileError as error:
        message = str(error)
    else:
        message = "t"
    assert message.startswith("t")


def test_tuned_numbers_are_written_back_exactly_and_comments_stay():
    text = TEXT.replace("heat =", "Heat =")
    tables = read_tables(text, "", WORDS)
    values = tables.in_order([70.1, 1 / 3, 50.0, 9.0, 8.0, 0.0, 1e-7, 4.5])
    saved = with_values(text, tables, values)
    assert read_tables(saved, "", WORDS).written == [1 / 3, 50, 70.1, 8, 9, 0, 1e-7, 4.5]
    assert "# in the shade" in saved
