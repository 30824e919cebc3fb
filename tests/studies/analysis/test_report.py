"""The report: its figures against plain SQL, and what it does with little data."""

import re
from statistics import fmean

import pytest

from tandem.studies._analysis.options import Options
from tandem.studies._analysis.reliance import Outcomes
from tandem.studies._analysis.results import StudyResults
from tandem.studies._common.errors import FileError
from tandem.studies._reporting.document import MISSING, Lines, Table
from tandem.studies._sessions.study import Entrance
from tandem.studies._simulation.baseline import baseline_for_study
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.population import Traits
from tandem.studies._store.database import Store
from tandem.studies._store.turns import StoredGrade, Turn, _help
from tests.databases import column, execute, rows
from tests.protocols import LIVE, PILOT, go_through, play, tiny_protocol, write


def report(db, *include, **options):
    return StudyResults(db, Options(frozenset(include), **options)).report()


def block(found, title):
    blocks = (block for section in found.document.sections for block in section.blocks)
    return next(b for b in blocks if isinstance(b, Table | Lines) and b.title.startswith(title))


def table(found, title):
    return [[cell.text for cell in row] for row in block(found, title).cells]


def by_people(db, per_match, where):
    query = f"""
    SELECT avg(value) FROM (
        SELECT participant_id, {per_match} AS value FROM participant_moves
        WHERE condition = 'alone' AND {where} GROUP BY match_id
    ) GROUP BY participant_id"""
    return pytest.approx(fmean(column(db, query)))


@pytest.mark.parametrize(("everything", "where"), [(False, "choice_matters"), (True, "1")])
def test_the_figures_are_those_of_the_stored_grades(simulated, everything, where):
    found = report(simulated, "simulated", all_positions=everything)
    means = found.cells["Connect Four", "alone"]
    assert means["mean_rank"].value == by_people(simulated, "avg(rank)", where)
    assert means["mean_loss"].value == by_people(simulated, "avg(loss)", where)
    assert means["good_moves"].value == by_people(simulated, "sum(good)", where)
    assert means["mistakes"].value == by_people(
        simulated, f"sum(mistake AND ({where} OR rank > 1))", "1"
    )
    assert means["length"].value == by_people(simulated, "count(*)", "1")
    query = f"SELECT count(*) FROM participant_moves WHERE condition = 'alone' AND {where}"
    assert table(found, "Denominators")[-1][-2] == f"{column(simulated, query)[0]:,}"


def test_thresholds_are_options(simulated):
    means = report(simulated, "simulated", good_within=100, mistake_drop=100).cells
    usual = report(simulated, "simulated").cells
    cell = "Connect Four", "alone"
    assert means[cell]["good_percent"].value == 100 > usual[cell]["good_percent"].value
    assert means[cell]["mistakes"].value < usual[cell]["mistakes"].value


def test_the_evaluation_ends_at_the_mean_score(simulated):
    found = report(simulated, "simulated")
    alone = next(s for s in block(found, "Evaluation").series if s.label == "alone").points
    assert alone[0].y == by_people(simulated, "q", "ply = 1")
    assert alone[-1].y == pytest.approx(found.cells["Connect Four", "alone"]["score"].value, abs=5)


def test_first_choices_are_counted_with_their_denominators(simulated):
    query = """
    SELECT sum(moves.move = best), count(*) FROM first_choices f
    JOIN moves USING (match_id, ply) JOIN grades USING (match_id, ply)
    JOIN advice USING (match_id, ply)
    JOIN grade_moves a ON (a.match_id, a.ply, a.move) = (f.match_id, f.ply, best)
    JOIN grade_moves o ON (o.match_id, o.ply, o.move) = (f.match_id, f.ply, f.move)
    WHERE choice_matters AND a.q {} o.q AND interval = (
        SELECT coalesce(min(s.after_interval), (
            SELECT max(interval) FROM advice WHERE match_id = f.match_id AND ply = f.ply
        )) FROM steering s WHERE s.match_id = f.match_id AND s.ply = f.ply AND action != 'simulate'
    )"""
    (took, better), (followed, worse) = (rows(simulated, query.format(s))[0].values() for s in "><")
    assert min(better, worse) > 0
    found = table(report(simulated, "simulated"), "After a first choice")
    assert [row[3] for row in found[:2]] == [
        f"{took} of {better}",
        f"{worse - followed} of {worse}",
    ]


QS = {"a": 80.0, "b": 80.0, "c": 40.0, "d": 10.0}


