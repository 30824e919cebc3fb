"""The batch runs that a database holds, each as a small report."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from tandem.engine._players.spec import PlayerSpec
from tandem.games._core.state import Game, score
from tandem.studies._batch.craft.report import crafting_report
from tandem.studies._batch.craft.trends import experiment_report
from tandem.studies._batch.evolve.report import evolution_report, judging_report
from tandem.studies._batch.hunt.faults import gathered
from tandem.studies._batch.hunt.tables import blocks_table
from tandem.studies._batch.tune.report import difficulty_report, tuning_report
from tandem.studies._common.folders import default_path
from tandem.studies._common.unicode import encodable
from tandem.studies._common.words import counted
from tandem.studies._jobs.runner import Outcome
from tandem.studies._reporting.document import (
    Document,
    Lines,
    Point,
    Section,
    Series,
    Table,
    TableCell,
)
from tandem.studies._stats.estimates import estimate
from tandem.studies._store.database import Store
from tandem.studies._store.jobs import Row, job_listing, job_results
from tandem.studies._store.sheets import stored_sheets

_POINTS = 60
_REPORTS = {
    "tune": tuning_report,
    "difficulty": difficulty_report,
    "evolve": evolution_report,
    "judge": judging_report,
    "craft": crafting_report,
    "craft-experiment": experiment_report,
}


@dataclass(frozen=True)
class Batch:
    id: str
    kind: str
    recipe: dict[str, Any]
    started: datetime
    tasks: int  # that are finished
    sheets: Sequence[Game]  # of its database

    @property
    def about(self) -> str:
        recipe = self.recipe
        words = [recipe.get("game") or recipe.get("setting", {}).get("game")]
        if self.kind == "hunt":
            bug = f" with bug {recipe['bug']}" if recipe["bug"] else ""
            words.append(f"{recipe['agent']} against {recipe['target']}{bug}")
        elif self.kind == "arena":
            words.append(f"{_entrant(recipe['a'])} against {_entrant(recipe['b'])}")
        elif self.kind == "balance":
            words.append(_entrant(recipe["a"]))
        elif self.kind == "tune":
            words.append(counted(len(recipe["settings"]), "setting"))
        elif self.kind == "difficulty":
            words.append(f"for {recipe['wanted']:g}%")
        elif self.kind == "evolve":
            words.append(recipe["genome"])
        elif self.kind == "judge":
            words.append(" against ".join(recipe["names"]))
        elif self.kind == "craft":
            words += [recipe["item"], recipe["agent"]]
        return ", ".join(filter(None, words))


def _entrant(entrant: dict[str, Any]) -> str:
    if "parameters" in entrant:
        return str(PlayerSpec(**entrant))
    if not (settings := entrant["settings"]):  # as an older Tandem stored it
        depth = f" at depth {evaluator['depth']}" if (evaluator := entrant.get("evaluator")) else ""
        return f"{entrant['kind']}{depth}"
    name = settings["profile"] if entrant["kind"] == "engine" else entrant["kind"]
    simulations, seconds = settings["budget"]["simulations"], settings["budget"]["seconds"]
    return f"{name} ({simulations:,})" if simulations else f"{name} ({seconds:g} s)"


def list_batches(path: Path | None) -> list[Batch]:
    """The latest first. Without a path, those of the data folder."""
    if path is None and not default_path("batch.db").exists():
        return []
    with Store(path or default_path("batch.db"), "read") as store, store.reading() as db:
        sheets = stored_sheets(db)
        return [
            Batch(
                key,
                kind,
                encodable(json.loads(recipe)),
                datetime.fromisoformat(started),
                tasks,
                sheets,
            )
            for key, kind, recipe, started, tasks in job_listing(db)
        ]


def read_batch(path: Path | None, batch: Batch) -> Document:
    with Store(path or default_path("batch.db"), "read") as store, store.reading() as db:
        rows = list(job_results(db, batch.id).values())
    if report := _REPORTS.get(batch.kind):
        return report(Outcome(batch.recipe, rows))
    sections = _hunt(batch, rows) if batch.kind == "hunt" else _scores(batch, rows)
    settings = [[key, json.dumps(value)[:200]] for key, value in batch.recipe.items()]
    sections.append(Section("Settings", [Table("As stored", ("Key", "Value"), settings, labels=2)]))
    return Document(batch.kind.capitalize(), batch.about, "", [], sections)


def _hunt(batch: Batch, rows: Sequence[Row]) -> list[Section]:
    recipe = batch.recipe
    agents = {recipe["agent"]: list(rows)}
    if "random" in rows[0]:
        agents["random"] = [row["random"] for row in rows]
    series = [
        Series(
            name,
            [Point(n, 100 * b["failures"] / max(b["games"], 1)) for n, b in enumerate(blocks, 1)],
        )
        for name, blocks in agents.items()
    ]
    plot = Lines("failures", "Failing games", "Block", "Percent of games", series, top=None)
    findings: list[list[str | TableCell]] = [
        [
            TableCell(" ".join(one.moves) or "(the start)", "good", match_id=link),
            str(one.fault_at),
            one.feature,
            one.cause,
        ]
        for one in gathered(rows)
        for link in [json.dumps([recipe["game"], one.moves, one.fault_at])]
    ]
    headings = ("Game", "Fault at", "Feature", "Cause")
    findings_table = Table("Findings", headings, findings, 4, "Click a game to replay it.")
    table = blocks_table([(recipe["target"], recipe["bug"], recipe["agent"], rows)])
    chances = [[row["seat"], row["random"], row["best"]] for row in rows[0].get("exact", ())]
    exact = Table("The chance of a failure", ("Hunter's seat", "At random", "At best"), chances)
    return [Section("Results", [findings_table, table, exact if chances else plot])]


def _scores(batch: Batch, rows: Sequence[Row]) -> list[Section]:
    def points(row: Row) -> float:
        if "score" in row:
            return float(row["score"] / 100)
        side: Any = row["a_side"] if batch.kind == "arena" else "first"
        return score(row["result"], side) / 100

    who = {"arena": "the first named", "balance": "the first player", "baseline": "the adviser"}
    if batch.kind not in who:
        return []
    scores, size = list(map(points, rows)), 2 if batch.kind == "arena" else 1  # a pair is the unit
    units = [sum(scores[at : at + size]) / size for at in range(0, len(scores) - size + 1, size)]
    counts = sorted({len(units), *range(1, len(units), len(units) // _POINTS + 1)} - {0})
    curve = [
        Point(size * count, 100 * interval.score, 100 * interval.low, 100 * interval.high)
        for count in counts
        for interval in [estimate(units[:count])]
    ]
    title, series = f"Score of {who[batch.kind]} so far", [Series("with its 95% interval", curve)]
    return [Section("Results", [Lines("score", title, "Games", "Score, %", series, 50)])]
