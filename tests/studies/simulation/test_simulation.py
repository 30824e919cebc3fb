"""Simulated participants, the baseline, and what is derived from stored matches."""

from statistics import correlation

import pytest

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._common.seeds import derive_seed
from tandem.engine._players.kinds import new_adviser
from tandem.games._core.state import load, replay
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.results import StudyResults
from tandem.studies._analysis.trust import CLIFF
from tandem.studies._common.errors import StudyError
from tandem.studies._simulation.baseline import baseline_for_study
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.derived import complete, regrade
from tandem.studies._simulation.population import Traits
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import withdraw_by_code
from tandem.studies._store.matches import read_match
from tandem.studies._store.merge import merge_into
from tests.databases import column, contents, execute, rows
from tests.designs import TOO_LARGE
from tests.protocols import LIVE, PILOT, tiny_protocol, varied, write

SIMULATED = frozenset({"simulated"})


def test_simulated_participants_finish_the_whole_protocol(simulated):
    assert column(simulated, "SELECT DISTINCT kind FROM participants") == ["simulated"]
    assert column(simulated, "SELECT count(*) FROM visits WHERE cause = 'sitting'") == [8]
    required = "SELECT count(score) FROM participant_matches WHERE NOT (training OR optional)"
    assert column(simulated, required) == [8 * 6]
    assert column(simulated, "SELECT count(*) FROM graded_moves WHERE q IS NULL") == [0]
    actions = set(column(simulated, "SELECT action FROM steering"))
    assert actions == {"disable", "prioritise", "simulate", "request"}
    assert rows(simulated, "PRAGMA foreign_key_check") == []


def test_a_cohort_repeats_and_is_never_added_twice(runner, db):
    cohort, query = Cohort(tiny_protocol(), Traits(), 1), "SELECT move FROM participant_moves"
    assert [simulate(runner, cohort, count) for count in (2, 2, 3)] == [2, 0, 1]
    first = column(db, f"{query} ORDER BY code, condition, ply")
    db.unlink()
    simulate(runner, cohort, 3)
    assert column(db, f"{query} ORDER BY code, condition, ply") == first
    assert simulate(runner, Cohort(tiny_protocol(), Traits(), 2), 1) == 1
    with pytest.raises(StudyError, match="needs a database of its own"):
        simulate(runner, Cohort(tiny_protocol(name="other"), Traits(), 1), 1)


def test_simulating_takes_no_slot_and_freezes_nothing(runner, db, open_study, tmp_path):
    simulate(runner, Cohort(tiny_protocol(), Traits(), 1), 2)
    assert open_study(write(tmp_path, title="Changed"), db.name).admit(LIVE).participant.slot == 1


def test_trust_in_a_strong_adviser_is_found_as_a_gain(runner, db):
    design = tiny_protocol(
        design={"games": ["connect4"]}, adviser={"engine": "strong", "simulations": 900}
    )
    simulate(runner, Cohort(design, Traits((1, 1), (1, 1), (0, 0)), 1), 30)
    finding, *_ = StudyResults(db, Options(SIMULATED)).report().findings
    assert finding.verdict == "better"


def test_unsteered_advice_is_what_the_same_adviser_gives_unsteered(simulated):
    stored = rows(simulated, "SELECT * FROM unsteered_advice")
    assert len(stored) > 20
    for row in stored:
        key = row["match_id"], row["ply"]
        with Store(simulated, "read") as store, store.reading() as db:
            match = read_match(db, row["match_id"])
        seat, state = match.setup.adviser, replay(load("connect4"), match.moves[: row["ply"] - 1])
        adviser = Consultation(
            state, new_adviser(seat.engine, state.game), derive_seed(seat.seed, row["ply"])
        )
        query = (
            "SELECT best, simulations FROM advice WHERE match_id = ? AND ply = ? ORDER BY interval"
        )
        shown = rows(simulated, query, *key)
        again = [adviser.simulate() for _ in shown]
        assert again[0].best == shown[0]["best"]
        assert (row["best"], row["simulations"]) == (again[-1].best, shown[-1]["simulations"])


def test_what_is_missing_is_derived_again_as_it_was(simulated, runner):
    queries = [
        "SELECT * FROM graded_moves ORDER BY 1, ply",
        "SELECT * FROM unsteered_advice ORDER BY 1, 2",
    ]
    before = [rows(simulated, query) for query in queries]
    late = "WHERE ply > 12"
    execute(simulated, f"DELETE FROM grade_moves {late}; DELETE FROM grades {late}")
    execute(simulated, f"DELETE FROM unsteered_advice {late}")
    warnings = " ".join(StudyResults(simulated, Options(SIMULATED)).report().document.warnings)
    assert "no grade yet" in warnings
    assert "unsteered advice is missing" in warnings
    with Store(simulated) as store:
        assert complete(runner, store) > 0
        assert complete(runner, store) == 0
    assert [rows(simulated, query) for query in queries] == before


