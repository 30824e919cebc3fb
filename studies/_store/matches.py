"""Storing a person's match as it happens, and finding it again."""

import contextlib
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlite_utils import Database

from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.games._core.state import Result
from tandem.studies._common.errors import ResumeError
from tandem.studies._match.loop import Ply, Position
from tandem.studies._match.setup import Branch, MatchSetup
from tandem.studies._match.support import FULL_SUPPORT
from tandem.studies._store.database import PROGRAM_VERSION, Store, now
from tandem.studies._store.events import EventLog, EventName, ScreenPlace
from tandem.studies._store.seats import read_seat, seat_row
from tandem.studies._store.sheets import keep_sheets, stored_game
from tandem.studies._store.supports import read_support, read_trial, trial_row

_STILL_WANTED = """
SELECT 1 FROM matches WHERE id = :match_id AND NOT EXISTS (
    SELECT 1 FROM study_matches JOIN withdrawals USING (participant_id) WHERE match_id = :match_id
)
"""


@dataclass(frozen=True)
class StoredMatch:
    id: str
    setup: MatchSetup
    rules_version: int
    moves: tuple[str, ...]
    last_played: datetime
    result: Result | None
    first_choices: Mapping[int, str]  # by ply
    own: frozenset[int] = frozenset()  # the plies that the person played themselves
    advised: frozenset[int] = frozenset()  # those at which advice was shown
    timeouts: frozenset[int] = frozenset()
    rated: frozenset[tuple[int, str]] = frozenset()  # each a ply, and a rating's name

    @property
    def over(self) -> bool:
        """A trial has no result. It is over once its move and its ratings are in."""
        trial = self.setup.trial
        if trial is None:
            return self.result is not None
        due = self.setup.support.prompts("after-move", trial.number) if self.own else []
        decided = len(self.moves) == trial.ply or trial.ply in self.timeouts
        return decided and all((trial.ply, prompt.name) in self.rated for prompt in due)

    @property
    def replayable(self) -> bool:
        """Whether its game still has the rules that it was played under. This may compile them."""
        return self.setup.game.version == self.rules_version


def is_erased(db: Database, match_id: str) -> bool:
    return not db.execute("SELECT 1 FROM matches WHERE id = ?", [match_id]).fetchone()


def statistics_row(stats: MoveStats) -> dict[str, Any]:
    return {
        "move": stats.move,
        "q": stats.q,
        "visits": stats.visits,
        "wins": stats.wins,
        "draws": stats.draws,
        "losses": stats.losses,
        "proven": stats.proven,
        "proven_within": stats.within,
    }


def read_match(db: Database, match_id: str) -> StoredMatch:
    match = db.table("matches").get(match_id)
    seats = {row["role"]: read_seat(row) for row in _rows(db, "engines", match_id, "role")}
    moves = _rows(db, "moves", match_id, "ply")
    setup = MatchSetup(
        game=stored_game(db, match["game"]),
        person=match["person_side"],
        seed=match["seed"],
        opponent=seats.get("opponent"),
        stand_in=seats.get("stand-in"),
        adviser=seats.get("adviser"),
        referee=seats["referee"],
        support=next(map(read_support, _rows(db, "study_matches", match_id, "step")), FULL_SUPPORT),
        trial=next(map(read_trial, _rows(db, "trials", match_id, "number")), None),
    )
    return StoredMatch(
        id=match_id,
        setup=setup,
        rules_version=match["rules_version"],
        moves=tuple(row["move"] for row in moves),
        last_played=datetime.fromisoformat(
            moves[-1]["played_at"] if moves else match["started_at"]
        ),
        result=match["result"],
        first_choices={
            row["ply"]: row["move"] for row in _rows(db, "first_choices", match_id, "ply")
        },
        own=frozenset(row["ply"] for row in moves if row["player"] == "person"),
        advised=frozenset(row["ply"] for row in _rows(db, "advice", match_id, "ply")),
        timeouts=frozenset(row["ply"] for row in _rows(db, "timeouts", match_id, "ply")),
        rated=frozenset((r["ply"], r["rating"]) for r in _rows(db, "ratings", match_id, "ply")),
    )


