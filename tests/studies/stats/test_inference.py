"""The statistics, against scipy's own tests and against the published study."""

import csv

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from tandem.studies._analysis.data import Match, grouped
from tandem.studies._analysis.hypotheses import arm_of, judge
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.play import summaries
from tandem.studies._reporting.wording import with_interval
from tandem.studies._stats.inference import PERCENT, Mean, holm, independent, mean, paired
from tests.reference import DATA

SCORES = st.lists(st.integers(0, 100), min_size=3, max_size=12)


@given(SCORES, SCORES)
def test_welch_agrees_with_scipy(first, second):
    assume(min(len(set(first)), len(set(second))) > 1)
    found, expected = (
        independent(first, second, PERCENT),
        stats.ttest_ind(first, second, equal_var=False),
    )
    assert found.p == pytest.approx(expected.pvalue)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval())


@given(st.lists(st.tuples(st.integers(0, 100), st.integers(0, 100)), min_size=3, max_size=12))
def test_the_paired_test_agrees_with_scipy(pairs):
    assume(len({a - b for a, b in pairs}) > 1)
    first, second = zip(*pairs, strict=True)
    found, expected = paired(first, second, PERCENT), stats.ttest_rel(first, second)
    assert found.p == pytest.approx(expected.pvalue)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval())


def test_hedges_g():
    assert independent([1, 2, 3], [3, 4, 5], PERCENT).standardised == pytest.approx(-2 * 0.8)


@pytest.mark.parametrize("n", [2, 5, 40])
def test_a_run_of_losses_has_the_exact_binomial_interval(n):
    expected = stats.binomtest(0, n).proportion_ci(method="exact")
    assert mean([0] * n, PERCENT) == Mean(n, 0, 0, pytest.approx(100 * expected.high), "exact")


def test_a_clean_sweep_has_the_p_of_the_sign_test():
    found = paired([100] * 7, [0] * 7, PERCENT)
    assert (found.p, found.exact) == (pytest.approx(stats.binomtest(7, 7).pvalue), True)


@given(st.integers(0, 100), st.integers(3, 30), SCORES)
def test_an_exact_interval_has_width_and_agrees_with_its_p(score, n, others):
    for found in (
        independent([score] * n, others, PERCENT),
        paired([score] * n, [50] * n, PERCENT),
    ):
        assert found.low <= found.value <= found.high > found.low
        assert (found.p < 0.05) == (found.low > 0 or found.high < 0)


def test_too_few_give_no_interval_and_nobody_gives_no_zero():
    assert (mean([], PERCENT), mean([70], PERCENT)) == (Mean(0), Mean(1, 70))
    found = paired([100, 100], [0, 50], PERCENT)
    assert (found.value, found.low, found.p) == (75, None, None)
    assert independent([], [1, 2, 3], PERCENT).value is None


def test_holm():
    assert holm([0.04, None, 0.01, 0.03, 0.9]) == pytest.approx([0.09, None, 0.04, 0.09, 0.9])


@pytest.fixture
def published():
    with (DATA / "published-outcomes.csv").open(encoding="utf-8") as file:
        return [
            Match(
                id="",
                person=row["participant"],
                game=row["game"],
                condition="assisted" if row["assisted"] == "1" else "alone",
                assisted=row["assisted"] == "1",
                score=float(row["score"]),
                number=int(row["match"]),
                place=int(row["match"]) if int(row["match"]) <= 5 else None,
            )
            for row in csv.DictReader(file)
        ]


def scores(matches, **options):
    cells = grouped(matches, lambda match: (match.game, match.condition))
    found = summaries(cells, Options(**options))
    return {cell: with_interval(means["score"]) for cell, means in found.items()}


def test_the_papers_own_table_of_scores(published):
    found = scores(published, by_match=True)
    assert found.pop(("nineboard", "alone")) == "16.3 ± 11.2"  # the paper prints 11.1
    assert found.pop(("cephalopod", "assisted")) == "30.0 ± 29.9"
    assert found.pop(("inverted-pentago", "assisted")) == "66.7 ± 15.8"
    assert [text[:11] for text in found.values()] == ["0.0 (0.0 to"] * 3


def test_the_published_study_by_participant(published):
    assert scores(published) == {
        ("nineboard", "alone"): "13.1 ± 11.6",
        ("nineboard", "assisted"): "0.0 (0.0 to 52.2)†",
        ("cephalopod", "alone"): "0.0 (0.0 to 30.8)†",
        ("cephalopod", "assisted"): "30.0 ± 34.0",
        ("inverted-pentago", "alone"): "0.0 (0.0 to 33.6)†",
        ("inverted-pentago", "assisted"): "66.7 ± 13.6",
    }


def test_the_published_study_shows_a_gain_only_where_its_authors_saw_one(published):
    games = grouped((match for match in published if match.tested), lambda match: match.game)
    findings = judge([arm_of(game, "assisted", played, []) for game, played in games.items()], 10)
    assert [finding.verdict for finding in findings] == [
        *["not enough data", "M not played"] * 2,
        *["better", "M not played"],
    ]
