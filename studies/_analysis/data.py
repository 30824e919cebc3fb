"""A study's data in memory: those whom the options take in, and what they did."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from sqlite_utils import Database

from tandem.games._core.state import Game
from tandem.studies._analysis.gradings import Gradings, choose_gradings
from tandem.studies._analysis.names import Names, Played
from tandem.studies._analysis.options import Options
from tandem.studies._common.words import counted
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.engines import PoolingKey, advised_settings
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import (
    KINDS,
    Participant,
    ParticipantKind,
    clashes,
    find,
    leading_kind,
)
from tandem.studies._store import results
from tandem.studies._store.baselines import Baseline, read_baselines
from tandem.studies._store.database import Store
from tandem.studies._store.lineups import Lineup, read_lineups
from tandem.studies._store.participants import adopted_protocol, read_people
from tandem.studies._store.trials import StoredTrial, read_trials
from tandem.studies._store.turns import Turn, read_turns

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

PLAY_BASELINE = "Play the baseline in the window, or run `tandem study baseline`"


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
    training: bool = False
    resigned: bool = False
    turns: Sequence[Turn] = ()
    aids: Sequence[tuple[str, int]] = ()  # how often each was used on it
    # For a report, by ply: a random move's mean loss and chance to be good; other gradings' losses.
    at_random: Mapping[int, tuple[float, float]] = field(default_factory=dict)
    other_losses: Mapping[Regrading | None, Mapping[int, float]] = field(default_factory=dict)

    @property
    def graded(self) -> bool:
        return all(turn.verdict for turn in self.turns)

    @property
    def tested(self) -> bool:
        """People choose whether to play an optional match, so it would bias a test."""
        return self.place is not None and self.score is not None


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


@dataclass(frozen=True)
class Selection:
    """Who is in an analysis, and under which grades."""

    options: Options
    everyone: Sequence[Participant]
    people: Sequence[Participant]
    left_out: Mapping[str, list[Participant]]  # by reason
    protocols: Sequence[FrozenProtocol]  # theirs, or else the study's; the oldest first
    baselines: Sequence[Baseline]  # live, or of a kind that is among the people, and so labelled
    played: Mapping[str, Played]  # by match; training only if it is included
    referees: frozenset[str]  # as they were stored
    gradings: Gradings
    grading_versions: frozenset[int]  # of the search

    @property
    def regrade(self) -> Regrading | None:
        return self.gradings.chosen

    @cached_property
    def names(self) -> Names:
        return Names(self.protocols, self.played.values())

    @property
    def has_matches(self) -> bool:
        """False if the study is all trials."""
        conditions = [one for protocol in self.protocols for one in protocol.played]
        return not (conditions and all(one.trials for one in conditions))

    @property
    def stamp(self) -> str:
        """Empty if all the data is live."""
        counts = Counter(one.kind for one in self.people)
        if not counts.keys() - {"live"}:
            return ""
        if len(counts) == 1:
            return f"{next(iter(counts)).upper()} DATA"
        return "MIXED DATA: " + ", ".join(f"{counts[k]} {k}" for k in KINDS if counts[k])

    @property
    def conflicts(self) -> list[str]:
        return clashes(self.people)

    def machine(self, setting: PoolingKey, lineup: Lineup | None) -> list[int]:
        """M's scores with these engines and rules, or else with the latest that it has had."""
        alike = [baseline for baseline in self.baselines if baseline.setting == setting]
        taken = (one for one in alike if one.lineup == (lineup or alike[-1].lineup))
        return [score for baseline in taken for _, score, _ in baseline.matches]

    @property
    def kind_lacking_m(self) -> ParticipantKind:
        """The kind for which to play the baseline next."""
        played = {baseline.setting for baseline in self.baselines}
        lacking = [
            one for one in self.people if not played.issuperset(advised_settings(one.protocol))
        ]
        return leading_kind(lacking or self.people)

    @property
    def warnings(self) -> Iterator[str]:
        """Of what is unlike in the data, for a report and an export alike."""
        for game in self.names.split_games:
            yield (
                f"The engines or the rules of {game} changed during the study, although its "
                "protocol did not. Only matches with the same ones can be pooled."
            )
        if len(self.referees) > 1 and not self.regrade:
            yield (
                "Different referees made these grades. Run `tandem study regrade` to make them "
                "alike."
            )
        elif len(self.grading_versions) > 1:
            yield (
                "Different versions of the search made these grades. Run `tandem study regrade` "
                "with a new budget to make them alike."
            )
        for regrading in self.gradings.unfinished:
            yield f"The regrading by {regrading} lacks some moves, so it is not used."

    def lacking_grades(self, ungraded: int, moves: int) -> str:
        if self.regrade:
            return (
                f"The regrading by {self.regrade} covers {moves - ungraded:,} of "
                f"{counted(moves, 'move')}, and the others have no grade here. To finish it, run "
                f"`tandem study regrade {self.regrade.options} --db` with this database."
            )
        waiting = counted(ungraded, "move")
        return f"There is no grade yet for {waiting}. {PLAY_BASELINE}, to grade them."


