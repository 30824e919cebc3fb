"""Who is in an analysis, and under which grades and thresholds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from tandem.studies._analysis.gradings import Gradings, choose_gradings
from tandem.studies._analysis.grouping import grouped
from tandem.studies._analysis.names import Names, Played
from tandem.studies._analysis.options import Options
from tandem.studies._common.words import counted
from tandem.studies._match.regrading import Regrading
from tandem.studies._protocol.analysis import AnalysisPlan
from tandem.studies._protocol.engines import PoolingKey, machines_of
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.occasions import occasions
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
from tandem.studies._store.participants import adopted_protocol, enrolment_times, read_people

PLAY_BASELINE = "Play the baseline in the window, or run `tandem study baseline`"


@dataclass(frozen=True)
class Selection:
    options: Options  # with the plan's thresholds filled in
    everyone: Sequence[Participant]
    people: Sequence[Participant]
    left_out: Mapping[str, list[Participant]]  # by reason
    protocols: Sequence[FrozenProtocol]  # theirs, or else the study's; the oldest first
    planned: FrozenProtocol | None  # the one of those whose plan counts
    baselines: Sequence[Baseline]  # live, or of a kind that is among the people, and so labelled
    played: Mapping[str, Played]  # by match; training only if it is included
    referees: frozenset[str]  # as they were stored
    gradings: Gradings
    grading_versions: frozenset[int]  # of the search
    ruled_out: Mapping[str, str]  # by id, why the plan excludes them, even if that is ignored

    @property
    def plan(self) -> AnalysisPlan:
        return self.planned.analysis if self.planned else AnalysisPlan()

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

    def machine(self, setting: PoolingKey, lineup: Lineup | None) -> dict[int, dict[str, int]]:
        """By intervals and match, M's scores with these engines and rules, or else its latest."""
        alike = [baseline for baseline in self.baselines if baseline.setting == setting]
        scores: dict[int, dict[str, int]] = {}
        for one in alike:
            if one.lineup == (lineup or alike[-1].lineup):
                own = {one.match_id(number): score for number, score, _ in one.matches}
                scores.setdefault(one.intervals, {}).update(own)
        return scores

    @property
    def kind_lacking_m(self) -> ParticipantKind:
        """The kind for which to play the baseline next."""
        played = {(baseline.setting, baseline.intervals) for baseline in self.baselines}
        lacking = [one for one in self.people if not played.issuperset(machines_of(one.protocol))]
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


def _planned(people: Sequence[Participant], enrolled: Mapping[str, str]) -> FrozenProtocol:
    """The oldest live version, since a later one was written with data in hand.

    Pilots and simulations freeze nothing, so without live data it is the draft that was last tried.
    """
    if live := [one.protocol for one in people if one.kind == "live"]:
        return min(live, key=lambda protocol: (protocol.version, protocol.id))
    return max(people, key=lambda one: enrolled[one.id]).protocol


def _ruled_out(store: Store, plan: AnalysisPlan, one: Participant) -> str:
    if plan.finished_only and one.step.kind != "thanks":
        return "unfinished"
    if plan.failed_checks:
        with store.reading() as db:
            answers = results.answers_of(db, one.id)
        forms = (step for step in one.steps if step.questionnaire and step.key in one.finished)
        failed = sum(q.fails(answers.get((s.key, q.name))) for s in forms for q in s.questions)
        if failed >= plan.failed_checks:
            return "inattentive"
    if plan.fastest_seconds and one.kind != "simulated":  # for whom no time passes
        with store.reading() as db:
            times = results.move_times(db, one.id)
        steps = occasions(one.assigned, one.steps)
        seconds = [taken for step, taken in times if step in steps]
        if seconds and median(seconds) < plan.fastest_seconds:
            return "hasty"
    return ""


def stand_in(person_id: str) -> str:
    """For a code, in whatever may be shared."""
    return f"P{person_id[:10]}"


def select(store: Store, options: Options) -> Selection:
    with store.reading() as db:
        everyone, adopted, baselines = read_people(db), adopted_protocol(db), read_baselines(db)
        enrolled = enrolment_times(db)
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
    # Those who are left out by hand still had their version, so that cannot change the plan.
    eligible = [p for why in ("", "excluded", "unfinished") for p in left_out.get(why, ())]
    people = left_out.pop("", [])
    fallback = [adopted] if adopted else [one.protocol for one in everyone[-1:]]
    protocols = {one.id: one for one in [person.protocol for person in eligible] or fallback}
    planned = _planned(eligible, enrolled) if eligible else next(iter(fallback), None)
    plan = planned.analysis if planned else AnalysisPlan()
    options = options.under(plan)
    ruled_out = {one.id: why for one in people if (why := _ruled_out(store, plan, one))}
    if not options.ignore_rules:
        for one in people:
            if one.id in ruled_out:
                left_out.setdefault(ruled_out[one.id], []).append(one)
        people = [one for one in people if one.id not in ruled_out]
    if options.anonymous:
        people = _anonymous(people)
        left_out = {why: _anonymous(theirs) for why, theirs in left_out.items()}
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
        planned=planned,
        baselines=baselines,
        played=played,
        referees=frozenset(referees),
        gradings=gradings,
        grading_versions=frozenset(versions),
        ruled_out=ruled_out,
    )


def _anonymous(people: Sequence[Participant]) -> list[Participant]:
    return [replace(one, code=one.code and stand_in(one.id)) for one in people]
