"""Reading a person's moves back, each with its grade and with the help that they had on it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from tandem.engine._mcts.steering import UNSTEERED
from tandem.studies._match.grades import Label
from tandem.studies._match.regrading import Regrading
from tandem.studies._match.support import Support
from tandem.studies._store.gradings import awaits_hindsight, grade_source, key_of
from tandem.studies._store.supports import read_support

_Row = tuple[Any, ...]
# A turn that was interrupted began again, so only the run in which the move was made counts.
_OF_MOVE = "JOIN moves USING (match_id, run, ply) WHERE match_id = :match_id"


@dataclass(frozen=True, slots=True)
class Option:
    move: str
    q: float | None  # by the referee


@dataclass(frozen=True, slots=True)
class StoredGrade:
    q: float
    best_q: float
    rank: int
    choice_matters: bool
    legal_moves: int
    sound: bool | None = None
    label: Label | None = None  # None from any referee but `learned`


@dataclass(frozen=True, slots=True)
class Help:
    """What passed between the person and the adviser on one move."""

    simulations: tuple[int, ...]  # in all, at the end of each interval that was shown
    advice: Option | None  # the last that was shown
    before_steering: Option | None  # the last that was shown before any steering took effect
    steered: bool  # whether steering took effect on `advice`
    unsteered: Option | None  # what it would have been otherwise, once that has been computed
    first_choice: Option | None
    disabled: int  # moves, at any interval or when they moved
    prioritised: int
    best_disabled: bool | None  # all of the referee's best moves at once; None while ungraded


@dataclass(frozen=True, slots=True)
class Turn:
    ply: int
    move: str
    verdict: StoredGrade | None
    help: Help | None  # None in unassisted play
    seconds: float | None = None


def read_turns(
    db: Database, match_id: str, assisted: bool, regrade: Regrading | None = None
) -> list[Turn]:
    """A finished match has no grades here while they are provisional."""
    key = key_of(match_id, regrade)
    grades, values, which = grade_source(key["grading"])
    which = "FALSE" if awaits_hindsight(db, key) else which

    def by_ply(query: str) -> defaultdict[int, list[_Row]]:
        rows = defaultdict(list)
        for row in db.execute(query, key):
            rows[row[0]].append(row[1:])
        return rows

    moves = by_ply(
        "SELECT ply, move, thinking_seconds FROM moves "
        "WHERE match_id = :match_id AND player = 'person' ORDER BY ply"
    )
    legal = by_ply(f"SELECT ply, count(*) FROM {values} WHERE {which} GROUP BY ply")
    columns = "ply, q, best_q, rank, choice_matters, sound, label"
    graded = by_ply(f"SELECT {columns} FROM {grades} WHERE {which}")
    verdicts = {
        ply: StoredGrade(
            q,
            best_q,
            rank,
            bool(matters),
            legal[ply][0][0],
            sound if sound is None else bool(sound),
            label,
        )
        for ply, [(q, best_q, rank, matters, sound, label)] in graded.items()
    }
    helps = {}
    if assisted:
        qs = by_ply(f"SELECT ply, move, q FROM {values} WHERE {which}")
        shown = by_ply(f"SELECT ply, best, simulations FROM advice {_OF_MOVE} ORDER BY interval")
        if not all(one.names_a_move for one in _supports(db, match_id)):
            shown.clear()  # there is nothing to agree with
        actions = by_ply(f"SELECT ply, action, s.moves FROM steering s {_OF_MOVE} ORDER BY step")
        firsts = by_ply("SELECT ply, move FROM first_choices WHERE match_id = :match_id")
        plain = by_ply("SELECT ply, best FROM unsteered_advice WHERE match_id = :match_id")
        helps = {
            ply: _help(dict(qs[ply]), shown[ply], actions[ply], firsts[ply], plain[ply])
            for ply in moves
        }
    return [
        Turn(ply, move, verdicts.get(ply), helps.get(ply), seconds)
        for ply, [(move, seconds)] in moves.items()
    ]


def _supports(db: Database, match_id: str) -> Iterator[Support]:
    return map(read_support, db.query("SELECT * FROM study_matches WHERE match_id = ?", [match_id]))


def _help(
    qs: Mapping[str, float],
    shown: Sequence[_Row],
    actions: Sequence[_Row],
    first: Sequence[_Row],
    unsteered: Sequence[_Row],
) -> Help:
    def last(rows: Sequence[_Row]) -> Option | None:
        return Option(rows[-1][0], qs.get(rows[-1][0])) if rows else None

    states = [UNSTEERED, UNSTEERED]  # in each interval, and last when the person moved
    for action, moves in actions:
        if action == "simulate":
            states.append(states[-1])
        elif action != "request":
            states[-1] = states[-1].after(action, json.loads(moves))
    plain = next((n for n, state in enumerate(states) if state != UNSTEERED), len(states))
    best_q = max(qs.values(), default=None)
    best = {move for move, q in qs.items() if q == best_q}
    return Help(
        simulations=tuple(row[1] for row in shown),
        advice=last(shown),
        before_steering=last(shown[:plain]),
        steered=plain < len(shown),
        unsteered=last(unsteered),
        first_choice=last(first),
        disabled=len({move for state in states for move in state.disabled}),
        prioritised=len({move for state in states for move in state.prioritised}),
        best_disabled=any(best <= state.disabled for state in states) if qs else None,
    )
