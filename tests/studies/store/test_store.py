"""No move is lost: not to a lock, a full disk, a killed process or a later release."""

import contextlib
import random
import subprocess
import sys
import time

import pytest

from tandem.studies._batch.stored_runs import list_batches, read_batch
from tandem.studies._common.errors import StoreError
from tandem.studies._play.review import read_review
from tandem.studies._play.service import MatchService
from tandem.studies._store.database import Store
from tests.databases import column, execute, locked, rows
from tests.reference import DATA, ROOT
from tests.studies.sitter import ADVISER, Sitter


@pytest.mark.parametrize("how", ["BEGIN EXCLUSIVE", "BEGIN"], ids=["a writer", "a reader"])
def test_a_locked_file_pauses_play_until_a_retry_works(service, db, how):
    sitter = Sitter(service)
    now = sitter.turn()
    with locked(db, how):
        sitter.match.play(now, "4")
        paused = sitter.until(lambda now: now.unsaved)
        assert "locked" in paused.unsaved
        sitter.match.retry()
        assert sitter.until(lambda now: now is not paused).position.moves == []
    assert rows(db, "SELECT * FROM moves") == []
    sitter.match.retry()
    resumed = sitter.turn(after=1)
    assert resumed.unsaved is None
    assert column(db, "SELECT move FROM moves") == resumed.position.moves


def test_a_full_disk_pauses_play_and_leaves_no_half_of_a_write(service, db):
    with service.store.writing() as database:
        database.execute("PRAGMA max_page_count = 1")  # SQLite takes this as "no more than now"
    sitter = Sitter(service, "nineboard", adviser=ADVISER)
    assert "disk is full" in sitter.until(lambda now: now.unsaved).unsaved
    assert rows(db, "SELECT * FROM advice") == []
    with service.store.writing() as database:
        database.execute("PRAGMA max_page_count = 100000")
    sitter.match.retry()
    sitter.turn()
    assert column(db, "SELECT count(*) FROM advice_moves") == [81]


def test_leaving_during_a_failed_write_keeps_the_match_resumable(service, db):
    sitter = Sitter(service)
    now = sitter.play(sitter.turn())
    with locked(db):
        sitter.match.play(now, "4")
        sitter.until(lambda now: now.unsaved)
        sitter.match.leave()
        sitter.match.join()
    assert list(service.unfinished()[0].moves) == now.position.moves
    assert "locked" in service.close()


def test_a_pause_for_the_store_is_not_thinking_time(service, db):
    began, sitter = time.perf_counter(), Sitter(service, adviser=ADVISER)
    now = sitter.turn()
    with locked(db):
        sitter.match.steer(now, "disable", ["1"])
        sitter.until(lambda now: now.unsaved)
        paused = time.perf_counter()
        time.sleep(0.3)
        paused = time.perf_counter() - paused
    sitter.match.retry()
    sitter.play(sitter.until(lambda now: now.advice.steering.disabled))
    thinking = column(db, "SELECT thinking_seconds FROM moves")[0]
    assert thinking < time.perf_counter() - began - paused


PLAY_FOREVER = """
import sys
from pathlib import Path
from tandem.studies._play import service
from tests.studies.sitter import ADVISER, Sitter
service._PACE_SECONDS = 0
service = service.MatchService(Path(sys.argv[1]))
while True:
    sitter = Sitter(service, "connect4", next(iter(service.unfinished()), None), adviser=ADVISER)
    now = sitter.turn()
    while not now.ending:
        before, now = len(now.position.moves), sitter.play(now)
        for move in now.position.moves[before:]:
            print(move, flush=True)
"""


def test_a_killed_process_loses_no_move_that_it_showed(db):
    chooser, stored = random.Random(1), []
    for _ in range(5):
        command, root = [sys.executable, "-c", PLAY_FOREVER, db], ROOT
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
            shown = [process.stdout.readline().strip() for _ in range(chooser.randint(1, 6))]
            time.sleep(chooser.random() / 50)
            process.kill()
            shown += process.stdout.read().split()
        assert column(db, "PRAGMA integrity_check") == ["ok"]
        earlier, stored = stored, column(db, "SELECT move FROM moves ORDER BY rowid")
        assert stored[: len(earlier)] == earlier
        # On resuming, the opponent may owe a move before the first one that is printed.
        assert shown in (stored[len(earlier) + owed :][: len(shown)] for owed in (0, 1))
    assert column(db, "SELECT count(*) FROM matches WHERE result IS NULL") in ([0], [1])
    assert max(column(db, "SELECT run FROM runs")) > 1


def newer(path):
    Store(path).close()
    execute(
        path,
        "INSERT INTO _sqlite_migrations (migration_set, name, applied_at)"
        " VALUES ('tandem', 'from the future', '2999-01-01')",
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (newer, "a newer Tandem wrote it"),
        (lambda path: execute(path, "CREATE TABLE matches (x)"), "another program's database"),
        (lambda path: path.write_text("name,score\n" * 50), "not a SQLite database"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_refused_untouched(db, make, message):
    make(db)
    before = db.read_bytes()
    with pytest.raises(StoreError, match=message):
        Store(db)
    assert db.read_bytes() == before


def test_a_mistyped_folder_is_refused(tmp_path):
    with pytest.raises(StoreError, match="there is no folder"):
        Store(tmp_path / "nowhere" / "play.db")


def test_foreign_keys_are_enforced(db):
    with (
        Store(db) as store,
        pytest.raises(StoreError, match="FOREIGN KEY"),
        store.writing() as data,
    ):
        data.execute("INSERT INTO job_results VALUES ('no such job', 0, '{}', 'now')")


@pytest.mark.parametrize("dump", sorted((DATA / "databases").glob("*.sql")), ids=lambda p: p.stem)
def test_a_database_of_each_released_format_opens_whole(db, dump):
    execute(db, dump.read_text("utf-8"))
    tables = column(db, "SELECT name FROM sqlite_master WHERE type = 'table'")
    before = {table: rows(db, f"SELECT * FROM {table}") for table in tables}
    assert all(before.values())
    with contextlib.closing(MatchService(db)) as service:
        (stored,) = service.unfinished()
        assert Sitter(service, resume=stored).turn().position.moves == list(stored.moves)
    for table, old in before.items():
        now = rows(db, f"SELECT {', '.join(old[0])} FROM {table}")
        assert all(row in now for row in old), table
    with Store(db, "read") as store:
        for match in before["matches"]:
            moves = [row["move"] for row in before["moves"] if row["match_id"] == match["id"]]
            assert read_review(store, match["id"]).positions[-1].moves == moves
    reports = [read_batch(db, batch) for batch in list_batches(db)]
    assert [bool(report.sections) for report in reports] == [True] * len(before["jobs"])
