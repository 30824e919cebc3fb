"""Contrasts and trials in a report, against figures worked out from the export."""

from collections import defaultdict
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

from tandem.studies import read
from tandem.studies._analysis.calibration import discrimination
from tandem.studies._analysis.questionnaires import cronbach
from tandem.studies._common.errors import StudyError
from tandem.studies._sessions.study import Entrance
from tests.databases import column, execute
from tests.protocols import FORM, LIVE, go_through, write
from tests.studies.analysis.test_report import report, table
from tests.trials import write_planned

HELP = {"name": "help", "outcome": "score", "a": "assisted", "b": "alone"}


def by_person(rows, value, **where):
    people = defaultdict(list)
    for row in rows:
        if where.items() <= row.items() and value(row) is not None:
            people[row["participant"]].append(value(row))
    return {who: fmean(values) for who, values in people.items()}


def average(rows, value, **where):
    return fmean(by_person(rows, value, **where).values())


def field(name, factor=1):
    return lambda row: None if row[name] is None else factor * row[name]


def played_advice(row):
    return 100 * (row["move"] == row["advice"])


def test_each_outcome_is_the_mean_of_participants_own(planned):
    data = read(planned, "simulated")
    trials, matches, answers = data["trials"], data["matches"], data["answers"]
    found = {one["name"]: one for one in report(planned, "simulated").as_json()["contrasts"]}

    def trust(row):
        return row["value"] if row["question"] == "likes" else 6 - row["value"]

    def missed(condition, group):
        where = {"condition": condition, "group": group, "advice_right": 1}
        return 100 - average(trials, field("right", 100), **where)

    def sure(condition):
        return average(data["ratings"], field("value"), condition=condition)

    times = [[row for row in trials if (row["trial"] > 4) == late] for late in (False, True)]
    expected = {
        "accuracy": [
            average(trials, field(k, 100), condition="second") for k in ("right", "first_right")
        ],
        "loss": [
            average(trials, field("loss"), condition="guided"),
            average(matches, field("mean_loss"), condition="alone"),
        ],
        "time": [average(rows, field("seconds"), condition="guided") for rows in times],
        "over-reliance": [
            average(trials, played_advice, condition=name, advice_right=0)
            for name in ("guided", "second")
        ],
        "under-reliance": [missed("guided", g) - missed("second", g) for g in ("one", "two")],
        "sure": [(sure("guided") + sure("second")) / 2, sure("alone")],
        "trust": [average(answers, trust, condition=name) for name in ("guided", "second")],
    }
    for name, (first, second) in expected.items():
        one = found[name]
        assert (name, *one["means"], one["value"]) == pytest.approx(
            (name, first, second, first - second)
        )
    assert [one["exploratory"] for one in found.values()] == [False] * 10
    assert all(one["low"] <= one["value"] <= one["high"] for one in found.values())
    assert min(one["adjusted_p"] for one in found.values()) == pytest.approx(
        min(10 * min(one["p"] for one in found.values()), 1)
    )


def test_the_answer_is_the_plan_and_the_rest_is_labelled(planned, tmp_path):
    found = report(planned, "simulated")
    assert [len(found.answers), found.document.sections[1].title] == [10, "Exploratory tests"]
    assert all(one["exploratory"] for one in found.as_json()["hypotheses"])

    def exploratory(**options):
        tests = report(planned, "simulated", **options).as_json()["contrasts"]
        return [one["name"] for one in tests if one["exploratory"]]

    later = {"name": "afterthought", "outcome": "score", "a": "helped", "b": "alone"}
    assert exploratory(all_positions=True) == ["loss", "sound", "reliance"]
    assert len(exploratory(exclude=column(planned, "SELECT code FROM participants LIMIT 1"))) == 10
    assert exploratory(explore=write_planned(tmp_path, contrasts=[later])) == ["afterthought"]
    with pytest.raises(StudyError, match="'help' does not fit the study in the database"):
        exploratory(explore=write(tmp_path, contrasts=[HELP]))


def test_a_contrast_that_came_after_the_first_participant_is_exploratory(open_study, tmp_path):
    study = open_study(write(tmp_path, contrasts=[HELP]))
    go_through(study.admit(Entrance("live", code="first")))
    write(tmp_path, version=2, contrasts=[HELP | {"name": "speed", "outcome": "time"}])
    go_through(study.admit(LIVE))
    study.close()
    for options in ({}, {"exclude": ("first",)}):
        first, second = report(study.store.path, **options).contrasts
        assert (first.in_plan, second.unplanned) == (True, "it was added in version 2")


