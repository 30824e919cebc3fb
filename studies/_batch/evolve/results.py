"""What a run stores, an evolution's champion, and the comparison of its shifts."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from typing_extensions import TypedDict

from tandem.engine._alphabeta.evaluator import Evaluator
from tandem.studies._batch.evolve.judging import GameCounts, LeagueScore, league_score
from tandem.studies._batch.evolve.spec import EvolutionParameters
from tandem.studies._common.folders import default_path
from tandem.studies._common.writing import encoded, free_name, make_folder, write_bytes
from tandem.studies._jobs.kind import Outcome
from tandem.studies._match.saved import named_weights, player_text
from tandem.studies._stats.ranks import Ranking, rank

CONVERGED = 0.9  # of the rise in the population's score


class EvolutionRun(TypedDict):
    run: int
    shift: str
    history: dict[str, list[float]]  # lowest, mean and peak fitness, and mean score, by generation
    coefficients: list[float]  # at its end
    weights: list[float]  # of its champion
    final_score: float  # in the play-off
    judged: GameCounts


EvolutionOutcome = Outcome[EvolutionParameters, EvolutionRun]


@dataclass(frozen=True)
class Evolution:
    outcome: EvolutionOutcome

    @property
    def best_run(self) -> EvolutionRun:
        """Chosen by the play-offs, and so without a look at the games that judge it."""
        return max(self.outcome.results, key=lambda result: result["final_score"])

    @property
    def champion(self) -> Evaluator:
        parameters = self.outcome.parameters
        return Evaluator(parameters.game, tuple(self.best_run["weights"]), parameters.depth)

    @property
    def league_score(self) -> LeagueScore:
        return league_score([self.best_run["judged"]])

    def save(self, path: Path | None) -> Path:
        """Without a path it goes to the data folder, under a name that its weights decide."""
        champion, genome = self.champion, self.outcome.parameters.genome
        score = (
            f"It scored {self.league_score.score:.3f} against the standard heuristic at one ply."
        )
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
        results = [result for result in self.outcome.results if shift in (None, result["shift"])]
        return list(map(fmean, zip(*(result["history"][key] for result in results), strict=True)))

    def comparison(self) -> dict[str, Ranking]:
        """Empty unless some run was made under each of several shifts.

        A shift changes what fitness means, so they are compared on the match score alone.
        """
        shifts, runs = self.outcome.parameters.shifts, dict[int, dict[str, EvolutionRun]]()
        for result in self.outcome.results:
            runs.setdefault(result["run"], {})[result["shift"]] = result
        whole = [run for run in runs.values() if len(run) == len(shifts)]
        if len(shifts) == 1 or not whole:
            return {}
        return {
            "generations": rank({s: [_generations(run)[s] for run in whole] for s in shifts}),
            "mean_score": rank(
                {s: [fmean(run[s]["history"]["score"]) for run in whole] for s in shifts}
            ),
            "champion_score": rank({s: [judged_score(run[s]) for run in whole] for s in shifts}),
        }

    def as_json(self) -> dict[str, Any]:
        parameters = self.outcome.parameters
        return {
            **{key: getattr(parameters, key) for key in ("game", "genome", "depth", "seed")},
            "weights": self.champion.weights,
            "named_weights": named_weights(self.champion),
            **asdict(self.league_score),
            "runs": [
                {
                    "shift": result["shift"],
                    "weights": result["weights"],
                    "coefficients": result["coefficients"],
                    "history": result["history"],
                    "score": judged_score(result),
                }
                for result in self.outcome.results
            ],
            "shifts": {key: ranking.as_json() for key, ranking in self.comparison().items()},
        }


def judged_score(result: EvolutionRun) -> float:
    judged = result["judged"]
    wins, draws, losses = judged["wins"], judged["draws"], judged["losses"]
    return (wins + draws / 2) / (wins + draws + losses)


def _generations(run: dict[str, EvolutionRun]) -> dict[str, int]:
    """How long each shift's population takes to make most of the rise that all of them make."""
    curves = {shift: result["history"]["score"] for shift, result in run.items()}
    start = next(iter(curves.values()))[0]  # they share their first generation
    end = min(fmean(curve[-max(len(curve) // 10, 1) :]) for curve in curves.values())
    goal = min(start + CONVERGED * (end - start), *map(max, curves.values()))
    return {
        shift: next(number for number, score in enumerate(curve, 1) if score >= goal)
        for shift, curve in curves.items()
    }
