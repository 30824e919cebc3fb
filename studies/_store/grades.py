"""Finding the moves that await the referee, and storing its verdicts."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlite_utils import Database

from tandem.engine._mcts.analysis import Analysis, MoveStats, advise
from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.engine._mcts.steering import UNSTEERED
from tandem.studies._match.grades import Grade
from tandem.studies._store.database import Store, now
from tandem.studies._store.matches import StoredMatch, is_erased, read_match, statistics_row


@dataclass(frozen=True)
class Ungraded:
    match: StoredMatch
    ply: int
    previous_q: float | None  # of the person's previous move in this match


def next_ungraded(store: Store, skip: Collection[str] = ()) -> Ungraded | None:
    """The earliest such move of a match that is not in `skip`: a grade needs the one before it."""
    with store.reading() as db:
        waiting = db.execute(
            "SELECT match_id, min(ply) FROM graded_moves WHERE q IS NULL GROUP BY match_id"
        ).fetchall()
        for match_id, ply in waiting:
            if match_id not in skip:
                previous = db.execute(
                    "SELECT q FROM grades WHERE match_id = ? AND ply < ? ORDER BY ply DESC LIMIT 1",
                    [match_id, ply],
                ).fetchone()
                return Ungraded(read_match(db, match_id), ply, previous[0] if previous else None)
    return None


@dataclass(frozen=True)
class Graded:
    ply: int
    seed: int
    analysis: Analysis
    grade: Grade


def grade_source(regrade: int | None) -> tuple[str, str, str]:
    """The table of grades, that of each legal move's figures, and the condition for one match."""
    if regrade is None:
        return "grades", "grade_moves", "match_id = :match_id"
    return "regrades", "regrade_moves", "match_id = :match_id AND simulations = :simulations"


def add_grade(db: Database, match_id: str, graded: Graded, regrade: int | None = None) -> None:
    grades, values, which = grade_source(regrade)
    key = {"match_id": match_id, "ply": graded.ply} | ({"simulations": regrade} if regrade else {})
    # Another window may have been quicker, and found the same.
    if db.table(grades).count_where(f"{which} AND ply = :ply", key) or is_erased(db, match_id):
        return
    origin = {"seed": graded.seed, "search_version": SEARCH_VERSION, "graded_at": now()}
    db.table(grades).insert(key | asdict(graded.grade) | origin)
    db.table(values).insert_all(key | statistics_row(stats) for stats in graded.analysis.moves)


def add_unsteered(db: Database, match_id: str, ply: int, analysis: Analysis) -> None:
    if not is_erased(db, match_id):
        row = [match_id, ply, analysis.best, analysis.simulations, SEARCH_VERSION]
        db.execute("INSERT OR IGNORE INTO unsteered_advice VALUES (?, ?, ?, ?, ?)", row)


def read_analyses(db: Database, match_id: str, regrade: int | None) -> dict[int, Analysis]:
    """What the referee found, by ply."""
    _, values, which = grade_source(regrade)
    columns = "ply, move, wins, draws, losses, proven, proven_within"
    by_ply = defaultdict(list)
    key = {"match_id": match_id, "simulations": regrade}
    for ply, *stats in db.execute(f"SELECT {columns} FROM {values} WHERE {which}", key):
        by_ply[ply].append(MoveStats(*stats))
    return {
        ply: Analysis(tuple(moves), advise(moves), UNSTEERED, 0) for ply, moves in by_ply.items()
    }


def strongest_referee(db: Database) -> int | None:
    """The most simulations behind any first grade."""
    (most,) = db.execute("SELECT max(simulations) FROM engines WHERE role = 'referee'").fetchone()
    return None if most is None else int(most)


def count_ungraded(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM graded_moves WHERE q IS NULL").fetchone()[0])


def is_graded(db: Database, match_id: str) -> bool:
    query = "SELECT 1 FROM graded_moves WHERE match_id = ? AND q IS NULL"
    return not db.execute(query, [match_id]).fetchone()
