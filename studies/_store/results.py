"""Reading what one participant has done. Each function is short, so no session waits for it."""

from typing import Any, Literal

from sqlite_utils import Database

from tandem.games._core.state import score
from tandem.studies._store.grades import grade_source

MatchLogTable = Literal["moves", "referee", "advice", "steering", "aids"]
SessionLogTable = Literal["participants", "answers", "check_tries", "visits"]

_MATCHES = """
SELECT step, match_id, sitting, block, number, training, optional, condition, game, assisted,
       resigned, person_side, started_at, ended_at, result
FROM study_matches JOIN matches ON matches.id = match_id
WHERE participant_id = ? ORDER BY block, training DESC, number, step
"""
_GRADING_VERSIONS = """
SELECT DISTINCT search_version FROM study_matches JOIN {grades} USING (match_id)
WHERE participant_id = :id AND {which}
"""
_REGRADED = """
SELECT simulations, count(*) FROM study_matches JOIN regrades USING (match_id)
WHERE participant_id = ? GROUP BY simulations
"""
_MOVES = """
SELECT count(*) FROM study_matches JOIN moves USING (match_id)
WHERE participant_id = ? AND player = 'person'
"""


def matches_of(db: Database, participant_id: str) -> list[dict[str, Any]]:
    return [
        row | {"score": row["result"] and score(row["result"], row["person_side"])}
        for row in db.query(_MATCHES, [participant_id])
    ]


def answers_of(db: Database, participant_id: str) -> dict[tuple[str, str], str | None]:
    """By step and question."""
    query = "SELECT step, question, answer FROM answers WHERE participant_id = ?"
    return {(step, name): answer for step, name, answer in db.execute(query, [participant_id])}


def aid_counts(db: Database, participant_id: str) -> list[tuple[str, str, int]]:
    """How often each aid was used on each of their matches."""
    query = """
    SELECT match_id, aid, count(*) FROM study_matches JOIN aid_uses USING (match_id)
    WHERE participant_id = ? GROUP BY match_id, aid
    """
    return db.execute(query, [participant_id]).fetchall()


def grading_versions(db: Database, participant_id: str, regrade: int | None) -> set[int]:
    """The versions of the search that made their grades."""
    which = "simulations = :simulations" if regrade else "1"
    query = _GRADING_VERSIONS.format(grades=grade_source(regrade)[0], which=which)
    rows = db.execute(query, {"id": participant_id, "simulations": regrade})
    return {version for (version,) in rows}


def regradings(db: Database, participant_id: str) -> tuple[int, dict[int, int]]:
    """How many moves they made, and how many of those each stronger referee has graded."""
    (moves,) = db.execute(_MOVES, [participant_id]).fetchone()
    return moves, dict(db.execute(_REGRADED, [participant_id]).fetchall())


def match_log(
    db: Database, table: MatchLogTable, match_id: str, regrade: int | None
) -> list[dict[str, Any]]:
    """A match's rows, under the names that an export gives them."""
    _, values, which = grade_source(regrade)
    queries = {
        "moves": "SELECT * FROM moves WHERE match_id = :match_id ORDER BY ply",
        "referee": f"SELECT * FROM {values} WHERE {which} ORDER BY ply, move",
        "advice": "SELECT m.*, complete, move = best AS advised FROM advice_moves m "
        "JOIN advice USING (match_id, run, ply, interval) WHERE match_id = :match_id "
        "ORDER BY run, ply, interval, move",
        "aids": "SELECT * FROM aid_uses WHERE match_id = :match_id ORDER BY used_at, rowid",
        "steering": 'SELECT *, step AS "order" FROM steering WHERE match_id = :match_id '
        "ORDER BY run, ply, step",
    }
    return list(db.query(queries[table], {"match_id": match_id, "simulations": regrade}))


def session_log(db: Database, table: SessionLogTable, participant_id: str) -> list[dict[str, Any]]:
    key = "id" if table == "participants" else "participant_id"
    return list(db.query(f"SELECT * FROM {table} WHERE {key} = ? ORDER BY rowid", [participant_id]))
