"""Trials, and each way that a study can shape a turn, without a window."""

import shutil
import time
from collections import Counter
from statistics import fmean

import pytest

from tandem.studies import read
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.results import StudyResults
from tandem.studies._common.errors import StudyError
from tandem.studies._match.own_adviser import allow
from tandem.studies._protocol.presets import preset
from tandem.studies._protocol.reading import load, validate
from tandem.studies._protocol.review import warnings
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.population import Traits
from tandem.studies._store.erasure import withdraw_by_code
from tandem.studies._store.merge import merge_into
from tests.databases import column, contents, execute, rows
from tests.protocols import FORM, LIVE, PILOT, answers, go_through
from tests.reference import ROOT
from tests.trials import POSITIONS, SURE, protocol_of_trials, write_match, write_trials
from tests.waiting import wait_for
from tests.walks import after, exact_result

pytestmark = pytest.mark.usefixtures("light_referee")
DESIGNS = sorted((ROOT / "docs/examples/designs").glob("*.toml"))
OWN = """
import os, pathlib, time
from tandem.engine import Analysis, MoveStats
class Mine:
    def __init__(self, game): pass
    def begin(self, state, seed): self.state = state
    def run(self, interval):
        orders = pathlib.Path(__file__).with_suffix(".txt")
        exec(orders.read_text() if orders.exists() else "")
        moves = self.state.legal_moves()
        return Analysis([MoveStats(m, estimate=50) for m in moves], moves[-1])
"""


class Seated:
    """At the first match or trial of a new session."""

    def __init__(self, study, who=LIVE):
        self.study, self.db, self.session = study, study.path, study.admit(who)
        self.open(go_through(self.session, ["match", "trial"]))

    def open(self, page):
        self.page, self.seen = page, []
        self.match = self.session.play(page, self.seen.append)

    def until(self, condition):
        def met():
            now = self.seen and self.seen[-1]
            if now and now.ready:
                self.match.start(now)
            return now and condition(now) and now

        return wait_for(met)

    def turn(self, after=0):
        return self.until(lambda now: now.over or (now.persons_turn and now.stage[0] > after))

    def play(self, now, move=None):
        self.match.play(now, move or now.playable[now.stage[0] % len(now.playable)])
        return self.turn(now.stage[0])

    def play_out(self):
        turns = [self.turn()]
        while not turns[-1].over:
            turns.append(self.play(turns[-1]))
        return turns[:-1]

    def table(self, name):
        return read(self.db, {"training"})[name]


def simulated(runner, protocol, count):
    simulate(runner, Cohort(protocol, Traits(), 1), count)
    return read(runner.db, {"simulated"})


@pytest.mark.parametrize("file", DESIGNS, ids=lambda file: file.stem)
def test_each_example_design_is_sound_and_can_be_simulated(file, tandem, runner, tmp_path):
    allow(file.with_name("placer.py"))
    assert tandem(f"study check {file} --json").json["faults"] == []
    protocol = load(file)
    assert [note.key for note in warnings(protocol)] == ["texts.consent"]
    light = protocol.model_copy(
        update={"referee": protocol.referee.model_copy(update={"simulations": 1000})}
    )
    tables = simulated(runner, type(protocol)(**dict(light)), len(protocol.groups[:3]))
    assert {one["status"] for one in tables["participants"]} == {"finished"}
    played = {row["condition"] for row in tables["trials"] + tables["matches"]}
    assert played == {one.name for one in protocol.conditions}


