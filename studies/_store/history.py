"""Reading one person's earlier matches: those of free play, or a participant's own."""

import functools
from dataclasses import dataclass
from datetime import datetime

from sqlite_utils import Database

from tandem.games._core.state import Game, score
from tandem.studies._match.support import Aid
from tandem.studies._store.sheets import stored_game

_MOST = 500  # of the latest matches
# A participant meets only those matches again whose own condition had the aid.
_THEIRS = """
CASE WHEN :participant IS NULL THEN m.id NOT IN (SELECT match_id FROM study_matches)
ELSE m.id IN (
    SELECT match_id FROM study_matches, json_each(aids)
    WHERE participant_id = :participant AND value = :aid
) END
"""
# Its grades would be advice, and it could then go on as if it had had none.
_SECRET = """(
    result IS NULL AND NOT assisted AND m.id NOT IN (SELECT match_id FROM discards)
    AND m.id IN (SELECT match_id FROM engines WHERE role = 'opponent')
    AND m.id NOT IN (SELECT match_id FROM engines WHERE role = 'stand-in')
    AND m.id NOT IN (SELECT parent_id FROM branches WHERE cause = 'take-back')
)"""
_MATCHES = f"""
SELECT m.id, game, assisted, started_at, result, person_side,
       (SELECT name FROM engines WHERE match_id = m.id AND role = 'opponent'),
       m.id IN (SELECT match_id FROM engines WHERE role = 'stand-in'),
       m.id IN (SELECT match_id FROM branches),
       (SELECT count(*) FROM moves WHERE match_id = m.id),
       (SELECT avg(loss) FROM grades WHERE match_id = m.id AND choice_matters AND NOT {_SECRET}),
       (SELECT profile FROM engines WHERE match_id = m.id AND role = 'referee'),
       {_SECRET}
FROM matches m
WHERE {_THEIRS} AND m.id IN (SELECT match_id FROM moves)
AND (result IS NOT NULL OR m.id NOT IN (SELECT parent_id FROM branches WHERE cause = 'take-back'))
ORDER BY started_at DESC LIMIT {_MOST}
"""
_MISTAKES = f"""
SELECT g.match_id, g.ply FROM grades g JOIN matches m ON m.id = g.match_id
WHERE {_THEIRS} AND game = :game AND NOT {_SECRET}
AND coalesce(label IN ('mistake', 'blunder'), choice_matters AND NOT good)
ORDER BY started_at DESC, g.ply LIMIT {_MOST}
"""
_TRIES = """
SELECT action, used_at FROM aid_uses WHERE match_id = ? AND ply = ? AND aid = 'practice'
ORDER BY used_at, rowid
"""


@dataclass(frozen=True)
class PastMatch:
    id: str
    game: Game
    assisted: bool
    started: datetime
    score: int | None  # the person's, or the first player's; None while unfinished
    opponent: str | None  # None for two people
    watched: bool  # two engines played it
    branched: bool  # it began from the middle of another
    moves: int
    loss: float | None  # the mean of their graded moves whose choice mattered
    referee: str = "learned"  # each has a scale of its own for that loss
    secret: bool = False  # it is unassisted and can be resumed, so its grades are not to be shown

    @property
    def own(self) -> bool:
        """Whether it was the person against an engine."""
        return self.opponent is not None and not self.watched


@dataclass(frozen=True)
class PastMistake:
    match_id: str
    ply: int
    tries: list[tuple[str, datetime]]  # each action in practice, and its time


def past_matches(db: Database, participant_id: str | None, aid: Aid) -> list[PastMatch]:
    """The latest first."""
    game_named = functools.cache(lambda name: stored_game(db, name))
    rows = db.execute(_MATCHES, {"participant": participant_id, "aid": aid}).fetchall()
    return [
        PastMatch(
            key,
            game_named(game),
            bool(assisted),
            datetime.fromisoformat(started),
            result and score(result, side),
            *rest,
        )
        for key, game, assisted, started, result, side, *rest in rows
    ]


def past_mistakes(db: Database, participant_id: str | None, game: Game) -> list[PastMistake]:
    """Those of the latest match first."""
    values = {"participant": participant_id, "aid": "practice", "game": game.name}

    def tries(*key: object) -> list[tuple[str, datetime]]:
        return [(action, datetime.fromisoformat(at)) for action, at in db.execute(_TRIES, key)]

    rows = db.execute(_MISTAKES, values).fetchall()
    return [PastMistake(match_id, ply, tries(match_id, ply)) for match_id, ply in rows]