def unfinished_matches(store: Store) -> list[StoredMatch]:
    """Of free play, the one last played first."""
    free = """
    result IS NULL AND id NOT IN (SELECT match_id FROM study_matches)
    AND id NOT IN (SELECT parent_id FROM branches WHERE cause = 'take-back')
    AND id NOT IN (SELECT match_id FROM discards)
    """
    with store.reading() as db:
        ids = [row["id"] for row in db.table("matches").rows_where(free, select="id")]
        matches = [read_match(db, match_id) for match_id in ids]
    return sorted(matches, key=lambda match: match.last_played, reverse=True)


def discard(store: Store, match_id: str) -> None:
    """It can no longer be resumed. Its moves stay."""
    with store.writing() as db:
        db.table("discards").insert({"match_id": match_id, "discarded_at": now()}, ignore=True)


def still_wanted(db: Database, match_id: str) -> bool:
    """False once its participant has withdrawn."""
    return db.execute(_STILL_WANTED, {"match_id": match_id}).fetchone() is not None


def _check_not_discarded(db: Database, match_id: str) -> None:
    if db.execute("SELECT 1 FROM discards WHERE match_id = ?", [match_id]).fetchone():
        raise ResumeError("this match has been discarded")


def _rows(db: Database, table: str, match_id: str, order: str) -> list[dict[str, Any]]:
    return list(db.table(table).rows_where("match_id = ?", [match_id], order_by=order))


