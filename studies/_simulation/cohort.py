"""Running simulated participants through a protocol.

Each has a session of its own in a worker, on a database in memory. Its rows are then added to the
study's database, whole or not at all, so that file still has one writer.
"""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.studies._jobs.kind import JobKind, Outcome, StoredGame
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._play.service import MatchService
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._reporting.document import Document, Section, Table
from tandem.studies._sessions.session import Session
from tandem.studies._sessions.study import insist_on_allowed_code
from tandem.studies._simulation.derived import complete_here
from tandem.studies._simulation.participant import SimulatedParticipant
from tandem.studies._simulation.population import Traits
from tandem.studies._store.database import PROGRAM_VERSION, Store
from tandem.studies._store.participants import add_participant, insist_on_study, read_people
from tandem.studies._store.records import Record, add_record, participant_rows
from tandem.studies._store.visits import VisitLog

_MEASURES = 2  # rises when a participant's result holds more, so that older ones are not used


@dataclass(frozen=True)
class CohortParameters:
    cohort: str  # the prefix of its codes, which stands for its population and its seed
    protocol: str  # its id
    games: Annotated[tuple[StoredGame, ...], Field(exclude=True)] = ()  # for the fingerprint


class ParticipantScores(TypedDict):
    matches: list[tuple[str, str, int]]  # the game, the condition and the score
    # The game, the condition, a number of intervals, and the moves that were made after so many.
    intervals: NotRequired[list[tuple[str, str, int, int]]]
    # By name: their group, and the mean and the number of their observations in each of its parts.
    contrasts: NotRequired[dict[str, tuple[int, list[tuple[float, int]]]]]


Observer = Callable[[Store], ParticipantScores]  # of a database with one finished participant


def _fingerprint(parameters: CohortParameters) -> dict[str, object]:
    rules = [game.version for game in parameters.games]
    return {"versions": [PROGRAM_VERSION, SEARCH_VERSION, *rules], "measures": _MEASURES}


def _describe(parameters: CohortParameters) -> str:
    return parameters.cohort.rstrip("-")


def _report(outcome: Outcome[CohortParameters, ParticipantScores]) -> Document:
    scores = defaultdict(list)
    for participant in outcome.results:
        for game, condition, score in participant["matches"]:
            scores[game, condition].append(score)
    rows = [[*key, f"{len(own):,}", f"{fmean(own):.1f}"] for key, own in sorted(scores.items())]
    table = Table("Counted matches", ("Game", "Condition", "Matches", "Mean score"), rows, 2)
    subtitle = _describe(outcome.parameters)
    return Document("Simulated scores", subtitle, "", [], [Section("Results", [table])])


SIMULATED_SCORES = JobKind(
    "simulated-scores", CohortParameters, ParticipantScores, _fingerprint, _describe, _report
)


@dataclass(frozen=True)
class Cohort:
    protocol: FrozenProtocol
    population: Traits
    seed: int

    def code(self, slot: int) -> str:
        return f"{self.prefix}{slot:03}"

    @property
    def prefix(self) -> str:
        """The same cohort always gives the same codes, and so is never simulated twice."""
        traits = (float(end) for ends in asdict(self.population).values() for end in ends)
        tag = derive_seed(self.seed, self.protocol.id, *map(str, traits)) % 16**6
        return f"SIMULATED-{tag:06X}-"

    @contextlib.contextmanager
    def _sat(self, slot: int) -> Iterator[tuple[Store, str]]:
        """Yields the database of a finished session, and the participant's id."""
        simulated = SimulatedParticipant(self.population, derive_seed(self.seed, "traits", slot))
        with contextlib.closing(MatchService(Path("simulated"), "memory")) as service:
            with service.store.writing() as db:
                person = add_participant(
                    db, self.protocol, "simulated", slot, self.code(slot), None
                )
            more = True
            while more:
                with service.store.writing() as db:
                    (person,) = read_people(db, person.id)
                    log = VisitLog(service.store, db, person, None)
                more = simulated.sit(Session(service, person, log, pin=""))
            yield service.store, person.id

    def rows(self, slot: int) -> Record:
        with self._sat(slot) as (store, participant_id):
            complete_here(store)
            with store.reading() as db:
                return participant_rows(db, participant_id)

    def scores(self, observe: Observer, task: int) -> ParticipantScores:
        with self._sat(task + 1) as (store, _):
            return observe(store)


def simulate(runner: Runner, cohort: Cohort, participants: int) -> int:
    """Fill the first slots in `runner.db`, and return how many were not there already."""
    assert runner.db
    insist_on_allowed_code(cohort.protocol)
    with Store(runner.db) as store:
        with store.reading() as db:
            insist_on_study(db, cohort.protocol.name, store.path)
            codes = {one.code for one in read_people(db)}
        todo = [slot for slot in range(1, participants + 1) if cohort.code(slot) not in codes]
        runner.prepare(cohort.protocol.design.games)

        def save(finished: list[tuple[int, Record]]) -> None:
            with store.writing() as db:
                for slot, rows in finished:
                    if not db.table("participants").count_where("code = ?", [cohort.code(slot)]):
                        add_record(db, rows)

        runner.each(cohort.rows, todo, save, participants, participants - len(todo))
    return len(todo)


def simulated_scores(
    runner: Runner, cohort: Cohort, participants: int, observe: Observer
) -> Sequence[ParticipantScores]:
    games = cohort.protocol.design.games
    runner.prepare(games)
    parameters = CohortParameters(cohort.prefix, cohort.protocol.id, tuple(games))
    work = functools.partial(cohort.scores, observe)
    return runner.run(Job(SIMULATED_SCORES, parameters, participants, work)).results