@pytest.mark.parametrize("name", ["dunning", "reliance", "learning"])
def test_each_new_preset_is_written_whole_and_can_be_simulated(name, tandem, runner, tmp_path):
    assert tandem(f"study new {tmp_path}/s.toml --preset {name}").status == 0
    checked = tandem(f"study check {tmp_path}/s.toml --json").json
    assert [note["key"] for note in checked["warnings"]] == ["texts.consent"]
    protocol = validate(preset(name, name) | {"referee": {"simulations": 1000}})
    assert [t.rows for t in load(tmp_path / "s.toml").trials] == [t.rows for t in protocol.trials]
    (person,) = simulated(runner, protocol, 1)["participants"]
    assert person["matches_played"] == person["matches_required"] > 1
    report = f"study report --db {runner.db} --include simulated --out {tmp_path}/r.html"
    assert tandem(report).status == 0


@pytest.mark.parametrize(("accuracy", "halves"), [(0.75, None), ([1, 0.25], [4, 1])])
def test_scripted_advice_is_exactly_as_accurate_for_each_person(runner, tmp_path, accuracy, halves):
    protocol = protocol_of_trials(
        tmp_path, adviser={"accuracy": accuracy}, trials={"order": "random"}
    )
    trials, misled = simulated(runner, protocol, 4)["trials"], set()
    for person in {row["participant"] for row in trials}:
        right = [row["advice_right"] for row in trials if row["participant"] == person]
        assert [sum(right[:4]), sum(right[4:])] == halves or (not halves and sum(right) == 6)
        misled.add(tuple(right))
    assert len(misled) > 1
    for row in trials:
        state = after("tictactoe", POSITIONS[row["position"]])
        for move, right in (("advice", "advice_right"), ("move", "right")):
            assert row[right] == (exact_result(state.play(row[move])) == exact_result(state))


@pytest.mark.parametrize("write", [write_trials, write_match])
@pytest.mark.parametrize(
    "more",
    [{}, {"advice": "on-request"}, {"critical": 5}, {"control": "coin"}, {"control": "narrowed"}],
)
def test_a_table_that_is_ready_beforehand_can_be_simulated(runner, tmp_path, write, more):
    protocol = load(write(tmp_path, {"display": "table"} | more, ratings=[SURE]))
    tables = simulated(runner, protocol, 1)
    assert tables["participants"][0]["status"] == "finished"
    assert all(row["choices"] for row in tables["trials"]) or more != {"control": "narrowed"}


def test_the_report_has_each_conditions_accuracy_and_reliance(runner, tmp_path):
    trials = simulated(runner, protocol_of_trials(tmp_path), 5)["trials"]
    report = StudyResults(runner.db, Options(frozenset({"simulated"}))).report()
    accuracy, _, reliance, _ = report.document.sections[1].blocks
    misled = [row["move"] == row["advice"] for row in trials if not row["advice_right"]]
    assert accuracy.cells[0][5].text.startswith(f"{100 * fmean(t['right'] for t in trials):.1f}")
    assert reliance.cells[0][3].text.startswith(f"{100 * fmean(misled):.1f}")


def test_wrong_advice_is_the_most_plausible_and_heads_the_figures(open_study, tmp_path):
    file = write_trials(
        tmp_path, {"display": "numbers"}, adviser={"accuracy": 0, "overconfidence": 7}
    )
    now = Seated(open_study(file)).turn()
    trial, (advised,) = now.setup.trial, [one for one in now.shown.moves if one.advised]
    wrong = trial.qs.keys() - set(trial.right)
    assert advised.move in wrong
    assert trial.qs[advised.move] == max(map(trial.qs.get, wrong))
    assert (
        advised.q
        == max(one.q for one in now.shown.moves)
        == round(min(max(trial.qs.values()) + 7, 99))
    )