def test_regrading_keeps_the_first_grades_and_is_used_once_it_is_whole(simulated, runner, tmp_path):
    def report(**options):
        return StudyResults(simulated, Options(SIMULATED, **options)).report()

    first, before = report(), contents(simulated)
    with pytest.raises(StudyError, match="had 1,000 simulations"):
        regrade(runner, 1000)
    assert (made := regrade(runner, None)).name == "4000"
    after = contents(simulated)
    assert {name for name in after if after[name] != before[name]} == {"regrades", "regrade_moves"}
    assert (report().regrade, report(grades="first").cells) == (made, first.cells)
    assert report().cells != first.cells
    merge_into([simulated], tmp_path / "all.db")
    assert contents(tmp_path / "all.db") == after

    execute(
        simulated, "DELETE FROM regrade_moves WHERE ply = 1; DELETE FROM regrades WHERE ply = 1"
    )
    assert (report().regrade, report(grades=4000).regrade) == (None, made)
    assert "lacks some moves" in " ".join(report().document.warnings)
    for code in column(simulated, "SELECT code FROM participants"):
        withdraw_by_code(simulated, code, erase=True)
    left = {name for name, found in contents(simulated).items() if found}
    assert left == {"protocols", "participants", "withdrawals"}


def test_an_old_study_is_warned_of_the_cliff_until_learned_has_graded_it(simulated_pair, runner):
    simulated = simulated_pair

    def report(**options):
        return StudyResults(simulated, Options(SIMULATED, **options)).report()

    first, before = report(), contents(simulated)
    assert CLIFF in first.document.warnings
    assert regrade(runner, None, "learned").name == "learned-1000"
    assert contents(simulated)["grades"] == before["grades"]
    assert CLIFF not in report().document.warnings
    assert report(grades="first").cells == first.cells != report().cells
    assert column(simulated, "SELECT count(*) FROM hindsight") == column(
        simulated, "SELECT count(*) FROM moves"
    )


def test_the_report_says_how_far_its_grades_can_be_trusted(simulated, runner):
    def trust():
        report = StudyResults(simulated, Options(SIMULATED)).report()
        assert report.regrade is None
        (section,) = (one for one in report.document.sections if one.title.startswith("Trust"))
        return section.blocks

    yardsticks, missing = trust()
    floor, _, people, ceiling = (float(row[3].text.split()[0]) for row in yardsticks.cells)
    assert floor > people > ceiling
    assert missing.text.endswith("regrade --referee strong --simulations 1000 --seed 1`.")
    assert regrade(runner, None, seed=1).name == "1000-seed1"
    _, agreement = trust()
    pairs = rows(
        simulated,
        """SELECT p.loss AS first, r.loss AS again FROM participant_moves p
        JOIN regrades r USING (match_id, ply) WHERE p.choice_matters AND NOT training""",
    )
    r = correlation(*([pair[key] for pair in pairs] for key in ("first", "again")))
    assert [cell.text for cell in agreement.cells[0][2:4]] == [str(len(pairs)), f"{r:.3f}"]
    assert r < 1


def test_the_baseline_is_marked_like_its_study_and_serves_only_that_kind(simulated, runner):
    def against_machine():
        return StudyResults(simulated, Options(SIMULATED)).report().findings[1]

    assert against_machine().verdict == "M not played"
    baseline_for_study(runner, varied(), "pilot", 3, 0)
    assert against_machine().verdict == "M not played"
    for count in (4, 10):
        played = baseline_for_study(runner, None, None, count, 0)
    (scores,) = (own[3] for own in played.scores.values())
    query = "SELECT score FROM baseline_matches WHERE kind = 'simulated' ORDER BY number"
    assert (played.kind, column(simulated, query)) == ("simulated", scores)
    found = against_machine().difference
    assert (found.n, found.means[1]) == ((4, 10), sum(scores) / 10)


@pytest.mark.parametrize(
    ("entrances", "kind"), [([], "live"), ([PILOT], "pilot"), ([PILOT, LIVE], "live")]
)
def test_the_kind_of_a_baseline(open_study, tmp_path, runner, db, entrances, kind):
    study = open_study(write(tmp_path), db.name)
    for entrance in entrances:
        study.admit(entrance)
    assert baseline_for_study(runner, None, None, 1, 0).kind == kind


@pytest.mark.parametrize("side", ["first", "second"])
def test_m_has_the_participants_seat_and_the_advisers_strength(runner, side):
    weak, strong = {"simulations": 3}, {"simulations": 3000}
    design = {"games": ["connect4"], "side": side}
    for adviser, opponent, expected in ((strong, weak, 100), (weak, strong, 0)):
        protocol = tiny_protocol(design=design, adviser=adviser, opponent=opponent)
        (scores,) = baseline_for_study(runner, protocol, "live", 4, 0).scores.values()
        assert scores[3] == [expected] * 4


def test_a_simulated_m_never_joins_a_report_on_live_people_unlabelled(
    open_study, tmp_path, runner, db
):
    open_study(write(tmp_path), db.name).admit(LIVE)
    baseline_for_study(runner, tiny_protocol(), "simulated", 3, 0)
    assert StudyResults(db, Options(SIMULATED)).report().findings[1].verdict == "M not played"


def test_power_refuses_a_design_that_can_never_be_complete(tandem, tmp_path):
    refused = tandem(f"study power {write(tmp_path, **TOO_LARGE)} --out {tmp_path}/power.html")
    assert (refused.status, "whole designs" in refused.err) == (2, True)
