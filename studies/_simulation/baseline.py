"""M, the machine alone: the adviser in the participant's seat, against the same opponent."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import PlainSerializer
from typing_extensions import TypedDict

from tandem.engine._advice.interface import INTERVALS
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.settings import SEARCH_VERSION
from tandem.engine._players.builtin import LoneAdviser
from tandem.engine._players.spec import Engine
from tandem.games._core.state import other, score
from tandem.studies._common.errors import StudyError
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._jobs.runner import Job, Runner
from tandem.studies._jobs.score_curve import score_curve
from tandem.studies._match.loop import EnginePlayer, Position, play_match, player_for
from tandem.studies._match.own_adviser import load_adviser
from tandem.studies._protocol.engines import PoolingKey, engine_for, machines_of
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.participant import ParticipantKind, leading_kind
from tandem.studies._reporting.document import Document, Section
from tandem.studies._simulation.derived import complete
from tandem.studies._store.baselines import EARLY_KIND, JOB_KIND
from tandem.studies._store.database import Store
from tandem.studies._store.lineups import Lineup, engines_of
from tandem.studies._store.participants import adopted_protocol, insist_on_study, read_people

StoredSetting = Annotated[
    PoolingKey, PlainSerializer(lambda key: key.model_dump(exclude_defaults=True))
]
MachineScores = dict[PoolingKey, dict[int, list[int]]]  # then by the intervals that it ran


def current_lineup(setting: PoolingKey) -> Lineup:
    """What this Tandem would play an assisted match with."""
    engines, rules = engines_of(setting), setting.game.version
    return Lineup(engines["opponent"], engines["adviser"], rules, (SEARCH_VERSION,))


@dataclass(frozen=True)
class BaselineParameters:
    """The store reads these keys by name, and those of the fingerprint and the results."""

    study: str
    kind: ParticipantKind
    setting: StoredSetting
    seed: int


@dataclass(frozen=True)
class EarlyParameters(BaselineParameters):
    intervals: int


class BaselineMatch(TypedDict):
    score: int
    length: int  # the adviser's own moves
    moves: list[str]


def setting_fingerprint(setting: PoolingKey) -> dict[str, object]:
    return {
        "rules_version": setting.game.version,
        "search_version": SEARCH_VERSION,
        "engines": engines_of(setting),
    }


def _fingerprint(parameters: BaselineParameters) -> dict[str, object]:
    return setting_fingerprint(parameters.setting)


def _intervals(parameters: BaselineParameters) -> int:
    return parameters.intervals if isinstance(parameters, EarlyParameters) else INTERVALS


def _describe(parameters: BaselineParameters) -> str:
    early = f", after interval {_intervals(parameters)}" * (_intervals(parameters) < INTERVALS)
    return parameters.setting.game.name + early


def _report(outcome: Outcome[BaselineParameters, BaselineMatch]) -> Document:
    curve = score_curve("the adviser", [match["score"] / 100 for match in outcome.results])
    return Document(
        "Baseline", _describe(outcome.parameters), "", [], [Section("Results", [curve])]
    )


BASELINE = JobKind(JOB_KIND, BaselineParameters, BaselineMatch, _fingerprint, _describe, _report)
EARLY_BASELINE = replace(BASELINE, name=EARLY_KIND, parameters=EarlyParameters)


def play_in_seat(setting: PoolingKey, engine: Engine, seed: int) -> BaselineMatch:
    """`engine` has the participant's seat."""
    game, side = setting.game, setting.side
    opponent = player_for(engine_for(game, setting.opponent), game, derive_seed(seed, "opponent"))
    ending = play_match(Position(game.start()), {side: EnginePlayer(engine), other(side): opponent})
    return {
        "score": score(ending.result, side),
        "length": sum(ply.side == side for ply in ending.position.plies),
        "moves": ending.position.moves,
    }


def _play(parameters: BaselineParameters, task: int) -> BaselineMatch:
    setting, intervals = parameters.setting, _intervals(parameters)
    # The tests take the intervals to be independent, so each has seeds of its own.
    batch = JOB_KIND if intervals == INTERVALS else f"{EARLY_KIND}{intervals}"
    seed = derive_seed(parameters.seed, batch, parameters.kind, setting.game.name, task)
    adviser = load_adviser(engine_for(setting.game, setting.adviser), setting.game)
    alone = LoneAdviser(adviser, derive_seed(seed, "adviser"), intervals=intervals)
    return play_in_seat(setting, alone, seed)


def play_baseline(
    runner: Runner,
    protocols: Iterable[FrozenProtocol],
    kind: ParticipantKind,
    matches: int,
    seed: int,
) -> MachineScores:
    """M's scores in each game, for each adviser of the protocols' matches."""
    wanted = {key: one.name for one in protocols for key in machines_of(one)}
    runner.prepare(setting.game for setting, _ in wanted)
    scores: MachineScores = {}
    for number, ((setting, intervals), study) in enumerate(wanted.items()):
        job_kind, parameters = BASELINE, BaselineParameters(study, kind, setting, seed)
        if intervals < INTERVALS:
            job_kind = EARLY_BASELINE
            parameters = EarlyParameters(study, kind, setting, seed, intervals)
        job = Job(
            job_kind,
            parameters,
            matches,
            functools.partial(_play, parameters),
            True,
            [setting.game],
        )
        results = runner.part(number, len(wanted)).run(job).results
        scores.setdefault(setting, {})[intervals] = [match["score"] for match in results]
    return scores


@dataclass(frozen=True)
class BaselineRun:
    kind: ParticipantKind
    scores: MachineScores
    completed: int  # matches that lacked a grade, or the advice without steering


def baseline_for_study(
    runner: Runner,
    protocol: FrozenProtocol | None,
    kind: ParticipantKind | None,
    matches: int,
    seed: int,
) -> BaselineRun:
    """Give the study in `runner.db` all that its report compares people with."""
    assert runner.db
    with Store(runner.db, "create" if protocol else "write") as store:
        with store.reading() as db:
            if protocol:
                insist_on_study(db, protocol.name, store.path)
            people, adopted = read_people(db), adopted_protocol(db)
        kind = kind or leading_kind(people)
        protocols = [one.protocol for one in people if one.kind == kind]
        if newest := protocol or (None if protocols else adopted):
            protocols.append(newest)
        if not protocols:
            raise StudyError(f"{store.path} has no {kind} participants: name the protocol too")
        scores = play_baseline(runner, protocols, kind, matches, seed)
        return BaselineRun(kind, scores, complete(runner, store))
