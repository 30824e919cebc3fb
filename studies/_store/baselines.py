"""Reading the matches that the adviser played alone. The job runner writes them."""

import json
from dataclasses import dataclass

from sqlite_utils import Database

from tandem.engine._advice.interface import INTERVALS
from tandem.studies._protocol.engines import PoolingKey
from tandem.studies._protocol.participant import ParticipantKind
from tandem.studies._store.lineups import Lineup, engines_of
from tandem.studies._store.sheets import stored_sheets

JOB_KIND = "baseline"
EARLY_KIND = "baseline-interval"  # M stopped after an earlier interval

_MATCHES = """
SELECT task + 1, json_extract(result, '$.score'), json_extract(result, '$.length')
FROM job_results WHERE job_id = ? ORDER BY task
"""


@dataclass(frozen=True)
class Baseline:
    kind: ParticipantKind
    setting: PoolingKey
    seed: int
    lineup: Lineup
    intervals: int
    matches: list[tuple[int, int, int]]  # the number, the score and the adviser's own moves
    job: str

    def match_id(self, number: int) -> str:
        return f"M{self.job[:12]}-{number}"


def read_baselines(db: Database) -> list[Baseline]:
    """The oldest first. Of two that are alike, and so share their seeds, the longer."""
    baselines: dict[object, Baseline] = {}
    for job in db.table("jobs").rows_where("kind IN (?, ?)", [JOB_KIND, EARLY_KIND], "started_at"):
        recipe = json.loads(job["recipe"])
        setting = PoolingKey.model_validate(recipe["setting"], context=stored_sheets(db))
        # An older Tandem did not store the engines. What its words meant is pinned by a test.
        engines = recipe.get("engines") or engines_of(setting)
        versions = recipe["rules_version"], (recipe["search_version"],)
        lineup = Lineup(engines["opponent"], engines["adviser"], *versions)
        key = recipe["kind"], setting, recipe["seed"], lineup, recipe.get("intervals", INTERVALS)
        matches = db.execute(_MATCHES, [job["id"]]).fetchall()
        if len(matches) > (len(baselines[key].matches) if key in baselines else 0):
            baselines[key] = Baseline(*key, matches, job["id"])
    return list(baselines.values())