@pytest.mark.parametrize(
    ("actions", "shown", "expected"),
    [
        ("", "c", (False, False, None)),
        ("disable:a,b enable:a,b simulate", "cc", (False, False, None)),  # undone in time
        ("disable:a simulate", "ab", (True, True, False)),  # an equal move is left
        ("disable:a,b simulate enable:a simulate", "aca", (True, True, True)),
        ("simulate disable:a,b", "aa", (False, True, True)),  # and then they moved
    ],
)
def test_what_counts_as_steering(actions, shown, expected):
    parts = (action.partition(":") for action in actions.split())
    log = [(name, str(moves.split(",")).replace("'", '"')) for name, _, moves in parts]
    help_ = _help(QS, [(move, 100) for move in shown], log, [], [])
    turn, of = Turn(1, "a", StoredGrade(80, 80, 1, True, 4), help_), Outcomes(Options())
    assert (help_.steered, of.disabled(turn), of.disabled_best(turn)) == expected
    assert of.disabled(Turn(1, "a", StoredGrade(80, 80, 1, False, 4), help_)) is None


def test_what_is_not_live_is_left_out_unless_asked_for_and_then_labelled(simulated):
    plain = report(simulated)
    assert (plain.participants, plain.cells, plain.document.stamp) == (0, {}, "")
    assert "--include simulated" in plain.document.warnings[0]
    found, trained = report(simulated, "simulated"), report(simulated, "simulated", "training")
    assert found.document.stamp == "SIMULATED DATA"
    assert trained.cells.keys() - found.cells.keys() == {("Connect Four", "asked (training)")}
    assert trained.as_json()["hypotheses"] == found.as_json()["hypotheses"]
    assert table(trained, "Steered advice") == table(found, "Steered advice")
    assert table(found, "Matches left out")[0] == ["Training", "everything", "4"]


def test_learning_compares_the_helped_with_the_rest(simulated):
    found = table(report(simulated, "simulated"), "Unassisted play before")
    first = "SELECT avg(score) FROM participant_matches WHERE block = 1 AND number = 1"
    query = f"{first} AND NOT training GROUP BY group_name ORDER BY group_name DESC"
    assert [row[4:6] for row in found[:2]] == [["treated", "4"], ["controls", "4"]]
    assert [float(row[6]) for row in found[:2]] == column(simulated, query)


def test_raw_tlx_is_the_mean_of_its_scales(simulated):
    query = """
    SELECT avg(answer) FROM answers JOIN study_matches m USING (participant_id)
    WHERE answers.step = m.step || '/ask:nasa-tlx' AND condition = 'alone'
    GROUP BY participant_id"""
    row = table(report(simulated, "simulated"), "How was that?")[0]
    assert row[:2] == ["Raw TLX: the mean of its scales", "Connect Four, alone"]
    assert float(row[2].split()[0]) == pytest.approx(fmean(column(simulated, query)), abs=0.05)


