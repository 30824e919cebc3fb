"""A session is killed at random moments. `--kills 1000` makes this the full trial."""

import json
import random
import subprocess
import sys
import time

from tests.databases import column, rows
from tests.protocols import FORM
from tests.reference import ROOT
from tests.trials import CSV, SURE, write_trials

# A simulated participant, who prints each move, answer and step once it has been confirmed.
PARTICIPATE = """
import json, os, sys, uuid
from pathlib import Path
from tandem.engine._mcts.warming import warm_up
from tandem.games import load
from tandem.studies._match import engines
from tandem.studies._play import service
from tandem.studies._sessions.study import Study
from tests.protocols import LIVE, answers, play

def say(*fact):
    os.write(1, (json.dumps(fact) + "\\n").encode())

service._PACE_SECONDS = 0
engines._REFEREE_SIMULATIONS = 1000
warm_up(load("tictactoe"))
study = Study(Path(sys.argv[1]), Path(sys.argv[2]))
while True:
    waiting = [one.code for one in study.overview().allocation.people if one.resumable]
    session = study.admit(waiting[0] if waiting else LIVE)
    who, page = session.participant.id, session.page()
    while page.step.kind not in ("farewell", "thanks"):
        key = page.step.key
        say("at", who, key)
        if page.setup:
            play(session, page, confirmed=lambda now: now.position and say(
                "moves", who, key, now.position.moves, now.first_choice, now.answer,
                now.over and len(now.setup.support.ratings),
            ))
        typed = answers(page.step, uuid.uuid4().hex) | page.answers
        for name, answer in typed.items():
            session.answer(page.step, name, answer)
            say("answer", who, key, name, answer)
        page = session.submit(page.step, typed)
        say("finished", who, key)
"""
OF_STEP = "WHERE participant_id = ? AND step = ?"


def assert_stored(db, kind, who, key, *details):
    if kind == "finished":
        assert rows(db, f"SELECT 1 FROM steps {OF_STEP}", who, key)
    elif kind == "answer":
        query = f"SELECT answer FROM answers {OF_STEP} AND question = ?"
        assert column(db, query, who, key, details[0]) == [details[1]]
    elif kind == "moves":
        moves, first_choice, answer, ratings = details
        query = f"SELECT move FROM study_matches JOIN moves USING (match_id) {OF_STEP} ORDER BY ply"
        assert column(db, query, who, key)[: len(moves)] == moves
        assert answer is None or column(db, query, who, key) == [*moves, answer]
        query = f"SELECT rating FROM study_matches JOIN ratings USING (match_id) {OF_STEP}"
        assert len(column(db, query, who, key)) >= ratings
        query = f"SELECT move FROM study_matches JOIN first_choices USING (match_id) {OF_STEP}"
        stored = column(db, f"{query} AND ply = ?", who, key, len(moves) + 1)
        assert first_choice is None or stored == [first_choice]


def test_a_killed_session_loses_nothing_confirmed_and_resumes(tmp_path, db, request):
    first = {"assisted": True, "advice": "after-first-choice"}
    conditions = [
        {"name": "assisted", **first},
        {"name": "guided", "trials": "puzzles", "adviser": "fallible", "display": "best", **first},
    ]
    file = write_trials(
        tmp_path,
        csv="".join(CSV.splitlines(True)[:3]),
        design={"sittings": 2},
        conditions=conditions,
        groups=[{"name": "all", "matches": ["guided", "assisted"]}],
        questionnaires=[FORM | {"when": "after-match"}],
        ratings=[SURE, SURE | {"name": "before", "when": "before-advice"}],
    )
    command, root = [sys.executable, "-c", PARTICIPATE, file, db], ROOT
    chooser, confirmed, finished = random.Random(1), set(), set()
    for _ in range(request.config.getoption("--kills")):
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
            lines = [process.stdout.readline() for _ in range(chooser.randint(1, 60))]
            time.sleep(chooser.random() / 50)
            process.kill()
            lines += process.stdout.readlines()
        assert all(lines), "the session did not resume"
        facts = [json.loads(line) for line in lines]
        assert not finished.intersection((who, key) for _, who, key, *_ in facts)
        assert column(db, "PRAGMA integrity_check") == ["ok"]
        assert rows(db, "PRAGMA foreign_key_check") == []
        for fact in facts:
            assert_stored(db, *fact)
        confirmed.update(lines)
        finished.update((who, key) for kind, who, key, *_ in facts if kind == "finished")
    for line in confirmed:
        assert_stored(db, *json.loads(line))
    assert {json.loads(line)[0] for line in confirmed} == {"at", "moves", "answer", "finished"}
    assert "crash" in column(db, "SELECT cause FROM visits")
    assert rows(db, "SELECT 1 FROM trials JOIN ratings USING (match_id)")
