"""Reading the matches that the adviser played alone. The job runner writes them."""

import json
from dataclasses import dataclass

from sqlite_utils import Database

from tandem.studies._protocol.engines import PoolingKey
from tandem.studies._protocol.participant import ParticipantKind
from tandem.studies._store.lineups import Lineup, engines_of
from tandem.studies._store.sheets import stored_sheets

JOB_KIND = "baseline"


@dataclass(frozen=True)
class Baseline:
    kind: ParticipantKind
    setting: PoolingKey
    seed: int
    lineup: Lineup
    matches: list[tuple[int, int, int]]  # the number, the score and the adviser's own moves


def read_baselines(db: Database) -> list[Baseline]:
    """The oldest first. Of two that are alike, and so share their seeds, the longer."""
    baselines: dict[object, Baseline] = {}
    for job in db.table("jobs").rows_where("kind = ?", [JOB_KIND], "started_at"):
        recipe = json.loads(job["recipe"])
        query = "SELECT number, score, length FROM baseline_matches WHERE job_id = ? ORDER BY 1"
        setting = PoolingKey.model_validate(recipe["setting"], context=stored_sheets(db))
        # An older Tandem did not store the engines. What its words meant is pinned by a test.
        engines = recipe.get("engines") or engines_of(setting)
        versions = recipe["rules_version"], (recipe["search_version"],)
        lineup = Lineup(engines["opponent"], engines["adviser"], *versions)
        key = recipe["kind"], setting, recipe["seed"], lineup
        matches = db.execute(query, [job["id"]]).fetchall()
        if len(matches) > (len(baselines[key].matches) if key in baselines else 0):
            baselines[key] = Baseline(*key, matches)
    return list(baselines.values())
