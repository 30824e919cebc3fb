"""The statistics, against scipy's own tests and against the published study."""

import csv
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tandem.studies._analysis.arms import arm_of
from tandem.studies._analysis.data import Match
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.hypotheses import judge
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.play import summaries
from tandem.studies._reporting.wording import with_interval
from tandem.studies._stats.draws import _stream
from tandem.studies._stats.inference import Comparison, Mean, holm, mean, paired, term
from tandem.studies._stats.scales import PERCENT, SECONDS, Scale
from tests.reference import DATA

SMOOTH = Scale(0, 100)
SCORES = st.lists(st.sampled_from([0, 0, 50, 100, 100, 37]), min_size=1, max_size=12)


def each(values):
    return [[value] for value in values]


def between(*samples, scale=PERCENT, permuted=True):
    groups = [[term(n % 2, each(own))] for n, own in enumerate(samples)]
    comparison = Comparison(groups, scale, permuted)
    return comparison.difference(comparison.bounds())


def test_the_draws_are_those_of_r():
    # set.seed(1); runif(3)
    assert _stream().random_raw(3) / 2**32 == pytest.approx([0.2655087, 0.3721239, 0.5728534])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["samples", "independent"])
def test_p_agrees_with_scipys_exact_permutation_test(seed, kind):
    random = np.random.default_rng(seed)
    first, second = random.uniform(20, 100, 8), random.uniform(0, 80, 8 if kind == "samples" else 6)
    expected = stats.permutation_test(
        (first, second),
        lambda a, b, axis: a.mean(axis) - b.mean(axis),
        permutation_type=kind,
        vectorized=True,
    ).pvalue
    if kind == "samples":
        found = paired(each(first), each(second), SMOOTH)
    else:
        found = between(first, second, scale=SMOOTH)
    assert found.p == pytest.approx(expected, abs=7 * math.sqrt(expected / 2 / 10_000))


def test_with_many_people_the_intervals_are_students():
    first, second = np.random.default_rng(0).normal(50, 10, (2, 200))
    for found, expected in (
        (paired(each(first), each(second), SMOOTH), stats.ttest_rel(first, second)),
        (between(first, second, scale=SMOOTH), stats.ttest_ind(first, second)),
        (between(first, second, scale=SMOOTH, permuted=False), stats.ttest_ind(first, second)),
    ):
        assert (found.low, found.high) == pytest.approx(expected.confidence_interval(), abs=0.1)


@pytest.mark.parametrize("n", [3, 12, 24, 100])
def test_an_interval_covers_a_share_however_rare(n):
    means = [mean(each([100] * wins + [0] * (n - wins)), PERCENT) for wins in range(n + 1)]
    coverage = [
        stats.binom.pmf(range(n + 1), n, percent / 100)
        @ [m.low <= percent <= m.high for m in means]
        for percent in np.arange(0.5, 100)
    ]
    assert (min(coverage) >= 0.92, np.mean(coverage) >= 0.95) == (True, True)


def test_equivalence_is_claimed_at_its_margin_once_in_twenty():
    random = np.random.default_rng(1)
    tests = (
        Comparison([[term(0, each(random.normal(5, 4, 15)))]], Scale(-99, 99)) for _ in range(600)
    )
    assert 0.03 < np.mean([one.bounds(2000).p_within(5) < 0.05 for one in tests]) < 0.07


def test_hedges_g():
    assert between([1, 2, 3], [3, 4, 5]).standardised == pytest.approx(-2 * 0.8)


@pytest.mark.parametrize("n", [2, 5, 40])
def test_a_run_of_losses_has_the_exact_binomial_interval(n):
    high = pytest.approx(100 * stats.binomtest(0, n).proportion_ci(method="exact").high)
    assert mean([[0]] * n, PERCENT) == Mean(n, 0, 0, high, "permutation")


def test_a_clean_sweep_has_the_p_of_the_sign_test_and_a_tie_weakens_it():
    sweep, tied = (paired(each(own), [[0]] * 6, PERCENT) for own in ([100] * 6, [100] * 5 + [0]))
    assert sweep.p == pytest.approx(stats.binomtest(6, 6).pvalue, abs=2e-4)
    assert tied.p == pytest.approx(stats.binomtest(5, 5).pvalue, abs=0.01)


@given(SCORES, SCORES)
def test_an_interval_has_width_stays_on_the_scale_and_agrees_with_its_p(first, second):
    for found in (
        between(first, second),
        between(first, second, permuted=False),
        paired(each(first), each((second * 12)[: len(first)]), PERCENT),
    ):
        assert -100 <= found.low <= found.value <= found.high <= 100
        assert found.high > found.low
        assert (found.p < 0.05) == (found.low > 1e-9 or found.high < -1e-9)


def test_nobody_gives_no_zero_and_an_open_scale_no_false_end():
    assert (mean([], PERCENT), mean([[70], []], PERCENT)) == (Mean(0), Mean(1, 70))
    assert between([], [1, 2, 3]).value is None
    assert with_interval(mean(each([3, 4, 5]), SECONDS)) == "4.0 (0.9 to ∞)"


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
    assert {cell: text[:4].strip() for cell, text in scores(published).items()} == {
        ("nineboard", "alone"): "13.1",
        ("nineboard", "assisted"): "0.0",
        ("cephalopod", "alone"): "0.0",
        ("cephalopod", "assisted"): "30.0",
        ("inverted-pentago", "alone"): "0.0",
        ("inverted-pentago", "assisted"): "66.7",
    }


def test_the_published_study_shows_a_gain_only_where_its_authors_saw_one(published):
    games = grouped((match for match in published if match.tested), lambda match: match.game)
    arms = [arm_of(game, "assisted", ["alone"], played, {}) for game, played in games.items()]
    assert [finding.verdict for finding in judge(arms, 10)] == [
        *["not enough data", "M not played"] * 2,
        *["better", "M not played"],
    ]
