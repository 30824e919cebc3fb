"""What a match was really played with. A protocol holds only words, such as level3."""

from collections import defaultdict
from dataclasses import dataclass

from sqlite_utils import Database

from tandem.engine._players.kinds import BUILT_IN
from tandem.engine._players.spec import PlayerSpec
from tandem.studies._protocol.engines import PoolingKey, engine_for
from tandem.studies._store.seats import read_seat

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


def spelt_out(spec: PlayerSpec) -> str:
    """With all that decides how it plays. The search's version is stored apart, for each run."""
    return str(spec) if spec.kind in BUILT_IN else f"{spec} (version {spec.version})"


def engines_of(setting: PoolingKey) -> dict[str, str]:
    """The opponent and the adviser that this Tandem fields for a protocol's words."""
    sections = {"opponent": setting.opponent, "adviser": setting.adviser}
    return {role: spelt_out(engine_for(setting.game, one)) for role, one in sections.items()}


def read_lineups(db: Database, participant_id: str) -> dict[str, tuple[Lineup, str]]:
    """By match, each with its referee."""
    engines, versions = defaultdict[str, dict[str, str]](dict), defaultdict(set)
    for row in db.query(f"SELECT engines.* FROM engines {_THEIRS}", [participant_id]):
        engines[row["match_id"]][row["role"]] = spelt_out(read_seat(row).engine)
    runs = f"SELECT match_id, search_version FROM runs {_THEIRS}"
    for match_id, version in db.execute(runs, [participant_id]):
        versions[match_id].add(version)
    rules = """
    SELECT id, rules_version FROM matches JOIN study_matches ON id = match_id
    WHERE participant_id = ? AND id NOT IN (SELECT match_id FROM trials)
    """
    return {
        match_id: (
            Lineup(own["opponent"], own.get("adviser"), version, tuple(sorted(versions[match_id]))),
            own["referee"],
        )
        for match_id, version in db.execute(rules, [participant_id])
        for own in [engines[match_id]]
    }
