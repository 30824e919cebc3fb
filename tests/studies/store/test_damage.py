"""Databases that a copy has damaged, or that another tool or a wrong clock has touched."""

import contextlib
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from tandem.studies._batch.stored_runs import list_batches
from tandem.studies._common.errors import StoreError
from tandem.studies._store.database import Store
from tandem.studies._store.local import remember
from tandem.studies._store.merge import merge_into
from tests.databases import column, execute
from tests.protocols import LIVE, write
from tests.reference import DATA

COMMANDS = [
    "study export --out tables --db {}",
    "study report --db {}",
    "study status --db {}",
    "study baseline --db {}",
    "study regrade --db {}",
    "study withdraw P01 --keep --db {}",
    "study merge {} --db out.db",
    "study power study.toml --pilot {}",
    "arena tictactoe random random --games 2 --db {}",
]


def zeroed_page(raw):
    return raw[:-4096] + bytes(4096)


@pytest.mark.parametrize("damage", [lambda raw: raw[:-7], zeroed_page], ids=["cut", "zeroed"])
@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_refuses_a_damaged_database_and_leaves_it_so(
    run_example, tmp_path, capsys, command, damage
):
    file = tmp_path / "lab1.db"
    file.write_bytes(damaged := damage(file.read_bytes()))
    before = set(tmp_path.iterdir())
    assert run_example(command.format(file.name)) == 2
    assert "lab1.db: the file is damaged" in capsys.readouterr().err
    assert (file.read_bytes(), set(tmp_path.iterdir())) == (damaged, before)


@pytest.mark.parametrize("dump", sorted((DATA / "databases").glob("*.sql")), ids=lambda p: p.stem)
def test_a_cut_of_any_length_is_noticed_in_each_format(db, dump):
    execute(db, dump.read_text("utf-8"))
    raw = db.read_bytes()
    for length in [*(len(raw) - cut for cut in (1, 2, 30, 1000, 4095, 4096, 4097)), 100, 1, 0]:
        db.write_bytes(raw[:length])
        # Only on POSIX does SQLite take a file of one byte for an empty one.
        cause = "damaged|empty" + "|not a SQLite database" * (length == 1)
        with pytest.raises(StoreError, match=cause):
            list_batches(db)
        with pytest.raises(StoreError, match=cause):
            Store(db, "write")


def test_a_commit_reaches_the_disk_itself_on_macos(db):
    with Store(db) as store, store.reading() as data:
        assert data.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("still_open", [False, True])
def test_the_one_file_holds_everything_after_another_tool_chose_wal(db, tmp_path, still_open):
    with Store(db) as store, contextlib.closing(sqlite3.connect(db)) as tool:
        tool.execute("PRAGMA journal_mode = WAL").fetchall()
        tool.execute("SELECT * FROM local").fetchall()
        if not still_open:
            tool.close()
        with store.writing() as data:
            remember(data, "computer", "7")
        assert column(shutil.copy(db, tmp_path / "copy.db"), "SELECT value FROM local") == ["7"]
    Store(db).close()
    assert column(db, "PRAGMA journal_mode") == ["delete"]


def test_an_older_database_is_read_with_what_its_wal_file_holds(db, tmp_path):
    execute(db, (DATA / "databases/format-1.sql").read_text("utf-8"))
    with contextlib.closing(sqlite3.connect(db, isolation_level=None)) as tool:
        tool.execute("PRAGMA journal_mode = WAL").fetchall()
        tool.execute("UPDATE matches SET seed = 7")
        merge_into([db], tmp_path / "all.db")
    assert set(column(tmp_path / "all.db", "SELECT seed FROM matches")) == {7}


def test_a_clock_that_is_put_back_gives_no_gap(open_study, tmp_path, monkeypatch):
    study = open_study(write(tmp_path))
    code = study.admit(LIVE).participant.code
    study.admit(code)
    earlier = (datetime.now(UTC) - timedelta(hours=1)).isoformat(timespec="milliseconds")
    monkeypatch.setattr("tandem.studies._store.visits.now", lambda: earlier)
    study.admit(code)
    _, usual, after_the_jump = column(study.store.path, "SELECT gap_seconds FROM visits")
    assert usual >= 0
    assert after_the_jump is None
