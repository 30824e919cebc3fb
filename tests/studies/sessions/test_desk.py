"""Computers that share a folder: statuses, copies, erasures, and a folder that fails."""

import json
import os
import shutil
import time
from dataclasses import replace

import pytest

from tandem.studies._common.errors import StudyError
from tandem.studies._sessions.desk.folder import FolderError, SharedFolder
from tandem.studies._sessions.restart import open_session
from tandem.studies._store.database import Store
from tests.databases import column, contents, execute
from tests.labs import filled, hasten, stalled, taken_away
from tests.protocols import LIVE, PIN, go_through, play, write
from tests.waiting import wait_for

SECRET = "my-own-words"


@pytest.fixture
def shared(tmp_path, monkeypatch):
    hasten(monkeypatch)
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


@pytest.fixture
def computer(tmp_path, open_study, shared):
    file = write(tmp_path, lab={"computers": 3})

    def open_(number, name=None):
        study = open_study(file, name or f"lab{number}.db", number)
        study.share(shared)
        return study

    return open_


def seen(desk, number, condition=lambda row: True):
    rows = lambda: (row for row in desk.lab().computers if row.computer == number)  # noqa: E731
    return wait_for(lambda: next(filter(condition, rows()), None), 30)


def finish(study, code):
    session = study.admit(replace(LIVE, code=code))
    go_through(session, text=SECRET + code)
    session.leave()
    wait_for(lambda: not study.overview().ungraded)
    return session.participant


def copied(study):
    outpost = study._outpost
    wait_for(lambda: outpost._copied == study.store.revision and not outpost.troubles, 30)


def traces(folder, word):
    """None while a file is coming or going."""
    try:
        return [
            f.name for f in folder.rglob("*") if f.is_file() and word.encode() in f.read_bytes()
        ]
    except OSError:
        return None


def test_the_desk_follows_a_participant_and_names_no_condition(computer):
    desk, first = computer(None, "desk.db"), computer(1)
    assert seen(desk, 1).state == "idle"
    assert desk.lab().absent == [2, 3]
    session = first.admit(replace(LIVE, code="P01"))
    play(session, go_through(session, ["match"]), moves=1)
    row = seen(desk, 1, lambda row: row.step == "tictactoe, match 1, move 3")
    assert (row.code, row.state, row.troubles) == ("P01", "in session", [])
    assert 0 < row.progress < 1
    assert "assisted" not in str(row)
    assert "alone" not in str(row)
    session.leave()
    first.close()
    assert seen(desk, 1, lambda row: row.state == "closed").has_copy


def test_gathering_equals_a_merge_and_can_be_repeated(computer, tmp_path, tandem):
    desk, labs = computer(None, "desk.db"), [computer(1), computer(2)]
    for number, study in enumerate(labs):
        finish(study, f"P{number}")
        study.close()
    assert [desk.gather().rows > 0 for _ in range(2)] == [True, False]
    tandem(f"study merge '{labs[0].path}' '{labs[1].path}' --db '{tmp_path / 'all.db'}'")
    ours, theirs = contents(desk.path), contents(tmp_path / "all.db")
    assert ours | {"local": 0} == theirs | {"local": 0}
    assert len(ours["participants"]) == 2


@pytest.mark.parametrize("where", ["desk", "own computer", "desk, with the computer off"])
def test_an_erasure_reaches_every_computer_and_every_file(computer, shared, tmp_path, where):
    desk, first = computer(None, "desk.db"), computer(1)
    gone, _ = finish(first, "GONE"), finish(first, "KEPT")
    copied(first)
    desk.gather()
    copied(desk)
    if "off" in where:
        first.close()
    (first if where == "own computer" else desk).withdraw(gone, erase=True)
    wait_for(lambda: traces(shared, "GONE") == [] and traces(shared, SECRET + "KEPT"), 30)
    if "off" in where:
        computer(1)
    wait_for(lambda: traces(tmp_path, "GONE") == [], 30)
    for name in ("desk.db", "lab1.db"):
        assert column(tmp_path / name, "SELECT code FROM participants WHERE code NOT NULL") == [
            "KEPT"
        ]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(taken_away, "it is missing"), (filled, "it is full"), (stalled, "has not answered")],
)
def test_a_session_goes_on_through_a_failure_of_the_folder(computer, shared, fault, cause):
    desk, first = computer(None, "desk.db"), computer(1)
    session = first.admit(LIVE)
    go_through(session, ["rest"])
    with fault(shared):
        wait_for(lambda: cause in "".join(first.sharing()[0]), 30)
        assert go_through(session).step.kind == "thanks"
        session.leave()
        assert go_through(first.admit(LIVE), ["match"])
        assert desk.lab().folder == shared
    wait_for(lambda: not first.overview().ungraded)
    copied(first)
    desk.gather()
    for table in ("participants", "moves", "answers", "steps"):
        assert contents(desk.path)[table] == contents(first.path)[table]


def test_a_stalled_folder_holds_up_neither_closing_nor_gathering(computer, shared, monkeypatch):
    monkeypatch.setattr("tandem.studies._sessions.desk.folder.PATIENCE_SECONDS", 0.2)
    desk = computer(None, "desk.db")
    with stalled(shared):
        with pytest.raises(FolderError, match="it does not answer"):
            desk.gather()
        assert desk.close() is None