def test_a_trial_from_its_start_to_its_feedback(open_study, tmp_path):
    ratings = [SURE | {"name": "first", "when": "before-advice"}, SURE]
    condition, trials = {"advice": "after-first-choice"}, {"choices": "two", "feedback": "always"}
    seat = Seated(open_study(write_trials(tmp_path, condition, trials, ratings=ratings)))
    now = seat.turn()
    assert all(one.position is None for one in seat.seen if one.ready)
    (right,), (wrong,) = now.setup.trial.right, set(now.playable) - set(now.setup.trial.right)
    seat.match.play(now, next(m for m in now.position.state.legal_moves() if m not in now.playable))
    seat.match.play(now, wrong)
    asked = seat.until(lambda now: now.prompt)
    assert (asked.prompt.name, asked.shown, asked.first_choice) == ("first", None, wrong)
    time.sleep(0.3)
    seat.match.rate(asked, 2)
    seat.match.play(seat.until(lambda now: now.shown), right)
    asked = seat.until(lambda now: now.prompt and now.answer)
    with pytest.raises(StudyError, match="the trial is not over"):
        seat.session.submit(seat.page.step)
    seat.match.rate(asked, 6)
    assert seat.until(lambda now: now.trial_end).trial_end.right
    seat.session.submit(seat.page.step)
    (row,), given = seat.table("trials"), seat.table("ratings")
    assert (row["first_right"], row["right"], row["interrupted"]) == (0, 1, 0)
    assert [(one["when"], one["value"]) for one in given] == [
        ("before-advice", 2),
        ("after-move", 6),
    ]
    events = {e["event"]: e["clock_seconds"] for e in seat.table("events") if e["match_id"]}
    assert list(events) == ["turn", "first-choice", "rating", "move"]
    assert row["seconds"] <= events["move"] - events["turn"] - 0.3


def test_a_trial_that_was_shown_twice_is_flagged(open_study, tmp_path):
    seat = Seated(open_study(write_trials(tmp_path)))
    seat.turn()
    seat.session.leave()
    go_through(seat.study.admit(seat.session.participant.code))
    assert [row["interrupted"] for row in seat.table("trials")] == [1] + [0] * 7


def test_a_trial_out_of_time_has_no_move_and_is_wrong(open_study, tmp_path):
    seat = Seated(open_study(write_trials(tmp_path, {"time_limit": 0.05}, ratings=[SURE])))
    assert seat.until(lambda now: now.over).notice == "clock"
    seat.session.submit(seat.page.step)
    (row,) = seat.table("trials")
    assert (row["move"], row["mover"], row["right"]) == (None, "clock", 0)


@pytest.mark.parametrize(
    ("outcome", "moves"), [("lose", set()), ("random-move", {"clock", "opponent"})]
)
def test_a_match_out_of_time(open_study, tmp_path, outcome, moves):
    seat = Seated(open_study(write_match(tmp_path, {"time_limit": 0.02, "on_timeout": outcome})))
    seat.until(lambda now: now.over)
    (match,) = seat.table("matches")
    assert {row["player"] for row in seat.table("moves")} == moves
    assert (match["lost_on_time"], match["resigned"]) == (outcome == "lose", 0)


def test_a_budget_of_uses_lasts_for_a_match_or_a_block(open_study, tmp_path):
    turns = Seated(open_study(write_match(tmp_path, {"uses": 2}))).play_out()
    assert [bool(now.shown) for now in turns] == [True] * 2 + [False] * (len(turns) - 2)
    study = open_study(write_trials(tmp_path, {"uses": 3}, name="other"), "other.db")
    go_through(study.admit(LIVE))
    assert [row["advised"] for row in read(study.path)["trials"]] == [1] * 3 + [0] * 5


def test_an_alert_comes_only_where_one_move_leads(open_study, tmp_path):
    csv = "id,moves\ncalm,start\nblock,b2 a1 c1 a3"
    file = write_trials(
        tmp_path, {"display": "alert", "critical": 30}, adviser={"engine": "level8"}, csv=csv
    )
    go_through((study := open_study(file)).admit(LIVE))
    assert [(t["advised"], t["advice"]) for t in read(study.path)["trials"]] == [
        (0, None),
        (1, None),
    ]