def test_the_page_needs_nothing_else_and_leaves_the_database_alone(simulated, tmp_path):
    before, out = simulated.read_bytes(), tmp_path / "r.html"
    _, figures = StudyResults(simulated, Options(frozenset({"simulated"}))).save(out)
    page = out.read_text("utf-8")
    assert simulated.read_bytes() == before
    assert "<h1>&lt;b&gt;R&amp;D&lt;/b&gt; $x$</h1>" in page
    assert {link[:5] for link in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:", "#sect"}
    assert len(figures) == 2 * page.count("<img") > 0
    for figure in figures:
        assert (b"SIMULATED DATA" if figure.suffix == ".svg" else b"%PDF") in figure.read_bytes()

    mine = figures[0].with_name("mine.svg")
    mine.write_text("kept")
    StudyResults(simulated, Options()).save(out)
    assert list(mine.parent.glob("*.[sp][vd][gf]")) == [mine]
    with pytest.raises(FileError, match=r"must end in \.html"):
        StudyResults(simulated, Options()).save(simulated)


def test_no_data_gives_no_tables(db, tmp_path):
    Store(db).close()
    found, figures = StudyResults(db, Options()).save(tmp_path / "r.html")
    tables = [b for s in found.document.sections for b in s.blocks if isinstance(b, Table)]
    assert (figures, tables) == ([], [])
    assert "no data yet" in found.answers[0]


def test_one_participant_and_an_unfinished_match(open_study, tmp_path):
    study = open_study(write(tmp_path))
    session = study.admit(Entrance("live", code="<i>x"))
    play(session, go_through(session, ["block1/match2"]), moves=1)
    go_through(study.admit(PILOT))
    study.close()
    found, _ = StudyResults(study.store.path, Options()).save(tmp_path / "r.html")
    assert "<i>" not in (tmp_path / "r.html").read_text("utf-8")
    ((who, _, unfinished),) = table(found, "Tic-Tac-Toe")
    assert (who, unfinished, list(found.cells)) == ("<i>x", "… B", [("Tic-Tac-Toe", "assisted")])
    assert table(found, "The hypotheses")[0][2:] == ["no data", *[MISSING] * 3]
    assert report(study.store.path, "pilot").document.stamp == "MIXED DATA: 1 live, 1 pilot"
    assert report(study.store.path, finished_only=True).participants == 0
    excluded = report(study.store.path, exclude=("<I>X",))
    assert ["Excluded by the experimenter", "<i>x", "1"] in table(excluded, "Participants left")


def test_versions_are_pooled_only_while_their_engines_are_alike(open_study, tmp_path):
    study = open_study(write(tmp_path))
    for changes in (
        {},
        {"version": 2, "title": "New"},
        {"version": 3, "opponent": {"simulations": 9}},
    ):
        write(tmp_path, **changes)
        go_through(study.admit(LIVE))
    study.close()
    sizes = {game: means["score"].n for (game, _), means in report(study.store.path).cells.items()}
    assert sizes == {"Tic-Tac-Toe (version 1)": 2, "Tic-Tac-Toe (version 3)": 1}


def test_thinking_times_are_those_that_were_stored(simulated):
    means = report(simulated, "simulated").cells["Connect Four", "alone"]
    assert means["seconds"].value == by_people(simulated, "avg(thinking_seconds)", "1")
    assert means["total_seconds"].value == by_people(simulated, "sum(thinking_seconds)", "1")


def test_m_is_weighted_by_the_intervals_that_people_ran(simulated, runner):
    (scores,) = baseline_for_study(runner, None, None, 12, 0).scores.values()
    query = """
    SELECT avg(intervals = ?) FROM (
        SELECT participant_id, max(interval) AS intervals FROM advice
        JOIN participant_matches USING (match_id) WHERE condition = 'second' GROUP BY match_id, ply
    ) GROUP BY participant_id"""
    shares = {n: fmean(column(simulated, query, n)) for n in scores}
    found = report(simulated, "simulated").as_json()
    (consulted,), full = found["against_consulted"], found["hypotheses"][1]
    assert min(shares.values()) > 0
    assert consulted["means"][1] == pytest.approx(sum(shares[n] * fmean(scores[n]) for n in scores))
    assert (full["hypothesis"], full["means"][1]) == ("H+M > M", pytest.approx(fmean(scores[3])))

    # A database of an earlier release has M on its whole budget only.
    early = "SELECT id FROM jobs WHERE kind = 'baseline-interval'"
    execute(simulated, f"DELETE FROM job_results WHERE job_id IN ({early})")
    execute(simulated, "UPDATE job_results SET result = json_set(result, '$.score', 100)")
    found = report(simulated, "simulated").as_json()
    assert found["against_consulted"][0]["verdict"] == "M not played"
    assert "has not been played at each interval" in " ".join(found["warnings"])
    assert "Ceiling: M scores 100 in Connect Four" in " ".join(found["warnings"])


def test_nothing_is_said_of_what_the_design_forbade(runner, db):
    plain = {"name": "assisted", "assisted": True, "display": "best"}
    protocol = tiny_protocol(conditions=[plain], groups=[{"name": "all", "matches": ["assisted"]}])
    simulate(runner, Cohort(protocol, Traits(), 1), 2)
    found = report(db, "simulated")
    sections = found.document.sections
    assert [row[1] for row in table(found, "The hypotheses")] == ["H+M > full M"]
    assert [one["verdict"] for one in found.as_json()["hypotheses"]] == [
        "not enough data",
        "M not played",
    ]
    assert not {"Steering", "Learning"} & {section.title for section in sections}
    assert all(b.rows for section in sections for b in section.blocks if isinstance(b, Table))
    assert "steering" not in str(table(found, "Agreement with the advice"))


def test_a_learning_aid_is_no_control_and_each_sitting_is_a_test_of_its_own(runner, db):
    conditions = [
        {"name": "adviser", "assisted": True},
        {"name": "review", "assisted": False, "aids": ["review", "try-again"]},
        {"name": "test", "assisted": False},
    ]
    groups = [
        {"name": name, "matches": [["test", middle, "test"], ["test"]]}
        for name, middle in {"adviser": "adviser", "review": "review", "control": "test"}.items()
    ]
    design = {"sittings": 2, "condition_order": "fixed"}
    protocol = tiny_protocol(conditions=conditions, groups=groups, design=design)
    simulate(runner, Cohort(protocol, Traits(skill=(1, 1)), 1), 12)
    found = report(db, "simulated").as_json()

    def score(group, sitting, number):
        query = "SELECT avg(score) FROM participant_matches WHERE (group_name, sitting, number)"
        return column(db, f"{query} = (?, ?, ?)", group, sitting, number)[0]

    def change(group, sitting):
        return score(group, sitting, 3 if sitting == 1 else 1) - score(group, 1, 1)

    assert [
        (one["treatment"], one["sitting"], one["n"], one["value"])
        for one in found["learning"]
        if one["measure"] == "Score"
    ] == [
        (f"“{group}”", day, (4, 4), pytest.approx(change(group, day) - change("control", day)))
        for group in ("adviser", "review")
        for day in (1, 2)
    ]
    review, test, _ = found["hypotheses"]
    assert [(one["alone"], one["design"], one["n"]) for one in (review, test)] == [
        ("review", "between", (4, 4)),
        ("test", "controlled", (4, 4)),
    ]
    assert review["value"] == pytest.approx(score("adviser", 1, 2) - score("review", 1, 2))
