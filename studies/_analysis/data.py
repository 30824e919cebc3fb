"""A study's data in memory: those whom the options take in, and what they did."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from sqlite_utils import Database

from tandem.games._catalogue import entry
from tandem.studies._analysis.options import Options
from tandem.studies._errors import StudyError
from tandem.studies._participant import KINDS, Kind, Participant, clashes, find, leading_kind
from tandem.studies._protocol.engines import Setting, setting_of
from tandem.studies._protocol.model import Terms
from tandem.studies._store import results
from tandem.studies._store.baselines import Baseline, read_baselines
from tandem.studies._store.database import Store
from tandem.studies._store.participants import adopted_terms, read_people
from tandem.studies._store.turns import Turn, read_turns

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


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


class Names:
    """What games and conditions are called. One that protocols define differently has several."""

    def __init__(self, protocols: Sequence[Terms]) -> None:
        self._protocols = protocols
        self._known: dict[tuple[int, str, bool], str] = {}

    def game(self, terms: Terms, game: str) -> str:
        others = [other for other in self._protocols if game in other.design.games]
        return self._name(terms, entry(game).title, others, lambda t: setting_of(t, game), True)

    def condition(self, terms: Terms, name: str) -> str:
        others = [t for t in self._protocols if any(c.name == name for c in t.conditions)]

        def meaning(other: Terms) -> Hashable:
            return other.condition(name).assisted, other.condition(name).support

        return self._name(terms, name, others, meaning, False)

    def _name(
        self,
        terms: Terms,
        name: str,
        others: Sequence[Terms],
        meaning: Callable[[Terms], Hashable],
        is_game: bool,
    ) -> str:
        key = id(terms), name, is_game
        if key not in self._known:
            alike = grouped(others, meaning)
            first = alike[meaning(terms)][0]
            self._known[key] = f"{name} ({self.version(first)})" if len(alike) > 1 else name
        return self._known[key]

    def version(self, terms: Terms) -> str:
        twins = sum(other.version == terms.version for other in self._protocols) > 1
        return f"version {terms.version}" + (f", {terms.id[:6]}" if twins else "")


@dataclass(frozen=True)
class Selection:
    """Who is in an analysis, and under which grades."""

    options: Options
    everyone: Sequence[Participant]
    people: Sequence[Participant]
    left_out: Mapping[str, list[Participant]]  # by reason
    protocols: Sequence[Terms]  # theirs, or else the study's; the oldest first
    baselines: Sequence[Baseline]  # live, or of a kind that is among the people, and so labelled
    regrade: int | None = None  # the budget of the regrading in use
    unfinished_regrades: Sequence[int] = ()

    @cached_property
    def names(self) -> Names:
        return Names(self.protocols)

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

    def machine(self, setting: Setting) -> list[int]:
        """M's scores."""
        taken = (baseline for baseline in self.baselines if baseline.setting == setting)
        return [score for baseline in taken for _, score, _ in baseline.matches]

    @property
    def kind_lacking_m(self) -> Kind:
        """The kind for which to play the baseline next."""
        played = {baseline.setting for baseline in self.baselines}
        lacking = [
            one
            for one in self.people
            if any(setting_of(one.terms, game) not in played for game in one.terms.design.games)
        ]
        return leading_kind(lacking or self.people)


@dataclass(frozen=True)
class Data:
    selection: Selection
    matches: Sequence[Match]  # by person, in the order of play
    training_left_out: int = 0
    answers: Mapping[str, Mapping[tuple[str, str], str | None]] = field(default_factory=dict)
    search_versions: frozenset[int] = frozenset()

    @property
    def options(self) -> Options:
        return self.selection.options

    @cached_property
    def cells(self) -> dict[tuple[str, str], list[Match]]:
        """The finished matches by game and condition, in the order of the protocol."""
        names, protocols = self.selection.names, self.selection.protocols
        found: dict[tuple[str, str], list[Match]] = {
            (names.game(terms, game), names.condition(terms, condition.name) + kind): []
            for terms in protocols
            for game in terms.design.games
            for kind in ("", " (training)")
            for condition in terms.conditions
        }
        for match in self.matches:
            if match.score is not None:
                found[match.game, match.condition + " (training)" * match.training].append(match)
        return {cell: matches for cell, matches in found.items() if matches}


def select(store: Store, options: Options) -> Selection:
    with store.reading() as db:
        everyone, adopted, baselines = read_people(db), adopted_terms(db), read_baselines(db)
    excluded = {find(everyone, code).id for code in options.exclude}

    def reason(one: Participant) -> str:
        if one.status == "erased":
            return "erased"
        if not options.takes(one.kind):
            return one.kind
        if options.cohort and not one.label.startswith(options.cohort[0]):
            return "other"
        if one.id in excluded:
            return "excluded"
        return "unfinished" if options.finished_only and one.step.kind != "thanks" else ""

    left_out = grouped(everyone, reason)
    people = left_out.pop("", [])
    fallback = [adopted] if adopted else [one.terms for one in everyone[-1:]]
    protocols = {terms.id: terms for terms in [one.terms for one in people] or fallback}
    oldest_first = sorted(protocols.values(), key=lambda terms: (terms.version, terms.id))
    grades = _choose_grades(store, people, options)
    kinds = {"live", *(one.kind for one in people)}
    baselines = [baseline for baseline in baselines if baseline.kind in kinds]
    return Selection(options, everyone, people, left_out, oldest_first, baselines, *grades)


def _choose_grades(
    store: Store, people: Sequence[Participant], options: Options
) -> tuple[int | None, list[int]]:
    """Grades of different strengths are never mixed, so only a whole regrading is taken unasked."""
    if options.grades == "first":
        return None, []
    moves, regraded = 0, Counter[int]()
    for one in people:
        with store.reading() as db:
            theirs, counts = results.regradings(db, one.id)
        moves += theirs
        regraded.update(counts)
    if options.grades == "strongest":
        whole = max((budget for budget, count in regraded.items() if count == moves), default=None)
        return whole, sorted(budget for budget in regraded if budget > (whole or 0))
    if options.grades not in regraded:
        known = ", ".join(["first", *map(str, sorted(regraded))])
        raise StudyError(f"no grades were made with {options.grades} simulations: use {known}")
    return options.grades, []


def matches_of(
    db: Database, selection: Selection, person: Participant
) -> list[tuple[Match, dict[str, Any]]]:
    """Each with its row in the database. Training is among them, whatever the options say."""
    found = []
    aids = grouped(results.aid_counts(db, person.id), lambda row: row[0])
    places, blocks = Counter[str](), defaultdict[str, set[int]](set)
    for row in results.matches_of(db, person.id):
        game, required = row["game"], not (row["training"] or row["optional"])
        places[game] += required
        blocks[game].add(row["block"])
        match = Match(
            id=row["match_id"],
            person=person.id,
            game=selection.names.game(person.terms, game),
            condition=selection.names.condition(person.terms, row["condition"]),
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
        found.append((match, row))
    return found


def read_data(store: Store, options: Options) -> Data:
    """One participant at a time, so that a session which is writing is never held up for long."""
    selection = select(store, options)
    matches, answers, versions = [], {}, set()
    for person in selection.people:
        with store.reading() as db:
            matches += [match for match, _ in matches_of(db, selection, person)]
            answers[person.id] = results.answers_of(db, person.id)
            versions |= results.search_versions(db, person.id)
    versions |= {b.search_version for b in selection.baselines}
    taken = [match for match in matches if options.takes("training") or not match.training]
    return Data(selection, taken, len(matches) - len(taken), answers, frozenset(versions))
