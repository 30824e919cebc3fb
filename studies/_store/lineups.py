"""What a match was really played with. A protocol holds only words, such as level3."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from tandem.studies._match.setup import playing_seat
from tandem.studies._protocol.engines import PoolingKey, engine_for, opponent_for
from tandem.studies._store.seats import seat_row

_THEIRS = "JOIN study_matches USING (match_id) WHERE participant_id = ?"


@dataclass(frozen=True)
class Lineup:
    """Matches are pooled only where these are the same."""

    opponent: str  # as `spelt_out` gives it, like the adviser
    adviser: str | None
    rules_version: int
    search_versions: tuple[int, ...]  # several, for a match that was resumed after an upgrade

    @property
    def search_version(self) -> str:
        return " and ".join(map(str, self.search_versions))


def spelt_out(engine: Mapping[str, Any]) -> str:
    """A row of `engines`, with all that decides how it plays: strong:simulations=70,..."""
    if weights := engine.get("weights"):
        numbers = json.loads(weights) if isinstance(weights, str) else weights
        mark = hashlib.sha256(repr([float(n) for n in numbers]).encode()).hexdigest()[:8]
        return f"{engine['profile']}:depth={engine['depth']},weights={mark}"
    keys = ("simulations", "seconds", "exploration")
    options = [f"{key}={engine[key]:.15g}" for key in keys if engine[key] is not None]
    options += [f"threads={engine['threads']}"] * (engine["threads"] != 1)
    options += ["reuse=yes"] * bool(engine["reuse_tree"])
    return f"{engine['profile']}:{','.join(options)}"


def engines_of(setting: PoolingKey) -> dict[str, str]:
    """The opponent and the adviser that this Tandem fields for a protocol's words."""
    players = {
        "opponent": opponent_for(setting.game, setting.opponent),
        "adviser": engine_for(setting.game, setting.adviser),
    }
    return {role: spelt_out(seat_row(playing_seat(one, 0))) for role, one in players.items()}


def read_lineups(db: Database, participant_id: str) -> dict[str, tuple[Lineup, str]]:
    """By match, each with its referee."""
    engines, versions = defaultdict[str, dict[str, str]](dict), defaultdict(set)
    for row in db.query(f"SELECT engines.* FROM engines {_THEIRS}", [participant_id]):
        engines[row["match_id"]][row["role"]] = spelt_out(row)
    runs = f"SELECT match_id, search_version FROM runs {_THEIRS}"
    for match_id, version in db.execute(runs, [participant_id]):
        versions[match_id].add(version)
    rules = """
    SELECT id, rules_version FROM matches JOIN study_matches ON id = match_id
    WHERE participant_id = ?
    """
    return {
        match_id: (
            Lineup(own["opponent"], own.get("adviser"), version, tuple(sorted(versions[match_id]))),
            own["referee"],
        )
        for match_id, version in db.execute(rules, [participant_id])
        for own in [engines[match_id]]
    }