def test_a_delay_holds_the_advice_back_and_an_interval_can_be_drawn_out(open_study, tmp_path):
    file = write_match(tmp_path, {"display": "table", "delay": 0.2, "interval_seconds": 0.3})
    seat = Seated(open_study(file))
    seat.until(lambda now: now.advice and not now.advice.running)
    assert not any(now.advice for now in seat.seen if now.delayed)
    assert column(seat.db, "SELECT turn_seconds FROM advice")[0] >= 0.5


def test_narrowed_control_offers_only_moves_within_the_margin(open_study, tmp_path):
    seat = Seated(open_study(write_match(tmp_path, {"display": "set", "control": "narrowed"})))
    turns = seat.play_out()
    assert all(now.playable == tuple(one.move for one in now.shown.moves) for now in turns)
    assert any(len(now.playable) < 7 for now in turns)


def test_a_coin_or_the_person_gives_moves_to_the_adviser(open_study, tmp_path):
    seat = Seated(open_study(write_match(tmp_path, {"display": "none", "control": "coin"})))
    own = len(seat.play_out())
    players = Counter(column(seat.db, "SELECT player FROM moves"))
    assert players["person"] == own > 0 < players["adviser"]
    assert rows(seat.db, "SELECT * FROM advice") == []

    file = write_match(
        tmp_path, {"display": "none", "control": "choice", "resign": False}, name="b"
    )
    seat = Seated(open_study(file, "b.db"))
    seat.match.resign()
    seat.match.delegate(seat.turn())
    assert seat.play(seat.turn(after=1)).position.number == 5
    assert column(seat.db, "SELECT player FROM moves WHERE ply % 2") == ["adviser", "person"]


def test_ratings_come_every_so_many_moves_and_one_that_a_pause_cut_off_is_asked(
    open_study, tmp_path
):
    seat = Seated(open_study(write_match(tmp_path, {}, ratings=[SURE | {"every": 2}])))
    seat.match.play(seat.play(seat.turn()), "4")
    assert seat.until(lambda now: now.prompt).position.number == 4
    seat.session.leave()
    go_through(seat.study.admit(seat.session.participant.code))
    own = column(seat.db, "SELECT ply FROM moves WHERE player = 'person'")
    assert column(seat.db, "SELECT ply FROM ratings ORDER BY ply") == own[1::2]


def test_own_code_runs_only_once_that_very_text_is_allowed(open_study, tmp_path, tandem):
    (code := tmp_path / "Mine.py").write_text(OWN + "\nopen(__file__ + '.ran', 'w').close()")
    file = write_trials(tmp_path, adviser={"code": "Mine.py:Mine"})
    assert "tandem study allow Mine.py" in tandem(f"study check {file}").out
    with pytest.raises(StudyError, match="has not been allowed"):
        open_study(file).admit(PILOT)
    assert not list(tmp_path.glob("*.ran"))
    sha256 = tandem(f"study allow {code} --json").json["sha256"]
    seat = Seated(open_study(file))
    assert seat.turn().shown.moves[0].move == "c3"
    assert sha256 in column(seat.db, "SELECT parameters FROM engines WHERE role = 'adviser'")[0]
    code.write_text(OWN)
    assert tandem(f"study check {file}").status == 1


def test_an_own_adviser_that_fails_pauses_the_match_and_loses_nothing(open_study, tmp_path):
    (tmp_path / "mine.py").write_text(OWN)
    allow(tmp_path / "mine.py")
    own = {"code": "mine.py:Mine", "patience": 3}
    seat = Seated(open_study(write_match(tmp_path, {"adviser": "fallible"}, adviser=own)))
    now, orders = seat.turn(), tmp_path / "mine.txt"
    faults = {"1 / 0": "ZeroDivisionError", "os.abort()": "has died", "time.sleep(99)": "3 seconds"}
    orders.write_text("1 / 0")
    seat.match.play(now, "4")
    for fault, cause in faults.items():
        assert cause in seat.until(lambda now: now.failure).failure
        orders.write_text(([*faults, ""])[[*faults].index(fault) + 1])
        seat.open(seat.page)
    assert seat.turn().position.moves == column(seat.db, "SELECT move FROM moves") != []