def test_a_pilots_draft_is_the_plan_only_until_there_is_a_newer_one(open_study, tmp_path):
    study = open_study(write(tmp_path, contrasts=[HELP]))
    for name, kind in (
        ("first", "pilot"),
        ("second", "pilot"),
        ("third", "live"),
        ("late", "pilot"),
    ):
        write(tmp_path, contrasts=[HELP | {"name": name}])
        go_through(study.admit(Entrance(kind)))
        tests = report(study.store.path, "pilot").contrasts
        planned = [one.design.contrast.name for one in tests if one.in_plan]
        assert planned == ["third" if name == "late" else name]


def test_the_plans_exclusions_and_thresholds_hold_unless_overruled(open_study, tmp_path):
    check = {
        "name": "awake",
        "text": "Say 1",
        "kind": "scale",
        "low": 1,
        "high": 5,
        "expected": "1",
    }
    plan = {"participants": 4, "finished_only": True, "failed_checks": 1, "good_within": 100}
    plan |= {"fastest_seconds": 2}
    forms = [FORM | {"questions": [check]}]
    study = open_study(write(tmp_path, contrasts=[HELP], analysis=plan, questionnaires=forms))
    for code in ("good", "hasty", "inattentive"):
        go_through(study.admit(Entrance("live", code=code)))
    go_through(study.admit(Entrance("live", code="unfinished")), ["rest"])
    study.close()
    db = study.store.path
    execute(
        db,
        """
        UPDATE moves SET thinking_seconds = 3 WHERE match_id NOT IN (
            SELECT match_id FROM participant_matches WHERE code = 'hasty');
        UPDATE answers SET answer = '2' WHERE participant_id = (
            SELECT id FROM participants WHERE code = 'inattentive')
        """,
    )
    found = report(db)
    assert (found.participants, found.contrasts[0].unplanned) == (1, "")
    assert "interim report, on 1 of 4" in found.document.warnings[0]
    assert "at most 100 points" in str(found.document)
    assert "other values for good-within" in str(
        report(db, chosen={"good_within"}).document.warnings
    )
    everyone = report(db, ignore_rules=True)
    assert (everyone.participants, "ignored" in everyone.contrasts[0].unplanned) == (4, True)
    exported = read(db)["participants"]
    assert [one["excluded_by_plan"] or "good" for one in exported] == [
        one["participant"] for one in exported
    ]


@pytest.mark.parametrize("people", [0, 1, 2])
def test_a_report_of_trials_with_few_people_and_missing_cells(planned, people):
    codes = column(planned, "SELECT code FROM participants ORDER BY slot")
    execute(planned, "DELETE FROM ratings; DELETE FROM answers WHERE question = 'doubts'")
    found = report(planned, "simulated", exclude=codes[people:]).as_json()
    tests = {one["name"]: one for one in found["contrasts"]}
    assert {one["verdict"] for one in tests.values()} == {"inconclusive"}
    assert (tests["trust"]["value"], tests["accuracy"]["n"]) == (None, (people, people))
    assert (tests["under-reliance"]["p"] is None) == (people < 2)
    assert tests["time"]["high"] is None


def first_figure(text):
    return pytest.approx(float(text.split()[0].replace("\N{MINUS SIGN}", "-")), abs=0.051)


def test_the_figures_on_trials(planned):
    data, found = read(planned, "simulated"), report(planned, "simulated")
    trials = [
        row for row in data["trials"] if (row["condition"], row["group"]) == ("second", "one")
    ]

    def row_of(title, *more):
        rows = table(found, title)
        return next(row for row in rows if row[1 : 2 + len(more)] == ["second, in one", *more])

    before, after = (average(trials, field(name, 100)) for name in ("first_right", "right"))
    assert [before, after, after - before] == list(
        map(first_figure, row_of("Before and after")[3:6])
    )
    over = average(trials, played_advice, advice_right=0)
    under = 100 - average(trials, field("right", 100), advice_right=1)
    assert [over, under] == list(map(first_figure, row_of("Reliance")[3:]))

    rated = {row["match_id"]: row["value"] for row in data["ratings"]}
    gap = average(trials, lambda row: rated[row["match_id"]] - 100 * row["right"])
    brier = average(trials, lambda row: (rated[row["match_id"]] / 100 - row["right"]) ** 2)
    assert [gap, brier] == list(map(first_figure, row_of("Calibration")[6:]))
    slope = np.polyfit([row["trial"] for row in trials], [100 * row["right"] for row in trials], 1)[
        0
    ]
    assert 7 * slope == first_figure(row_of("Change from", "accuracy")[4])


def test_auc_and_alpha():
    right, wrong = [3, 5, 5, 7], [1, 5, 6]
    area = discrimination([(r, True) for r in right] + [(w, False) for w in wrong])
    assert area == pytest.approx(stats.mannwhitneyu(right, wrong).statistic / 12)
    assert discrimination([(1, True)]) is None
    # Two items of equal variance that correlate by 0.5: Spearman and Brown's 2r / (1 + r).
    assert cronbach([[1, 1], [2, 3], [3, 2]]) == pytest.approx(2 / 3)