class MatchLog:
    """Writes one run of a match: from when it is begun or resumed until it ends or is left.

    Each method is one transaction. Only a match's latest run may write.
    """

    def __init__(self, store: Store, match: StoredMatch, run: int) -> None:
        self.match = match
        self._store = store
        self._key = {"match_id": match.id, "run": run}
        self._events: tuple[EventLog, str] | None = None

    def timed_in(self, events: EventLog, step: str) -> "MatchLog":
        """Only a study's match has events."""
        self._events = events, step
        return self

    def note(
        self,
        ply: int,
        event: EventName,
        detail: str | None = None,
        at: float | None = None,
        place: ScreenPlace | None = None,
    ) -> None:
        """It returns at once, on any thread. The next write stores it."""
        if self._events:
            events, step = self._events
            events.note(step, event, detail, at=at, match_id=self.match.id, ply=ply, place=place)

    def flush(self) -> None:
        if self._events:
            self._events[0].flush()

    @classmethod
    def begin(
        cls,
        store: Store,
        setup: MatchSetup,
        rules_version: int,
        link: Callable[[Database, str], None] = lambda _db, _match_id: None,
        branch: Branch | None = None,
    ) -> "MatchLog":
        """`link` ties the new match to a study, in the same transaction."""
        match_id = uuid.uuid4().hex
        with store.writing() as db:
            keep_sheets(db, [setup.game])
            db.table("matches").insert(
                {
                    "id": match_id,
                    "game": setup.game.name,
                    "rules_version": rules_version,
                    "program_version": PROGRAM_VERSION,
                    "person_side": setup.person,
                    "assisted": setup.adviser is not None,
                    "seed": setup.seed,
                    "started_at": now(),
                }
            )
            db.table("engines").insert_all(
                {"match_id": match_id, "role": role, **seat_row(seat)}
                for role, seat in setup.seats.items()
            )
            link(db, match_id)
            if setup.trial:
                db.table("trials").insert({"match_id": match_id, **trial_row(setup.trial)})
            log = cls._next_run(store, db, read_match(db, match_id))
            if branch:
                row = {"match_id": match_id, "parent_id": branch.parent_id, "cause": branch.cause}
                db.table("branches").insert(row)
            if begun := branch or setup.trial:
                log._take_over(db, begun.moves)
            return log

    def _take_over(self, db: Database, moves: Sequence[str]) -> None:
        plies = Position.after(self.match.setup.game, moves).plies
        db.table("moves").insert_all(
            self._move_row(number, ply, "opening", 0.0) for number, ply in enumerate(plies, 1)
        )
        self.match = read_match(db, self.match.id)

    def _move_row(self, number: int, ply: Ply, player: str, seconds: float) -> dict[str, Any]:
        return {
            **self._key,
            "ply": number,
            "side": ply.side,
            "player": player,
            "move": ply.move,
            "thinking_seconds": seconds,
            "played_at": now(),
        }

    @classmethod
    def resume(cls, store: Store, match_id: str, rules_version: int) -> "MatchLog":
        with store.writing() as db:
            match = read_match(db, match_id)
            if match.result is not None:
                raise ResumeError("this match is already over")
            _check_not_discarded(db, match_id)
            if match.rules_version != rules_version:
                raise ResumeError(f"the rules of {match.setup.game} have changed since it began")
            return cls._next_run(store, db, match)

    @classmethod
    def _next_run(cls, store: Store, db: Database, match: StoredMatch) -> "MatchLog":
        run = 1 + db.table("runs").count_where("match_id = ?", [match.id])
        db.table("runs").insert(
            {
                "match_id": match.id,
                "run": run,
                "from_ply": len(match.moves) + 1,
                "program_version": PROGRAM_VERSION,
                "search_version": SEARCH_VERSION,
                "started_at": now(),
            }
        )
        return cls(store, match, run)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Database]:
        with self._events[0].writing() if self._events else self._store.writing() as db:
            if db.table("runs").count_where("match_id = :match_id AND run > :run", self._key):
                raise ResumeError("this match has been resumed in another window")
            _check_not_discarded(db, self.match.id)
            if not still_wanted(db, self.match.id):
                raise ResumeError("this participant has been withdrawn")
            yield db

    def move(self, position: Position, seconds: float, player: str | None = None) -> None:
        """Store the last move of `position`, and with it the result if it ends a match.

        `player` is for a move that someone else made in the person's place.
        """
        ply, setup = position.plies[-1], self.match.setup
        with self._writing() as db:
            row = self._move_row(
                len(position.plies), ply, player or setup.player(ply.side), seconds
            )
            db.table("moves").insert(row)
            if position.state.result and not setup.trial:
                self._end(db, position.state.result, resigned=False)

    def rating(self, ply: int, name: str, value: int, seconds: float) -> None:
        with self._writing() as db:
            row = {"ply": ply, "rating": name, "value": value, "seconds": seconds}
            db.table("ratings").insert(self._key | row)

    def timeout(self, ply: int, result: Result | None) -> None:
        """With a `result`, it ends the match."""
        with self._writing() as db:
            db.table("timeouts").insert(self._key | {"ply": ply})
            if result:
                self._end(db, result, resigned=False)

    def first_choice(self, ply: int, move: str, turn_seconds: float) -> None:
        with self._writing() as db:
            row = {**self._key, "ply": ply, "move": move, "turn_seconds": turn_seconds}
            db.table("first_choices").insert(row)

    def resignation(self, result: Result) -> None:
        with self._writing() as db:
            self._end(db, result, resigned=True)

    def _end(self, db: Database, result: Result, resigned: bool) -> None:
        ending = {"result": result, "resigned": resigned, "ended_at": now()}
        db.table("matches").update(self.match.id, ending)

    def advice(
        self, ply: int, interval: int, analysis: Analysis, complete: bool, turn_seconds: float
    ) -> None:
        key = {**self._key, "ply": ply, "interval": interval}
        with self._writing() as db:
            db.table("advice").insert(
                {
                    **key,
                    "complete": complete,
                    "best": analysis.best,
                    "simulations": analysis.simulations,
                    "search_seconds": analysis.seconds,
                    "turn_seconds": turn_seconds,
                }
            )
            db.table("advice_moves").insert_all(
                {
                    **key,
                    **statistics_row(stats),
                    "disabled": stats.move in analysis.steering.disabled,
                    "prioritised": stats.move in analysis.steering.prioritised,
                }
                for stats in analysis.moves
            )

    def steering(
        self, ply: int, after_interval: int, action: str, moves: Sequence[str], turn_seconds: float
    ) -> None:
        key = {**self._key, "ply": ply}
        with self._writing() as db:
            table = db.table("steering")
            earlier = table.count_where("match_id = :match_id AND run = :run AND ply = :ply", key)
            table.insert(
                {
                    **key,
                    "step": earlier + 1,
                    "after_interval": after_interval,
                    "action": action,
                    "moves": list(moves),
                    "turn_seconds": turn_seconds,
                }
            )
