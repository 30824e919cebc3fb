"""Jobs that a released Tandem stored are still listed and reported."""

from tandem.studies._batch.stored_runs import KINDS, list_batches, read_batch
from tests.databases import execute
from tests.reference import DATA


def test_a_released_job_of_every_kind_has_its_own_report(db):
    execute(db, (DATA / "databases/format-2.sql").read_text("utf-8"))
    execute(db, (DATA / "jobs/format-2.sql").read_text("utf-8"))
    batches = list_batches(db)
    reports = {(batch.kind, batch.about): read_batch(db, batch) for batch in batches}
    assert len({batch.kind for batch in batches} & {kind.name for kind in KINDS}) == 11
    assert [key for key, report in reports.items() if len(report.sections) < 2] == []
    assert ("arena", "tictactoe, strong:simulations=3 against random") in reports
    finding = reports["hunt", "tictactoe, random against no-loss with bug 3"].sections[1].blocks[0]
    assert [row[0] for row in finding.rows] == ["Game", "Fault", "", "", "", "", "Replay"]
