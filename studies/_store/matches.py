"""Storing a person's match as it happens, and finding it again."""

import contextlib
import json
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
from tandem.studies._match.setup import FULL_SUPPORT, Branch, MatchSetup, Support
from tandem.studies._store.database import PROGRAM_VERSION, Store, now
from tandem.studies._store.seats import read_seat, seat_row
from tandem.studies._store.sheets import keep_sheets, stored_game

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
        support=next(map(_support, _rows(db, "study_matches", match_id, "step")), FULL_SUPPORT),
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
    )


def unfinished_matches(store: Store) -> list[StoredMatch]:
    """Of free play, the one last played first."""
    free = """
    result IS NULL AND id NOT IN (SELECT match_id FROM study_matches)
    AND id NOT IN (SELECT parent_id FROM branches WHERE cause = 'take-back')
    """
    with store.reading() as db:
        ids = [row["id"] for row in db.table("matches").rows_where(free, select="id")]
        matches = [read_match(db, match_id) for match_id in ids]
    return sorted(matches, key=lambda match: match.last_played, reverse=True)


def still_wanted(db: Database, match_id: str) -> bool:
    """False once its participant has withdrawn."""
    return db.execute(_STILL_WANTED, {"match_id": match_id}).fetchone() is not None


def _rows(db: Database, table: str, match_id: str, order: str) -> list[dict[str, Any]]:
    return list(db.table(table).rows_where("match_id = ?", [match_id], order_by=order))


def _support(row: dict[str, Any]) -> Support:
    steering, aids = json.loads(row["steering"]), json.loads(row["aids"])
    return Support(frozenset(steering), row["advice"], frozenset(aids))


def support_row(support: Support) -> dict[str, Any]:
    return {
        "steering": sorted(support.steering),
        "advice": support.advice,
        "aids": sorted(support.aids),
    }


class MatchLog:
    """Writes one run of a match: from when it is begun or resumed until it ends or is left.

    Each method is one transaction. Only a match's latest run may write.
    """

    def __init__(self, store: Store, match: StoredMatch, run: int) -> None:
        self.match = match
        self._store = store
        self._key = {"match_id": match.id, "run": run}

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
            log = cls._next_run(store, db, read_match(db, match_id))
            if branch:
                log._take_over(db, branch)
            return log

    def _take_over(self, db: Database, branch: Branch) -> None:
        row = {"match_id": self.match.id, "parent_id": branch.parent_id, "cause": branch.cause}
        db.table("branches").insert(row)
        plies = Position.after(self.match.setup.game, branch.moves).plies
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
        with self._store.writing() as db:
            if db.table("runs").count_where("match_id = :match_id AND run > :run", self._key):
                raise ResumeError("this match has been resumed in another window")
            if not still_wanted(db, self.match.id):
                raise ResumeError("this participant has been withdrawn")
            yield db

    def move(self, position: Position, seconds: float) -> None:
        """Store the last move of `position`, and with it the result if it ends the game."""
        ply = position.plies[-1]
        with self._writing() as db:
            player = self.match.setup.player(ply.side)
            db.table("moves").insert(self._move_row(len(position.plies), ply, player, seconds))
            if position.state.result:
                self._end(db, position.state.result, resigned=False)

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
