"""The hunters against the paper's strategy, whose every answer is known exactly."""

from fractions import Fraction
from statistics import median

import pytest

from tandem.engine._xcs.settings import PAPER
from tandem.games._core.state import other
from tandem.studies._batch.hunt.report import conclusion
from tests.walks import after, exact_result

# By bug: wins in a million for a random hunter who moves first, and the best hunter's chance.
EXACT = {
    None: (0, "0"),
    1: (31_746, "1"),
    2: (20_018, "1/2"),
    3: (388_933, "1"),
    4: (4_233, "1/2"),
    5: (1_411, "1/3"),
    6: (1_058, "2/3"),
    7: (5_644, "1/2"),
    8: (8_466, "5/12"),
    9: (2_116, "5/12"),
}
BUGS = range(1, 10)


def chances(hunted):
    return [(round(10**6 * Fraction(row["random"])), row["best"]) for row in hunted.chances]


@pytest.mark.parametrize("bug", EXACT)
def test_exhaustive_gives_the_exact_answers(hunt, bug):
    hunted = hunt(agent="exhaustive", bug=bug)
    assert chances(hunted) == [EXACT[bug]]
    assert hunted.proof == (None if bug else "exact")
    assert any("Proven" in line for line in conclusion(hunted)) == (not bug)


@pytest.mark.parametrize("agent", ["exhaustive", "xcs", "uct"])
def test_both_seats_find_the_real_fault_and_name_its_move(hunt, agent):
    hunted = hunt(agent=agent, seats=("first", "second"), games=600 if agent == "uct" else 20_000)
    (finding,) = hunted.findings
    assert (finding.seat, after("tictactoe", " ".join(finding.moves)).result) == (
        "second",
        "second",
    )
    before, then = (
        after("tictactoe", " ".join(finding.moves[:n]))
        for n in (finding.fault_at - 1, finding.fault_at)
    )
    assert before.to_move == other(finding.seat)
    assert exact_result(before) != "second" == exact_result(then)
    assert chances(hunted) == ([(0, "0"), (1190, "3/35")] if agent == "exhaustive" else [])


@pytest.mark.parametrize("bug", BUGS)
def test_tuned_xcs_is_ten_times_as_good_as_chance(hunt, bug):
    (block,) = hunt(bug=bug, games=30_000).blocks
    expected = EXACT[bug][0] * 30_000 / 10**6
    assert abs(block["random"]["failures"] - expected) < 4 * expected**0.5
    assert block["failures"] > min(10 * expected, 0.9 * 30_000)


@pytest.mark.parametrize("bug", BUGS)
def test_uct_finds_each_bug_soon(hunt, bug):
    blocks = hunt(agent="uct", bug=bug, games=200, blocks=3).blocks
    assert median(block["first_failure"] or 999 for block in blocks) <= 200


def test_the_papers_xcs_behaves_as_in_the_paper(hunt):
    (block,) = hunt(bug=3, xcs=PAPER, games=50_000).blocks
    assert 0.9 < block["failures"] / 50_000 < 0.95
    clean = hunt(xcs=PAPER, games=50_000)
    assert (clean.findings, clean.proof, clean.blocks[0]["first_failure"]) == ([], None, None)
    assert "That is no proof" in " ".join(conclusion(clean))


def test_a_finding_is_as_short_as_any(hunt):
    shortest = hunt(agent="exhaustive", bug=3).findings[0].moves
    assert len(hunt(agent="random", bug=3, games=4).findings[0].moves) == len(shortest) == 5


@pytest.mark.parametrize(
    ("feature", "clean", "broken"),
    [("takes-win", None, 2), ("blocks-loss", 4, 3), ("keeps-result", None, 5)],
)
def test_each_feature_catches_its_own_bug(hunt, feature, clean, broken):
    hunted = hunt(agent="exhaustive", bug=broken, features=(feature,)).findings
    assert {one.feature for one in hunted} == {feature}
    assert all(one.fault_at == len(one.moves) for one in hunted)
    others = hunt(agent="exhaustive", bug=clean, features=(feature,)).findings
    assert {one.cause for one in others} < {one.cause for one in hunted}
