"""Reading a participant's trials back."""

from dataclasses import dataclass

from sqlite_utils import Database

from tandem.studies._match.trial import TrialSetup
from tandem.studies._store.supports import read_support, read_trial

_TRIALS = """
SELECT s.*, t.position, t.number AS trial, practice, content, game, assisted
FROM study_matches s JOIN trials t USING (match_id) JOIN matches ON matches.id = match_id
WHERE participant_id = ? ORDER BY block, training DESC, s.number, practice DESC, t.number
"""
_OUTCOME = """
SELECT move, player, thinking_seconds FROM moves WHERE match_id = ?1 AND player != 'opening'
UNION ALL SELECT NULL, 'clock', NULL FROM timeouts WHERE match_id = ?1
"""
_ADVICE = "SELECT best FROM advice WHERE match_id = ? ORDER BY run DESC, interval DESC"
_NARROWED = """
SELECT match_id, detail FROM events WHERE participant_id = ? AND event = 'narrowed'
ORDER BY visit, number
"""
_FIRST_CHOICE = "SELECT move, turn_seconds FROM first_choices WHERE match_id = ?"


@dataclass(frozen=True, slots=True)
class StoredTrial:
    match_id: str
    step: str
    game: str
    condition: str
    assisted: bool
    training: bool  # in a block for training; `trial` says whether it was practice
    optional: bool
    trial: TrialSetup
    choices: str | None  # the moves that were on offer, with spaces between, if not all were
    advised: bool  # something was shown
    advice: str | None  # the move that it named
    first_choice: str | None
    first_seconds: float | None
    move: str | None
    mover: str | None  # person, adviser, or clock if time ran out; None while unfinished
    seconds: float | None

    @property
    def counts(self) -> bool:
        return self.mover is not None and not (self.training or self.trial.practice)

    @property
    def right(self) -> bool | None:
        return None if self.mover is None else self.move in self.trial.right

    def is_right(self, move: str | None) -> bool | None:
        return None if move is None else move in self.trial.right


def read_trials(db: Database, participant_id: str) -> list[StoredTrial]:
    """In the order in which they were met."""
    results, narrowed = [], dict(db.execute(_NARROWED, [participant_id]).fetchall())
    for row in db.query(_TRIALS, [participant_id]):
        key = [row["match_id"]]
        move, mover, seconds = db.execute(_OUTCOME, key).fetchone() or (None, None, None)
        first, first_seconds = db.execute(_FIRST_CHOICE, key).fetchone() or (None, None)
        (advice,) = db.execute(_ADVICE, key).fetchone() or (None,)
        trial = read_trial(row | {"number": row["trial"]})
        results.append(
            StoredTrial(
                match_id=row["match_id"],
                step=row["step"],
                game=row["game"],
                condition=row["condition"],
                assisted=bool(row["assisted"]),
                training=bool(row["training"]),
                optional=bool(row["optional"]),
                trial=trial,
                choices=narrowed.get(row["match_id"]) or " ".join(trial.choices) or None,
                advised=advice is not None,
                advice=advice if read_support(row).names_a_move else None,
                first_choice=first,
                first_seconds=first_seconds,
                move=move,
                mover=mover,
                seconds=seconds,
            )
        )
    return results
