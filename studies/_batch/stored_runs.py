"""The batch runs that a database holds, and the report of each."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tandem.games import TandemError
from tandem.games._core.state import Game
from tandem.studies._batch.contests import ARENA, BALANCE
from tandem.studies._batch.craft.runs import CRAFT, EXPERIMENT
from tandem.studies._batch.evolve.judging import JUDGE
from tandem.studies._batch.evolve.runs import EVOLVE
from tandem.studies._batch.game_hunt.runs import GAME_HUNT
from tandem.studies._batch.hunt.runs import HUNT
from tandem.studies._batch.train.results import TRAIN
from tandem.studies._batch.tune.kinds import DIFFICULTY, TUNE
from tandem.studies._common.folders import default_path
from tandem.studies._common.unicode import encodable
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._reporting.document import Document, Section, Table
from tandem.studies._simulation.baseline import BASELINE, EARLY_BASELINE
from tandem.studies._simulation.cohort import SIMULATED_SCORES
from tandem.studies._simulation.ideal import IDEAL_PLAY
from tandem.studies._store.database import Store
from tandem.studies._store.jobs import job_listing, job_results
from tandem.studies._store.sheets import stored_sheets

KINDS: tuple[JobKind[Any, Any], ...] = (
    ARENA,
    BALANCE,
    HUNT,
    GAME_HUNT,
    TUNE,
    DIFFICULTY,
    EVOLVE,
    JUDGE,
    TRAIN,
    CRAFT,
    EXPERIMENT,
    BASELINE,
    EARLY_BASELINE,
    IDEAL_PLAY,
    SIMULATED_SCORES,
)
_BY_NAME = {kind.name: kind for kind in KINDS}
# A job may come from a later Tandem, or name a game whose package has been removed.
_UNREADABLE = (KeyError, ValidationError, TandemError)


@dataclass(frozen=True)
class Batch:
    id: str
    kind: str
    identity: Mapping[str, Any]  # its parameters and its fingerprint, as they are stored
    about: str
    started: datetime
    tasks: int  # that are finished
    sheets: Sequence[Game]  # of its database


def list_batches(path: Path | None) -> list[Batch]:
    """The latest first. Without a path, those of the data folder."""
    if path is None and not default_path("batch.db").exists():
        return []
    with Store(path or default_path("batch.db"), "read") as store, store.reading() as db:
        sheets, jobs = stored_sheets(db), job_listing(db)
    batches = []
    for key, name, text, started, tasks in jobs:
        identity = encodable(json.loads(text))
        about, when = _describe(name, identity, sheets), datetime.fromisoformat(started)
        batches.append(Batch(key, name, identity, about, when, tasks, sheets))
    return batches


def _describe(name: str, identity: Mapping[str, Any], sheets: Sequence[Game]) -> str:
    try:
        kind = _BY_NAME[name]
        parameters = kind.read_parameters(identity, sheets)
    except _UNREADABLE:
        return "cannot be read here"
    return kind.describe(parameters)


def read_batch(path: Path | None, batch: Batch) -> Document:
    """Its kind's report, with a last section of its parameters."""
    with Store(path or default_path("batch.db"), "read") as store, store.reading() as db:
        stored = job_results(db, batch.id).values()
    rows = [[key, json.dumps(value)[:200]] for key, value in batch.identity.items()]
    as_stored = Section("Parameters", [Table("As stored", ("Key", "Value"), rows, labels=2)])
    try:
        kind = _BY_NAME[batch.kind]
        parameters = kind.read_parameters(batch.identity, batch.sheets)
        results = [kind.read_result(result) for result in stored]
    except _UNREADABLE:
        warning = "This run needs another version of Tandem, or a game that is not installed."
        return Document(batch.kind.capitalize(), batch.about, "", [warning], [as_stored])
    report = kind.report(Outcome(parameters, results))
    return replace(report, sections=[*report.sections, as_stored])
