"""Gathering databases, and erasing a participant from them."""

import shutil
import subprocess
import sys

import pytest

from tandem.studies._common.errors import StoreError
from tandem.studies._sessions.study import Entrance
from tandem.studies._store.database import Store
from tandem.studies._store.erasure import withdraw_by_code
from tandem.studies._store.merge import merge_into
from tests.databases import column, contents, execute, rows
from tests.protocols import LIVE, PILOT, go_through, play, write
from tests.reference import DATA
from tests.systems import WINDOWS

SECRET = "Zoë's private remark " * 150  # long enough to overflow a page


@pytest.fixture
def file(tmp_path):
    return write(tmp_path, lab={"computers": 2})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "all.db"


def closed(study):
    study.close()
    return study.store.path


@pytest.fixture
def labs(open_study, file):
    one, two = open_study(file, "1.db", 1), open_study(file, "2.db", 2)
    go_through(one.admit(Entrance("live", code="roster-007")), text=SECRET)
    go_through(one.admit(PILOT))
    go_through(two.admit(LIVE))
    return closed(one), closed(two)


def test_a_merge_holds_every_row_once_and_leaves_its_inputs_alone(labs, out):
    before = [path.read_bytes() for path in labs]
    report = merge_into(labs, out)
    assert (report.participants, report.matches, report.conflicts) == (3, 6, [])
    one, two = map(contents, labs)
    expected = {table: one[table] | two[table] for table in one} | {"local": set()}
    assert contents(out) == expected
    assert merge_into([*reversed(labs), labs[0]], out).rows == 0
    assert contents(out) == expected
    assert [path.read_bytes() for path in labs] == before


@pytest.mark.parametrize("order", [1, -1], ids=["older first", "newer first"])
def test_the_later_of_two_copies_wins(open_study, file, tmp_path, out, order):
    study, copies = open_study(file, computer=1), [tmp_path / f"{n}.db" for n in range(3)]
    session = study.admit(LIVE)
    play(session, go_through(session, ["match"]), moves=1)
    study.store.back_up(copies[0])
    session.answer(go_through(session, ["questionnaire"]).step, "comment", "a draft")
    study.store.back_up(copies[1])
    go_through(session)
    shutil.copy(closed(study), copies[2])
    for copy in copies[::order]:
        assert merge_into([copy], out).conflicts == []
    assert contents(out) == contents(copies[2]) | {"local": set()}


def test_a_participant_goes_on_at_another_computer_after_a_merge(open_study, file, out):
    one, two = open_study(file, "1.db", 1), open_study(file, "2.db", 2)
    session = one.admit(LIVE)
    go_through(session, ["rest"])
    session.leave()
    two.merge([closed(one)])
    go_through(two.admit(session.participant.code))
    assert merge_into([one.store.path, closed(two)], out).conflicts == []
    assert column(out, "SELECT computer FROM visits ORDER BY visit") == [1, 2]


def test_two_unlinked_people_in_a_slot_stop_a_merge_until_that_is_settled(open_study, file, out):
    one, two = open_study(file, "1.db", 1), open_study(file, "2.db", 2)
    one.admit(Entrance("live", 1, "a"))
    two.admit(Entrance("live", 1, "b"))
    merge_into([closed(one)], out)
    before, second = contents(out), closed(two)
    report = merge_into([second], out)
    assert report.conflicts == ["slot 1 is held by a and b, and none replaces another"]
    assert (report.written, contents(out)) == (False, before)
    assert merge_into([second], out, despite_conflicts=True).participants == 2
    assert merge_into([second], out).conflicts == report.conflicts
    withdraw_by_code(out, "b", erase=False)
    report = merge_into([second], out)
    assert (report.conflicts, report.notes) == (
        [],
        ["a holds slot 1 without a link to b, who left"],
    )


@pytest.mark.parametrize(
    ("change", "conflict", "forced"),
    [
        ({"title": "Edited"}, "different protocols ran as version 1", True),
        ({"name": "other"}, "holds the study 'other', not 'tiny'", False),
    ],
)
def test_different_protocols_conflict(open_study, file, tmp_path, out, change, conflict, forced):
    other = write(tmp_path, "other.toml", lab={"computers": 2}, **change)
    studies = open_study(file, "1.db", 1), open_study(other, "2.db", 2)
    for study in studies:
        study.admit(LIVE)
    paths = [*map(closed, studies)]
    (found,) = merge_into(paths, out).conflicts
    assert conflict in found
    assert not out.exists()
    assert merge_into(paths, out, despite_conflicts=True).written == forced