def test_attention_checks_screen_out_and_free_the_slot(open_study, tmp_path):
    question = {
        "name": "trap",
        "text": "Choose 2.",
        "kind": "scale",
        "low": 1,
        "high": 5,
        "expected": 2,
    }
    form = FORM | {"when": "start", "questions": [question]}
    study = open_study(write_trials(tmp_path, design={"screen_out": 1}, questionnaires=[form]))
    for answer, following in (("1", "thanks"), ("2", "rules")):
        session = study.admit(LIVE)
        page = go_through(session, ["questionnaire"])
        assert (
            session.submit(page.step, answers(page.step) | {"trap": answer}).step.kind == following
        )
        assert session.participant.slot == 1
    assert [row["passed"] for row in read(study.path)["answers"]] == [1]
    assert column(study.path, "SELECT reason FROM withdrawals") == ["screened-out"]


def test_a_questionnaire_is_asked_only_after_its_conditions(open_study, tmp_path):
    conditions = [{"name": "guided", "assisted": True}, {"name": "alone", "assisted": False}]
    forms = [FORM | {"when": "after-match", "conditions": ["guided"]}]
    groups = [{"name": "all", "matches": ["guided", "alone"]}]
    study = open_study(
        write_trials(tmp_path, conditions=conditions, groups=groups, questionnaires=forms)
    )
    go_through(study.admit(LIVE))
    assert {row["condition"] for row in read(study.path)["answers"]} == {"guided"}


def test_points_pay_a_bonus_and_the_debriefing_comes_last(open_study, tmp_path, tandem):
    payment = {"currency": "=EUR", "base": 5, "per_point": 0.25}
    file = write_trials(
        tmp_path, {"points": 2}, {"practice": 2}, texts={"debriefing": "It lied."}, payment=payment
    )
    study = open_study(file)
    go_through(session := study.admit(LIVE), ["debriefing"])
    right = sum(row["right"] for row in read(study.path)["trials"])
    assert go_through(session).earned.total == 5 + 0.5 * right > 5
    listed = tandem(f"study payments --db {study.path} --out {tmp_path}/pay.csv --json").json
    assert [(one["points"], one["bonus"]) for one in listed["participants"]] == [
        (2 * right, right / 2)
    ]
    assert ",'=EUR" in (tmp_path / "pay.csv").read_text()
    assert (
        "another kind"
        in tandem(f"study payments --db {study.path} --out {tmp_path}/puzzles.csv").err
    )


def test_a_sitting_waits_for_its_gap(open_study, tmp_path):
    study = open_study(write_trials(tmp_path, design={"sittings": 2, "gap_hours": 24}))
    go_through(session := study.admit(LIVE))
    with pytest.raises(StudyError, match="a gap of 24 hours"):
        study.admit(session.participant.code)
    execute(study.path, "UPDATE steps SET finished_at = '2020-01-01T00:00:00.000+00:00'")
    assert study.admit(session.participant.code).page().step.sitting == 2


def test_trials_are_merged_and_erased_whole(open_study, tmp_path):
    study = open_study(write_trials(tmp_path, {"advice": "after-first-choice"}, ratings=[SURE]))
    go_through(session := study.admit(LIVE), ["block1/match1/trial4"])
    study.store.back_up(early := tmp_path / "early.db")
    go_through(session)
    study.close()
    out = tmp_path / "all.db"
    assert merge_into([early, shutil.copy(study.path, tmp_path / "late.db")], out).written
    assert contents(out) == contents(study.path) | {"local": set()}
    assert all(contents(out)[table] for table in ("trials", "ratings", "events"))
    withdraw_by_code(out, session.participant.code, erase=True)
    assert {t for t, kept in contents(out).items() if kept} == {
        "protocols",
        "participants",
        "withdrawals",
    }
