"""Reading what one participant has done. Each function is short, so no session waits for it."""

from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from tandem.games._core.state import score
from tandem.studies._match.grades import ROUNDING
from tandem.studies._match.regrading import Regrading
from tandem.studies._store.gradings import FIRST, OF_GRADING, grade_source, key_of

MatchLogTable = Literal["moves", "referee", "hindsight", "advice", "steering", "aids", "ratings"]
SessionLogTable = Literal["participants", "answers", "check_tries", "visits", "events"]

_MATCHES = """
SELECT step, match_id, sitting, block, number, training, optional, condition, game, assisted,
       id IN (SELECT match_id FROM timeouts WHERE ply NOT IN (
           SELECT ply FROM moves WHERE match_id = id)) AS lost_on_time,
       resigned, person_side, started_at, ended_at, result
FROM study_matches JOIN matches ON matches.id = match_id
WHERE participant_id = ? AND match_id NOT IN (SELECT match_id FROM trials)
ORDER BY block, training DESC, number, step
"""
_GRADING_VERSIONS = """
SELECT DISTINCT search_version FROM study_matches JOIN {grades} USING (match_id)
WHERE participant_id = :id AND {which}
"""
# An older Tandem stored no events. There, a match that was resumed at a ply must do.
_INTERRUPTED = """
SELECT match_id, ply FROM events WHERE participant_id = ?1 AND event = 'turn'
GROUP BY match_id, ply HAVING count(*) > 1
UNION SELECT match_id, from_ply FROM study_matches JOIN runs USING (match_id)
WHERE participant_id = ?1 AND run > 1 AND match_id NOT IN (SELECT match_id FROM trials)
"""
_REGRADED = """
SELECT grading, count(*) FROM study_matches JOIN regrades USING (match_id)
WHERE participant_id = ? GROUP BY grading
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


class GivenRating(NamedTuple):
    match_id: str
    ply: int
    rating: str
    value: int


def ratings_of(db: Database, participant_id: str) -> list[GivenRating]:
    query = """
    SELECT match_id, ply, rating, value FROM study_matches JOIN ratings USING (match_id)
    WHERE participant_id = ?
    """
    return [GivenRating(*row) for row in db.execute(query, [participant_id])]


def move_times(db: Database, participant_id: str) -> list[tuple[str, float]]:
    """The step and the seconds of each of their own moves."""
    query = """
    SELECT step, thinking_seconds FROM study_matches JOIN moves USING (match_id)
    WHERE participant_id = ? AND player = 'person' AND thinking_seconds IS NOT NULL
    """
    return db.execute(query, [participant_id]).fetchall()


def trial_grades(
    db: Database, participant_id: str, regrade: Regrading | None
) -> dict[str, tuple[float, int | None]]:
    """By trial, the loss of their move and whether it was sound."""
    grading, which = (regrade.name, "grading = :grading") if regrade else (FIRST, "1")
    query = f"""
    SELECT match_id, best_q - q, sound FROM study_matches JOIN trials USING (match_id)
    JOIN {grade_source(grading).grades} USING (match_id) JOIN moves USING (match_id, ply)
    WHERE participant_id = :id AND player = 'person' AND {which}
    """
    rows = db.execute(query, {"id": participant_id, "grading": grading})
    return {match_id: (loss, sound) for match_id, loss, sound in rows}


def grading_versions(db: Database, participant_id: str, regrade: Regrading | None) -> set[int]:
    """The versions of the search that made their grades."""
    grading, which = (regrade.name, "grading = :grading") if regrade else (FIRST, "1")
    query = _GRADING_VERSIONS.format(grades=grade_source(grading).grades, which=which)
    return {version for (version,) in db.execute(query, {"id": participant_id, "grading": grading})}


def regradings(db: Database, participant_id: str) -> tuple[int, dict[Regrading, int]]:
    """How many moves they made, and how many of those each regrading has."""
    (moves,) = db.execute(_MOVES, [participant_id]).fetchone()
    counts = db.execute(_REGRADED, [participant_id])
    return moves, {one: count for name, count in counts if (one := Regrading.named(name))}


def random_moves(
    db: Database, match_id: str, regrade: Regrading | None, good_within: float
) -> dict[int, tuple[float, float]]:
    """By ply, the mean loss of the legal moves, and the share of them that is good."""
    key = key_of(match_id, regrade)
    grades, values, which = grade_source(key["grading"])
    query = f"""
    SELECT ply, avg(best_q - v.q), avg(best_q - v.q <= :within)
    FROM (SELECT ply, q FROM {values} WHERE {which}) v
    JOIN (SELECT ply, best_q FROM {grades} WHERE {which}) USING (ply) GROUP BY ply
    """
    rows = db.execute(query, key | {"within": good_within + ROUNDING})
    return {ply: (loss, good) for ply, loss, good in rows}


def losses(db: Database, match_id: str, regrade: Regrading | None) -> dict[int, float]:
    """By ply."""
    key = key_of(match_id, regrade)
    grades, _, which = grade_source(key["grading"])
    return dict(db.execute(f"SELECT ply, loss FROM {grades} WHERE {which}", key).fetchall())


def match_log(
    db: Database, table: MatchLogTable, match_id: str, regrade: Regrading | None
) -> list[dict[str, Any]]:
    """A match's rows, under the names that an export gives them."""
    key = key_of(match_id, regrade)
    _, values, which = grade_source(key["grading"])
    queries = {
        "moves": "SELECT * FROM moves WHERE match_id = :match_id ORDER BY ply",
        "referee": f"SELECT * FROM {values} WHERE {which} ORDER BY ply, move",
        "hindsight": "SELECT h.*, player, move FROM hindsight h JOIN moves USING (match_id, ply) "
        f"WHERE {OF_GRADING} ORDER BY ply",
        "advice": "SELECT m.*, complete, move = best AS advised FROM advice_moves m "
        "JOIN advice USING (match_id, run, ply, interval) WHERE match_id = :match_id "
        "ORDER BY run, ply, interval, move",
        "ratings": "SELECT * FROM ratings WHERE match_id = :match_id ORDER BY ply, rowid",
        "aids": "SELECT * FROM aid_uses WHERE match_id = :match_id ORDER BY used_at, rowid",
        "steering": 'SELECT *, step AS "order" FROM steering WHERE match_id = :match_id '
        "ORDER BY run, ply, step",
    }
    return list(db.query(queries[table], key))


def session_log(db: Database, table: SessionLogTable, participant_id: str) -> list[dict[str, Any]]:
    key = "id" if table == "participants" else "participant_id"
    order = "visit, clock_seconds, number" if table == "events" else "rowid"
    return list(
        db.query(f"SELECT * FROM {table} WHERE {key} = ? ORDER BY {order}", [participant_id])
    )


def interrupted_turns(db: Database, participant_id: str) -> set[tuple[str, int]]:
    """Each match and ply at which a turn began more than once."""
    return set(db.execute(_INTERRUPTED, [participant_id]).fetchall())
