"""Unlike matches and grades are never pooled silently, and like ones are counted once."""

import csv
import shutil

import pytest

from tandem.engine._mcts.settings import Budget, Settings
from tandem.engine._players.naming import LEVELS
from tandem.engine._players.spec import search_settings
from tandem.games import load
from tandem.games._core.catalogue import entries
from tandem.studies._match.engines import engine, referee
from tandem.studies._simulation.baseline import baseline_for_study
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.population import Traits
from tandem.studies._store.merge import merge_into
from tests.databases import column, execute
from tests.protocols import tiny_protocol
from tests.studies.conftest import in_this_process

LATER = "(SELECT match_id FROM participant_matches WHERE slot > 4)"
# What the protocols of studies under way mean by a level: its exploration, and its simulations.
RELEASED_LEVELS = {
    "nineboard": (0.55, [1, 8, 30, 110, 380, 1300, 6000, 70000]),
    "cephalopod": (0.55, [1, 6, 15, 36, 90, 210, 500, 1300]),
    "cephalopod-steere": (0.55, [1, 16, 60, 200, 600, 2000, 6000, 20000]),
    "inverted-pentago": (0.55, [1, 45, 150, 420, 1150, 2700, 7000, 35000]),
    "pentago": (0.55, [1, 20, 60, 180, 550, 1800, 7000, 40000]),
    "tictacchess": (0.55, [1, 6, 20, 60, 200, 700, 3000, 20000]),
    "connect4": (0.55, [1, 6, 24, 90, 330, 1200, 5000, 30000]),
    "connect4-8x6": (0.55, [1, 7, 28, 100, 380, 1400, 6000, 40000]),
    "reversi": (0.55, [1, 8, 24, 70, 200, 700, 3000, 20000]),
    "tictactoe": (0.55, [1, 3, 6, 12, 24, 50, 120, 2000]),
}


def test_the_engines_that_a_protocol_names_never_change():
    assert RELEASED_LEVELS.keys() == {name for name, about in entries().items() if about.source}
    for game, (exploration, budgets) in RELEASED_LEVELS.items():
        assert [search_settings(engine(load(game), f"level{n}")) for n in LEVELS] == [
            Settings("strong", Budget(budget), exploration, reuse_tree=True) for budget in budgets
        ]
        assert search_settings(engine(load(game), "strong")).exploration == exploration
        assert search_settings(engine(load(game), "paper")) == Settings(
            "classic", Budget(50_000), 1.0
        )
        assert search_settings(referee(load(game), "strong")) == Settings(
            "strong", Budget(250_000), exploration
        )


@pytest.fixture
def results(tandem, tmp_path, monkeypatch):
    monkeypatch.setattr("tandem.studies._reporting.page.write_page", lambda *_: [])

    def read(db, more=""):
        common = f"--db {db} --include simulated --json {more}"
        report = tandem(f"study report {common} --out {tmp_path}/r.html").json
        export = tandem(f"study export {common} --out {tmp_path}/tables").json
        with (tmp_path / "tables/matches.csv").open(encoding="utf-8") as file:
            return report, export, list(csv.DictReader(file))

    return read


@pytest.mark.parametrize(
    ("upgrade", "key", "values", "games"),
    [
        (
            f"UPDATE engines SET simulations = 90 WHERE role = 'opponent' AND match_id IN {LATER}",
            "opponent",
            ["classic:simulations=60,exploration=1", "classic:simulations=90,exploration=1"],
            2,
        ),
        (f"UPDATE matches SET rules_version = 2 WHERE id IN {LATER}", "rules_version", "12", 2),
        (
            f"UPDATE runs SET search_version = 2 WHERE match_id IN {LATER}",
            "search_version",
            "12",
            2,
        ),
        (
            f"UPDATE engines SET exploration = 2 WHERE role = 'adviser' AND match_id IN {LATER}",
            "adviser",
            ["classic:simulations=300,exploration=1", "classic:simulations=300,exploration=2"],
            1,
        ),
    ],
)
def test_matches_from_before_and_after_an_upgrade_stay_apart(
    simulated, runner, results, upgrade, key, values, games
):
    baseline_for_study(runner, None, None, 4, 0)
    report, export, _ = results(simulated)
    (together,) = (h for h in report["hypotheses"] if h["hypothesis"] == "H+M > M")
    assert (together["n"], export["warnings"]) == ([4, 4], [])
    execute(simulated, upgrade)
    report, export, matches = results(simulated)
    old, new = (h for h in report["hypotheses"] if h["hypothesis"] == "H+M > M")
    assert (old["n"], new["n"], new["verdict"]) == ([2, 4], [2, 0], "M not played")
    assert f"{key.replace('_', ' ')} {values[1]})" in new["game"] + new["condition"]
    assert len({cell["game"] for cell in report["cells"]}) == games
    assert {match[key] for match in matches} - {""} == set(values)
    for warnings in (report["warnings"], export["warnings"]):
        assert any("changed during the study" in warning for warning in warnings)


def test_grades_of_different_referees_are_pointed_out(simulated, results):
    execute(simulated, f"UPDATE grades SET search_version = 2 WHERE match_id IN {LATER}")
    assert "versions of the search made these grades" in results(simulated)[1]["warnings"][0]
    execute(
        simulated, f"UPDATE engines SET threads = 2 WHERE role = 'referee' AND match_id IN {LATER}"
    )
    assert "Different referees" in results(simulated)[1]["warnings"][0]


def test_an_export_says_how_little_a_regrading_covers(simulated, results, tandem, tmp_path):
    counted = "match_id IN (SELECT match_id FROM study_matches WHERE NOT training)"
    execute(
        simulated,
        f"""
        INSERT INTO regrades SELECT match_id, 5000, ply, q, best_q, rank, loss, good, mistake,
            choice_matters, seed, search_version, graded_at, sound, label, 5000
            FROM grades WHERE {counted} LIMIT 5;
        INSERT INTO regrade_moves SELECT match_id, 5000, ply, move, g.q, visits, wins, draws,
            losses, proven, proven_within, g.sound, 5000
            FROM grade_moves g JOIN regrades USING (match_id, ply)
        """,
    )
    (moves,) = column(simulated, f"SELECT count(*) FROM grades WHERE {counted}")
    report, export, _ = results(simulated, "--grades 5000")
    assert f"5,000 simulations covers 5 of {moves} moves" in export["warnings"][0]
    assert export["warnings"][0] in report["warnings"]
    line = f"study export --db {simulated} --include simulated --out {tmp_path}/tables"
    assert export["warnings"][0] in tandem(f"{line} --grades 5000").err
    assert "lacks some moves, so it is not used" in tandem(line).err


def test_a_cohort_that_was_simulated_in_two_files_counts_once(tmp_path, results, monkeypatch):
    paths, out = [tmp_path / "a.db", tmp_path / "b.db"], tmp_path / "all.db"
    for path, size in zip(paths, (2, 3), strict=True):
        simulate(in_this_process(path), Cohort(tiny_protocol(), Traits(), 1), size)
    merged = merge_into(paths, out)
    assert (merged.participants, merged.matches) == (3, 6)
    assert "a second copy of 2 simulated participants" in merged.notes[0]
    assert merge_into(paths[::-1], out).rows == 0

    # As an older Tandem merged them.
    monkeypatch.setattr("tandem.studies._store.merge._simulated_twins", lambda *_: set())
    assert merge_into(paths[1:], shutil.copy(paths[0], out)).participants == 5
    report, export, _ = results(out)
    assert (report["participants"], export["left_out"]) == (3, {"duplicate": 2})
