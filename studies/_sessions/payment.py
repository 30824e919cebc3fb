"""What participants have earned."""

import io
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from tandem.studies._common.errors import FileError
from tandem.studies._common.reading import read_text
from tandem.studies._common.targets import check_target
from tandem.studies._common.writing import write_bytes
from tandem.studies._protocol.participant import Participant
from tandem.studies._reporting.csv_tables import CsvTable, ExportFormat
from tandem.studies._store.database import Store
from tandem.studies._store.participants import read_people
from tandem.studies._store.results import matches_of
from tandem.studies._store.trials import StoredTrial, read_trials

PAYMENT_COLUMNS = "code", "kind", "status", "points", "base", "bonus", "total", "currency"


@dataclass(frozen=True)
class Earnings:
    points: float
    base: float
    bonus: float
    currency: str

    @property
    def total(self) -> float:
        return round(self.base + self.bonus, 2)


def points_for(person: Participant, result: StoredTrial) -> float:
    return person.protocol.condition(result.condition).points * bool(result.counts and result.right)


def earnings(db: Database, person: Participant) -> Earnings:
    protocol, terms = person.protocol, person.protocol.payment
    points = sum(points_for(person, result) for result in read_trials(db, person.id))
    for row in matches_of(db, person.id):
        if not row["training"]:
            points += protocol.condition(row["condition"]).points * (row["score"] or 0) / 100
    bonus = points * terms.per_point
    bonus = bonus if terms.most is None else min(bonus, terms.most)
    return Earnings(
        points, terms.base * ("consent" in person.finished), round(bonus, 2), terms.currency
    )


def payment_list(path: Path, everyone: bool, out: Path | None) -> list[dict[str, Any]]:
    """Of the live participants, or of all, who have not been erased. `out` is a CSV file for it."""
    if out:
        check_target(out, ".csv")
        if out.exists() and not read_text(out, "list").startswith(",".join(PAYMENT_COLUMNS)):
            raise FileError(f"writing {out} would replace a file of another kind")
    rows = []
    with Store(path, "read") as store:
        with store.reading() as db:
            people = [
                one for one in read_people(db) if one.code and (everyone or one.kind == "live")
            ]
        for person in people:
            with store.reading() as db:
                earned = earnings(db, person)
            who = {"code": person.code, "kind": person.kind, "status": person.standing}
            rows.append(who | asdict(earned) | {"total": earned.total})
    if out:
        table = CsvTable(text := io.StringIO(), PAYMENT_COLUMNS, ExportFormat())
        for row in rows:
            table.add(row)
        write_bytes(out, text.getvalue().encode())
    return rows
