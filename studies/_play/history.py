"""One person's earlier matches, to learn from. Every method but `note` may wait for the disk."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tandem.engine._players.naming import levels_of
from tandem.games._core.state import Game
from tandem.studies._play.practice import Mistake, scheduled
from tandem.studies._play.review import Review, read_review
from tandem.studies._store.aids import AidLog
from tandem.studies._store.database import Store
from tandem.studies._store.grades import is_graded
from tandem.studies._store.history import PastMatch, past_matches, past_mistakes
from tandem.studies._store.matches import StoredMatch, discard

__all__ = ["AidLog", "MatchHistory", "PastMatch", "StoredMatch", "progress", "suggest_level"]

_GRADING_SECONDS = 30
_RECENT = 3  # matches at one level


@dataclass(frozen=True)
class MatchHistory:
    store: Store
    log: AidLog
    participant_id: str | None = None  # None for free play

    def matches(self) -> list[PastMatch]:
        """The latest first."""
        with self.store.reading() as db:
            return past_matches(db, self.participant_id, "progress")

    def mistakes(self, game: Game) -> list[Mistake]:
        """In the order in which they are due for practice."""
        self.log.flush()
        with self.store.reading() as db:
            return scheduled(past_mistakes(db, self.participant_id, game))

    def discard(self, match_id: str) -> None:
        discard(self.store, match_id)

    def await_grades(self, match_id: str, stop: Callable[[], bool]) -> None:
        """Give the referee a while to finish a match that has just ended."""
        deadline = time.monotonic() + _GRADING_SECONDS
        while not stop() and time.monotonic() < deadline:
            with self.store.reading() as db:
                if is_graded(db, match_id):
                    return
            time.sleep(0.1)

    def review(self, match_id: str) -> Review:
        return read_review(self.store, match_id)


@dataclass(frozen=True)
class Suggestion:
    level: int
    played: int  # the level of the matches behind it
    wins: int
    matches: int


def suggest_level(matches: Sequence[PastMatch], game: Game, assisted: bool) -> Suggestion | None:
    """A level up or down after two wins or losses in the last three at the latest level."""
    offered = levels_of(game.about)
    levels = {f"level{number}": number for number in offered}
    recent = [
        (levels[match.opponent], match.score)
        for match in matches
        if (match.game, match.assisted) == (game, assisted)
        and match.opponent in levels
        and match.own
        and not (match.branched or match.score is None)
    ][:_RECENT]
    if not recent:
        return None
    played = recent[0][0]
    scores = [score for level, score in recent if level == played]
    step = (scores.count(100) >= 2) - (scores.count(0) >= 2)
    level = min(max(played + step, offered[0]), offered[-1])
    return Suggestion(level, played, scores.count(100), len(scores))


def level_of(matches: Sequence[PastMatch], game: Game) -> int:
    """The level that suits the person on their own."""
    suggestion = suggest_level(matches, game, assisted=False)
    return suggestion.level if suggestion else 1


def progress(matches: Sequence[PastMatch], game: Game) -> list[PastMatch]:
    """The finished matches of a game that were played from the start, the earliest first.

    They are those of the latest one's referee, since another's losses are on another scale.
    """
    finished = (m for m in reversed(matches) if m.score is not None and not m.branched)
    graded = [match for match in finished if match.game == game and match.loss is not None]
    return [match for match in graded if match.referee == graded[-1].referee]
