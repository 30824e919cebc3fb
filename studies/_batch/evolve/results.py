"""A stored evolution's champion, and the comparison of its shifts."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.studies._batch.evolve.judging import verdict
from tandem.studies._common.folders import default_path
from tandem.studies._common.writing import encoded, free_name, make_folder, write_bytes
from tandem.studies._jobs.runner import Outcome
from tandem.studies._match.saved import named_weights, player_text
from tandem.studies._stats.ranks import Ranking, rank
from tandem.studies._store.jobs import Row

CONVERGED = 0.9  # of the rise in the population's score


@dataclass(frozen=True)
class Evolution:
    outcome: Outcome

    @property
    def best_run(self) -> Row:
        """Chosen by the play-offs, and so without a look at the games that judge it."""
        return max(self.outcome.rows, key=lambda row: row["final_score"])

    @property
    def champion(self) -> Evaluator:
        recipe = self.outcome.recipe
        return Evaluator(recipe["game"], tuple(self.best_run["weights"]), recipe["depth"])

    @property
    def verdict(self) -> dict[str, Any]:
        return verdict([self.best_run["judged"]])

    def save(self, path: Path | None) -> Path:
        """Without a path it goes to the data folder, under a name that its weights decide."""
        champion, genome = self.champion, self.outcome.recipe["genome"]
        score = f"It scored {self.verdict['score']:.3f} against the standard heuristic at one ply."
        content = encoded(player_text(champion, f"A player from `tandem evolve`. {score}"))
        if path is None:
            mark = hashlib.sha256(repr(champion).encode()).hexdigest()[:6]
            folder = default_path("players")
            make_folder(folder)
            path = free_name(folder / f"{champion.game}-{genome}-{mark}.toml", content)
        write_bytes(path, content)
        return path

    def curve(self, key: str, shift: str | None = None) -> list[float]:
        """The mean over the runs at each generation."""
        rows = [row for row in self.outcome.rows if shift in (None, row["shift"])]
        return list(map(fmean, zip(*(row["history"][key] for row in rows), strict=True)))

    def comparison(self) -> dict[str, Ranking]:
        """Empty unless some run was made under each of several shifts.

        A shift changes what fitness means, so they are compared on the match score alone.
        """
        shifts, runs = self.outcome.recipe["shifts"], dict[int, dict[str, Row]]()
        for row in self.outcome.rows:
            runs.setdefault(row["run"], {})[row["shift"]] = row
        whole = [run for run in runs.values() if len(run) == len(shifts)]
        if len(shifts) == 1 or not whole:
            return {}
        return {
            "generations": rank({s: [_generations(run)[s] for run in whole] for s in shifts}),
            "mean_score": rank(
                {s: [fmean(run[s]["history"]["score"]) for run in whole] for s in shifts}
            ),
            "champion_score": rank({s: [score_of(run[s]) for run in whole] for s in shifts}),
        }

    def as_json(self) -> dict[str, Any]:
        recipe = self.outcome.recipe
        return {
            **{key: recipe[key] for key in ("game", "genome", "depth", "seed")},
            "weights": self.champion.weights,
            "named_weights": named_weights(self.champion),
            **self.verdict,
            "runs": [
                {key: row[key] for key in ("shift", "weights", "coefficients", "history")}
                | {"score": score_of(row)}
                for row in self.outcome.rows
            ],
            "shifts": {key: ranking.as_json() for key, ranking in self.comparison().items()},
        }


def score_of(row: Row) -> float:
    wins, draws, losses = (int(row["judged"][key]) for key in ("wins", "draws", "losses"))
    return (wins + draws / 2) / (wins + draws + losses)


def _generations(run: dict[str, Row]) -> dict[str, int]:
    """How long each shift's population takes to make most of the rise that all of them make."""
    curves = {shift: row["history"]["score"] for shift, row in run.items()}
    start = next(iter(curves.values()))[0]  # they share their first generation
    end = min(fmean(curve[-max(len(curve) // 10, 1) :]) for curve in curves.values())
    goal = min(start + CONVERGED * (end - start), *map(max, curves.values()))
    return {
        shift: next(number for number, score in enumerate(curve, 1) if score >= goal)
        for shift, curve in curves.items()
    }
