"""A study's data in memory: those whom the options take in, and what they did."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlite_utils import Database

from tandem.games._core.state import Game
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.options import Options
from tandem.studies._analysis.selection import Selection, select
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.engines import intervals_on_offer
from tandem.studies._protocol.occasions import Occasion, occasions
from tandem.studies._protocol.participant import (
    Participant,
)
from tandem.studies._store import results
from tandem.studies._store.database import Store
from tandem.studies._store.lineups import Lineup, read_lineups
from tandem.studies._store.results import GivenRating
from tandem.studies._store.trials import StoredTrial, read_trials
from tandem.studies._store.turns import Turn, read_turns


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    person: str  # their id
    game: str  # as `Names` has it, like the condition
    condition: str
    assisted: bool
    score: float | None  # None while unfinished
    number: int  # in its block
    round: int = 1  # which of the person's blocks of this game
    place: int | None = None  # among the person's required matches of this game, from 1
    sitting: int = 1
    step: str = ""
    manner: str = ""  # as `Names` has it; if empty, the condition
    by_intervals: bool = False  # the person chose how many the adviser ran
    training: bool = False
    resigned: bool = False
    turns: Sequence[Turn] = ()
    aids: Sequence[tuple[str, int]] = ()  # how often each was used on it
    # For a report, by ply: a random move's mean loss and chance to be good; other gradings' losses.
    at_random: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    other_losses: Mapping[Regrading | None, Mapping[int, float]] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        return self.manner or self.condition

    @property
    def graded(self) -> bool:
        return all(turn.verdict for turn in self.turns)

    @property
    def tested(self) -> bool:
        """People choose whether to play an optional match, so it would bias a test."""
        return self.place is not None and self.score is not None


@dataclass(frozen=True)
class Data:
    selection: Selection
    matches: Sequence[Match]  # by person, in the order of play
    training_left_out: int = 0
    answers: Mapping[str, Mapping[tuple[str, str], str | None]] = field(default_factory=dict)
    # What the match at each step of each person was played with.
    lineups: Mapping[tuple[str, str], Lineup] = field(default_factory=dict)
    trials: Mapping[str, Sequence[StoredTrial]] = field(default_factory=dict)  # by person
    ratings: Mapping[str, Sequence[GivenRating]] = field(default_factory=dict)  # likewise
    trial_grades: Mapping[str, tuple[float, int | None]] = field(default_factory=dict)

    @property
    def options(self) -> Options:
        return self.selection.options

    @cached_property
    def matches_by_person(self) -> dict[str, list[Match]]:
        return grouped(self.matches, lambda match: match.person)

    @cached_property
    def occasions(self) -> dict[str, dict[str, Occasion]]:
        """By person and step."""
        return {one.id: occasions(one.assigned, one.steps) for one in self.selection.people}

    @cached_property
    def cells(self) -> dict[tuple[str, str], list[Match]]:
        """The finished matches by game and condition, in the order of the protocol."""
        names, protocols = self.selection.names, self.selection.protocols
        cells = [
            (
                names.game(protocol, game, lineup),
                names.condition(protocol, c.name, game, lineup) + kind,
            )
            for protocol in protocols
            for game in protocol.design.games
            for kind in ("", " (training)")
            for c in protocol.conditions
            for lineup in names.lineups(protocol, game, c.name)
        ]
        by_game = grouped(cells, lambda cell: cell[0]).values()
        played: dict[tuple[str, str], list[Match]] = {cell: [] for own in by_game for cell in own}
        for match in self.matches:
            if match.score is not None:
                played[match.game, match.condition + " (training)" * match.training].append(match)
        return {cell: matches for cell, matches in played.items() if matches}


def matches_of(
    db: Database, selection: Selection, person: Participant
) -> list[tuple[Match, dict[str, Any]]]:
    """Each with its row in the database. Training is among them, whatever the options say."""
    matches, lineups = [], read_lineups(db, person.id)
    aids = grouped(results.aid_counts(db, person.id), lambda row: row[0])
    places, blocks = Counter[Game](), defaultdict[Game, set[int]](set)
    for row in results.matches_of(db, person.id):
        game = person.protocol.game(row["game"])
        condition = person.protocol.condition(row["condition"])
        required = not (row["training"] or row["optional"])
        places[game] += required
        blocks[game].add(row["block"])
        lineup, referee = lineups[row["match_id"]]
        match = Match(
            id=row["match_id"],
            person=person.id,
            game=selection.names.game(person.protocol, game, lineup),
            condition=selection.names.condition(person.protocol, row["condition"], game, lineup),
            assisted=bool(row["assisted"]),
            score=row["score"],
            number=row["number"],
            round=len(blocks[game]),
            place=places[game] if required else None,
            sitting=row["sitting"],
            step=row["step"],
            manner="" if condition.assisted else selection.names.manner(person.protocol, condition),
            by_intervals=condition.assisted and len(intervals_on_offer(condition)) > 1,
            training=bool(row["training"]),
            resigned=bool(row["resigned"]),
            turns=read_turns(db, row["match_id"], row["assisted"], selection.regrade),
            aids=[(aid, uses) for _, aid, uses in aids.get(row["match_id"], ())],
        )
        matches.append((match, row | {"lineup": lineup, "referee": referee}))
    return matches


def _with_yardsticks(db: Database, selection: Selection, match: Match) -> Match:
    within, others = selection.options.good_within, selection.gradings.others
    return replace(
        match,
        at_random=results.random_moves(db, match.id, selection.regrade, within),
        other_losses={other: results.losses(db, match.id, other) for other in others},
    )


def read_data(store: Store, options: Options) -> Data:
    """One participant at a time, so that a session which is writing is never held up for long."""
    selection = select(store, options)
    matches, answers, lineups, trials, ratings = [], {}, {}, {}, {}
    grades: dict[str, tuple[float, int | None]] = {}
    for person in selection.people:
        with store.reading() as db:
            for match, row in matches_of(db, selection, person):
                matches.append(_with_yardsticks(db, selection, match))
                lineups[person.id, row["step"]] = row["lineup"]
            answers[person.id] = results.answers_of(db, person.id)
            trials[person.id] = read_trials(db, person.id)
            ratings[person.id] = results.ratings_of(db, person.id)
            grades |= results.trial_grades(db, person.id, selection.regrade)
    taken = [match for match in matches if options.takes("training") or not match.training]
    return Data(
        selection, taken, len(matches) - len(taken), answers, lineups, trials, ratings, grades
    )
