"""Finding what awaits the referee, and storing what it finds."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlite_utils import Database

from tandem.engine._mcts.analysis import Analysis, MoveStats, advise
from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.engine._mcts.steering import UNSTEERED
from tandem.engine._refereeing.assessment import AssessedMove, Assessment, PracticalStats
from tandem.studies._match.grades import Examination, Grade, GradedGame, analysis_of
from tandem.studies._match.regrading import Regrading
from tandem.studies._store.database import now
from tandem.studies._store.gradings import (
    FIRST,
    OF_GRADING,
    drop_provisional,
    grade_source,
    has_hindsight,
    key_of,
)
from tandem.studies._store.matches import StoredMatch, is_erased, read_match, statistics_row

# Moves whose grade is missing, or is provisional although the match is over.
_UNGRADED = f"""
FROM graded_moves g WHERE (q IS NULL OR label IS NOT NULL
    AND EXISTS (SELECT 1 FROM matches WHERE id = g.match_id AND result IS NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM hindsight WHERE match_id = g.match_id AND grading = '{FIRST}'))
"""


@dataclass(frozen=True)
class Backlog:
    """A match that a referee has not finished with. Plies count from 1."""

    match: StoredMatch
    regrade: Regrading | None
    own: Sequence[int]  # the person's plies
    wanted: Sequence[int]  # those, and for `learned` the opponent's
    qs: Mapping[int, float]  # of the grades so far
    assessments: Mapping[int, Assessment]
    looks_back: bool


@dataclass(frozen=True)
class Examined:
    ply: int
    seed: int
    examination: Examination
    grade: Grade | None  # None for the opponent's move


@dataclass(frozen=True)
class LookedBack:
    game: GradedGame
    seeds: Mapping[int, int]  # by the person's plies


def waiting_matches(db: Database) -> list[str]:
    return [key for (key,) in db.execute(f"SELECT DISTINCT match_id {_UNGRADED}")]


def count_ungraded(db: Database) -> int:
    return int(db.execute(f"SELECT count(*) {_UNGRADED}").fetchone()[0])


def is_graded(db: Database, match_id: str) -> bool:
    return not db.execute(f"SELECT 1 {_UNGRADED} AND match_id = ?", [match_id]).fetchone()


def read_backlog(db: Database, match_id: str, regrade: Regrading | None) -> Backlog | None:
    key = key_of(match_id, regrade)
    query = "SELECT ply, player FROM moves WHERE match_id = :match_id ORDER BY ply"
    players = dict(db.execute(query, key).fetchall())
    own = [ply for ply, player in players.items() if player == "person"]
    if not own or has_hindsight(db, key):
        return None
    match, (grades, _, which) = read_match(db, match_id), grade_source(key["grading"])
    learned = (regrade.referee if regrade else match.setup.referee.engine.kind) == "learned"
    qs = dict(db.execute(f"SELECT ply, q FROM {grades} WHERE {which}", key).fetchall())
    looks_back = learned and match.result is not None
    if len(qs) == len(own) and not looks_back:
        return None
    wanted = [ply for ply, player in players.items() if player != "opening"] if learned else own
    return Backlog(match, regrade, own, wanted, qs, _assessments(db, key), looks_back)


def add_finding(
    db: Database, match_id: str, regrade: Regrading | None, finding: Examined | LookedBack
) -> None:
    """Another window may have been quicker, and found the same."""
    key = key_of(match_id, regrade)
    if is_erased(db, match_id) or has_hindsight(db, key):
        return
    if isinstance(finding, LookedBack):
        game = finding.game
        drop_provisional(db, key)
        for ply, seed in finding.seeds.items():
            examined = Examined(ply, seed, game.analyses[ply - 1], game.grades[ply - 1])
            _add_grade(db, match_id, regrade, examined)
        db.table("hindsight").insert_all(
            key | asdict(grade) | {"ply": index + 1, "turning_point": index == game.turning_point}
            for index, grade in game.grades.items()
        )
        return
    if isinstance(finding.examination, Assessment):
        content = json.dumps(asdict(finding.examination), separators=(",", ":"))
        row = key | {"ply": finding.ply, "content": content}
        db.table("assessments").insert(row, ignore=True)
    _add_grade(db, match_id, regrade, finding)


def _add_grade(db: Database, match_id: str, regrade: Regrading | None, found: Examined) -> None:
    grades, values, which = grade_source(regrade.name if regrade else FIRST)
    key: dict[str, Any] = {"match_id": match_id, "ply": found.ply}
    if regrade:
        key |= {"grading": regrade.name, "simulations": regrade.simulations}
    if not found.grade or db.table(grades).count_where(f"{which} AND ply = :ply", key):
        return
    moves = analysis_of(found.examination).moves
    sound = {stats.move: stats.sound for stats in moves if isinstance(stats, PracticalStats)}
    row = asdict(found.grade) | ({} if sound else {"label": None})
    origin = {"seed": found.seed, "search_version": SEARCH_VERSION, "graded_at": now()}
    db.table(grades).insert(key | row | origin)
    db.table(values).insert_all(
        key | statistics_row(stats) | {"sound": sound.get(stats.move)} for stats in moves
    )


def add_unsteered(db: Database, match_id: str, ply: int, analysis: Analysis) -> None:
    if not is_erased(db, match_id):
        row = [match_id, ply, analysis.best, analysis.simulations, SEARCH_VERSION]
        db.execute("INSERT OR IGNORE INTO unsteered_advice VALUES (?, ?, ?, ?, ?)", row)


def read_examinations(
    db: Database, match_id: str, regrade: Regrading | None
) -> Mapping[int, Examination]:
    """What the referee found before it looked back, by ply."""
    key = key_of(match_id, regrade)
    if assessments := _assessments(db, key):
        return assessments
    _, values, which = grade_source(key["grading"])
    columns = "ply, move, wins, draws, losses, proven, proven_within"
    by_ply = defaultdict(list)
    for ply, *stats in db.execute(f"SELECT {columns} FROM {values} WHERE {which}", key):
        by_ply[ply].append(MoveStats(*stats))
    return {
        ply: Analysis(tuple(moves), advise(moves), UNSTEERED, 0) for ply, moves in by_ply.items()
    }


def _assessments(db: Database, key: dict[str, str]) -> dict[int, Assessment]:
    rows = db.execute(f"SELECT ply, content FROM assessments WHERE {OF_GRADING}", key)
    return {
        ply: Assessment(**stored | {"moves": [AssessedMove(**one) for one in stored["moves"]]})
        for ply, content in rows
        for stored in [json.loads(content)]
    }


def first_referees(db: Database, participant_id: str | None = None) -> set[Regrading]:
    """Of one participant's matches, or of all. Each is described as a regrading would be."""
    theirs = "AND match_id IN (SELECT match_id FROM study_matches WHERE participant_id = :id)"
    query = "SELECT DISTINCT profile, simulations FROM engines WHERE role = 'referee' "
    rows = db.execute(query + theirs * bool(participant_id), {"id": participant_id})
    return {Regrading(*row) for row in rows}
