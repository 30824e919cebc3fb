"""Where the first grades lie, and where those of a regrading.

The `learned` referee's grades are provisional until it has looked back on the finished match. Then
they are replaced, once, in the transaction that fills `hindsight`.
"""

from typing import NamedTuple

from sqlite_utils import Database

from tandem.studies._match.regrading import Regrading

FIRST = "first"  # in the column `grading`
OF_GRADING = "match_id = :match_id AND grading = :grading"


class GradeSource(NamedTuple):
    grades: str  # a table
    values: str  # that of each legal move's figures
    which: str  # the condition for one match, with the parameters of `key_of`


def grade_source(grading: str) -> GradeSource:
    if grading == FIRST:
        return GradeSource("grades", "grade_moves", "match_id = :match_id")
    return GradeSource("regrades", "regrade_moves", OF_GRADING)


def key_of(match_id: str, regrade: Regrading | None) -> dict[str, str]:
    return {"match_id": match_id, "grading": regrade.name if regrade else FIRST}


def has_hindsight(db: Database, key: dict[str, str]) -> bool:
    return bool(db.execute(f"SELECT 1 FROM hindsight WHERE {OF_GRADING}", key).fetchone())


def awaits_hindsight(db: Database, key: dict[str, str]) -> bool:
    query = f"""
    SELECT 1 FROM assessments JOIN matches ON id = match_id
    WHERE {OF_GRADING} AND result IS NOT NULL
    """
    return bool(db.execute(query, key).fetchone()) and not has_hindsight(db, key)


def drop_provisional(db: Database, key: dict[str, str]) -> None:
    if not has_hindsight(db, key):
        grades, values, which = grade_source(key["grading"])
        for table in (values, grades):
            db.execute(f"DELETE FROM {table} WHERE {which}", key)