@dataclass(frozen=True)
class Data:
    selection: Selection
    matches: Sequence[Match]  # by person, in the order of play
    training_left_out: int = 0
    answers: Mapping[str, Mapping[tuple[str, str], str | None]] = field(default_factory=dict)
    # What the match at each step of each person was played with.
    lineups: Mapping[tuple[str, str], Lineup] = field(default_factory=dict)
    trials: Mapping[str, Sequence[StoredTrial]] = field(default_factory=dict)  # by person

    @property
    def options(self) -> Options:
        return self.selection.options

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


def select(store: Store, options: Options) -> Selection:
    with store.reading() as db:
        everyone, adopted, baselines = read_people(db), adopted_protocol(db), read_baselines(db)
    excluded = {find(everyone, code).id for code in options.exclude}
    # An older Tandem merged the same simulated cohort twice if two files had it.
    simulated = {one.code: one.id for one in reversed(everyone) if one.kind == "simulated"}

    def reason(one: Participant) -> str:
        if one.status == "erased":
            return "erased"
        if not options.takes(one.kind):
            return one.kind
        if options.cohort and not one.label.startswith(options.cohort[0]):
            return "other"
        if one.kind == "simulated" and simulated[one.code] != one.id:
            return "duplicate"
        if one.left_because == "screened-out":
            return "screened out"
        if one.id in excluded:
            return "excluded"
        return "unfinished" if options.finished_only and one.step.kind != "thanks" else ""

    left_out = grouped(everyone, reason)
    people = left_out.pop("", [])
    fallback = [adopted] if adopted else [one.protocol for one in everyone[-1:]]
    protocols = {protocol.id: protocol for protocol in [one.protocol for one in people] or fallback}
    oldest_first = sorted(protocols.values(), key=lambda protocol: (protocol.version, protocol.id))
    gradings = choose_gradings(store, people, options)
    played, referees, versions = {}, set(), set()
    for one in people:
        with store.reading() as db:
            versions |= results.grading_versions(db, one.id, gradings.chosen)
            lineups, rows = read_lineups(db, one.id), results.matches_of(db, one.id)
        for row in rows:
            if options.takes("training") or not row["training"]:
                lineup, referee = lineups[row["match_id"]]
                played[row["match_id"]] = Played(
                    one.protocol, one.protocol.game(row["game"]), row["condition"], lineup
                )
                referees.add(referee)
    kinds = {"live", *(one.kind for one in people)}
    baselines = [baseline for baseline in baselines if baseline.kind in kinds]
    return Selection(
        options=options,
        everyone=everyone,
        people=people,
        left_out=left_out,
        protocols=oldest_first,
        baselines=baselines,
        played=played,
        referees=frozenset(referees),
        gradings=gradings,
        grading_versions=frozenset(versions),
    )


def matches_of(
    db: Database, selection: Selection, person: Participant
) -> list[tuple[Match, dict[str, Any]]]:
    """Each with its row in the database. Training is among them, whatever the options say."""
    matches, lineups = [], read_lineups(db, person.id)
    aids = grouped(results.aid_counts(db, person.id), lambda row: row[0])
    places, blocks = Counter[Game](), defaultdict[Game, set[int]](set)
    for row in results.matches_of(db, person.id):
        game = person.protocol.game(row["game"])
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
    matches, answers, lineups, trials = [], {}, {}, {}
    for person in selection.people:
        with store.reading() as db:
            for match, row in matches_of(db, selection, person):
                matches.append(_with_yardsticks(db, selection, match))
                lineups[person.id, row["step"]] = row["lineup"]
            answers[person.id] = results.answers_of(db, person.id)
            trials[person.id] = read_trials(db, person.id)
    taken = [match for match in matches if options.takes("training") or not match.training]
    return Data(selection, taken, len(matches) - len(taken), answers, lineups, trials)