def test_an_unfit_copy_is_left_out_and_stops_no_other(computer, shared, tmp_path):
    desk, labs = computer(None, "desk.db"), [computer(1), computer(2)]
    for number, study in enumerate(labs):
        finish(study, f"P{number}")
        study.close()
    (torn,) = (shared / "tiny").glob(f"{seen(desk, 1).sender}.*.db")
    torn.write_bytes(torn.read_bytes()[:5000])
    shutil.copy(labs[0].path, odd := tmp_path / "odd.db")
    execute(odd, "CREATE TABLE mine (a)")
    SharedFolder(shared, "tiny").send("odd", odd)
    causes = " ".join(desk.gather().left_out)
    assert "computer1" in causes
    assert "its checksum is wrong" in causes
    assert "its tables have been changed" in causes
    assert column(desk.path, "SELECT code FROM participants") == ["P1"]


def test_stray_damaged_and_newer_files_are_named(computer, shared):
    desk = computer(1)
    seen(desk, 1)
    files = {"cut.json": '{"form', "new.json": '{"format": 2}', "My backup.db": ""}
    for name, text in files.items():
        (shared / "tiny" / name).write_text(text)
    wait_for(lambda: len(desk.lab().problems) == 3, 30)
    said = " ".join(desk.lab().problems)
    assert all(cause in said for cause in ("half-written", "newer Tandem", "not a file that"))


def test_silence_twins_and_a_restart_are_trouble(computer, shared):
    first = computer(1)
    (session := first.admit(LIVE)).lock()
    go_through(session, ["rules"])
    status = wait_for(lambda: next((shared / "tiny").glob("*.json"), None))
    session.leave()
    first.close()
    crashed = json.loads(status.read_text()) | {"state": "in session", "computer": 2}
    (file := status.with_name("crashed.json")).write_text(json.dumps(crashed))
    os.utime(file, (time.time() - 600,) * 2)
    again = computer(1)
    assert "no sign of life" in seen(again, 2).troubles[0]
    assert "10 min ago" in seen(again, 2).cells
    assert seen(again, 1, lambda row: "cut short" in "".join(row.troubles))
    again.close()
    twin = computer(1, "twin.db")
    assert "cut short" in "".join(seen(twin, 1, lambda row: row.state == "closed").troubles)
    wait_for(lambda: "are each computer 1" in "".join(twin.lab().problems), 30)


def test_a_computer_that_stops_sharing_takes_its_files_away(computer, shared):
    copied(first := computer(1))
    first.share(None)
    assert (first.lab(), list((shared / "tiny").iterdir())) == (None, [])


def test_the_live_database_may_not_lie_in_the_shared_folder(computer, tmp_path):
    with pytest.raises(StudyError, match="must stay on this computer's own disk"):
        computer(1).share(tmp_path)


def test_a_copy_is_whole_though_the_database_is_written_meanwhile(computer, tmp_path, monkeypatch):
    monkeypatch.setattr("tandem.studies._store.database._PAGES_AT_ONCE", 1)
    (first := computer(1)).share(None)
    session, give_way, steps = first.admit(LIVE), Store._give_way, []

    def write_meanwhile(store, *progress):
        give_way(store, *progress)
        if len(steps) == 20:
            store._lock.release()
            go_through(session, ["rules"])
            store._lock.acquire()
        steps.append(progress)

    monkeypatch.setattr(Store, "_give_way", write_meanwhile)
    first.back_up(tmp_path / "copy.db")
    assert contents(tmp_path / "copy.db")["steps"] == contents(first.path)["steps"] != set()


def test_the_commands_show_gather_and_erase(computer, shared, tmp_path, tandem):
    finish(first := computer(1), "P01")
    first.close()
    db = f"--db '{tmp_path / 'all.db'}'"
    desk = f"study desk '{tmp_path / 'study.toml'}' {db}"
    assert "name one with --shared" in tandem(desk).err
    assert "it is missing" in tandem(f"{desk} --shared '{shared}x'").err
    shown = tandem(f"{desk} --shared '{shared}' --gather --json").json
    assert [(one["computer"], one["state"]) for one in shown["computers"]] == [(1, "closed")]
    assert "nothing heard from computer 2 and 3" in tandem(desk).out
    assert "the lab's computers will follow" in tandem(f"study withdraw P01 --erase {db}").out
    assert traces(shared, SECRET) == []


def test_an_export_leaves_out_someone_erased_since_the_gathering(
    computer, shared, tmp_path, tandem
):
    person = finish(first := computer(1), "P01")
    copied(first)
    db = f"--db '{tmp_path / 'all.db'}'"
    tandem(f"study desk '{tmp_path / 'study.toml'}' {db} --shared '{shared}' --gather")
    first.withdraw(person, erase=True)
    first.close()
    export = f"study export {db} --out '{tmp_path / 'tables'}'"
    with taken_away(shared):
        assert "may still be in" in tandem(export).err
    assert traces(tmp_path / "tables", SECRET)
    assert "as the shared folder asked: 1 participant" in tandem(export).err
    assert traces(tmp_path, SECRET) == []


def test_only_the_pin_unlocks_a_computer(computer, data_folder):
    session = computer(1).admit(LIVE)
    session.lock()
    session.leave()
    assert [open_session().accepts(pin) for pin in (PIN, "420", "")] == [True, False, False]
    assert PIN not in json.loads((data_folder / "in-session.json").read_text()).values()
    (data_folder / "in-session.json").write_text("{")
    assert not open_session().accepts("")
    session.unlock()
    assert open_session() is None