def test_another_study_is_not_merged_into_one_that_nobody_has_begun(open_study, labs, tmp_path):
    fresh = open_study(write(tmp_path, "other.toml", name="other"), "fresh.db")
    report = fresh.merge(labs, despite_conflicts=True)
    assert (report.written, report.forcible) == (False, False)


def test_a_drop_out_who_finished_elsewhere_is_pointed_out(open_study, file):
    one, two = open_study(file, "1.db", 1), open_study(file, "2.db", 2)
    person = one.admit(Entrance("live", 1, "a")).participant
    two.merge([one.store.path])
    go_through(two.admit("a"))
    one.admit(Entrance("live", 1, "b", replacing=person.id))
    notes = one.merge([closed(two)]).notes
    assert notes == ["a was replaced as a drop-out, but has played every match"]


def traces(path):
    raw = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    return [text for text in (b"private remark", b"roster-007") if text in raw]


def test_erasure_removes_the_bytes_and_outlasts_any_merge(labs, out, tmp_path):
    merge_into(labs, out)
    assert len(traces(out)) == 2
    kept = rows(out, "SELECT * FROM participant_matches WHERE code != 'roster-007'")
    withdraw_by_code(out, "ROSTER-007", erase=True)
    assert traces(out) == []
    erased = contents(out)
    assert rows(out, "SELECT * FROM participant_matches") == kept
    assert len(erased["matches"]) == len(kept)
    assert rows(out, "PRAGMA foreign_key_check") == []

    merge_into(labs, out)
    assert (traces(out), contents(out)) == ([], erased)
    for name, inputs in {"a.db": [out, *labs], "b.db": [*labs, out]}.items():
        merge_into(inputs, tmp_path / name)
        assert (traces(tmp_path / name), contents(tmp_path / name)) == ([], erased)
    assert merge_into([out], labs[0]).erased == 1
    assert traces(labs[0]) == []


def test_erasure_holds_after_another_tool_began_a_write_ahead_log(labs):
    execute(labs[0], "PRAGMA journal_mode = WAL")
    withdraw_by_code(labs[0], "roster-007", erase=True)
    assert traces(labs[0]) == []


def test_withdrawal_can_keep_the_data_and_erase_it_later(labs):
    withdraw_by_code(labs[0], "roster-007", erase=False)
    query = "SELECT withdrawn FROM participant_matches WHERE code = 'roster-007'"
    assert column(labs[0], query) == [1, 1]
    withdraw_by_code(labs[0], "roster-007", erase=True)
    assert traces(labs[0]) == []


DIE_WRITING = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE answers SET answer = zeroblob(100000)")
os._exit(0)
"""


def test_an_input_that_crashed_while_writing_is_read_as_before_the_crash(labs, out):
    expected = contents(labs[0]) | {"local": set()}
    subprocess.run([sys.executable, "-c", DIE_WRITING, labs[0]], check=True)
    files = [labs[0], labs[0].with_name("1.db-journal")]
    before = [file.read_bytes() for file in files]
    merge_into(labs[:1], out)
    assert contents(out) == expected
    assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("dump", sorted((DATA / "databases").glob("*.sql")), ids=lambda p: p.stem)
def test_a_database_of_each_released_format_merges_whole_and_untouched(db, out, dump):
    execute(db, dump.read_text("utf-8"))
    before = db.read_bytes()
    merge_into([db], out)
    assert db.read_bytes() == before
    Store(db).close()
    assert contents(out) == contents(db) | {"local": set()}


def test_a_bad_input_stops_a_merge_before_it_writes(labs, out, tmp_path):
    damaged = tmp_path / "cut.db"
    damaged.write_bytes(labs[0].read_bytes()[:-9000])
    for path, message in [(damaged, "damaged"), (tmp_path / "typo.db", "no such file")]:
        with pytest.raises(StoreError, match=message):
            merge_into([labs[1], path], out)
        assert not out.exists()
    with pytest.raises(StoreError, match="into itself"):
        merge_into(labs, labs[0])


def test_a_backup_is_whole_and_overwrites_nothing(labs, tmp_path):
    target = tmp_path / "odd #name? 100%.db".replace("?", "" if WINDOWS else "?")
    with Store(labs[0]) as store:
        store.back_up(target)
        with pytest.raises(StoreError, match="already exists"):
            store.back_up(labs[1])
    assert contents(target) == contents(labs[0]) | {"local": set()}
