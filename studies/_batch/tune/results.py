"""A stored job's results, grouped and compared."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from tandem.engine._fuzzy.tables import Gene
from tandem.studies._batch.tune.subject import Setting
from tandem.studies._jobs.runner import Outcome
from tandem.studies._stats.estimates import Estimate, estimate
from tandem.studies._stats.ranks import Ranking, rank
from tandem.studies._store.jobs import Row

STAGES = {"manual": "written", "first": "first", "best": "tuned"}  # as stored, and as shown
MEASURES = ("fitness", "wins", "fresh_fitness", "fresh_win_rate")
WITHIN = 10.0  # points of the wanted win rate, on fresh games, that count as reaching it


def genes_of(outcome: Outcome) -> list[Gene]:
    return [Gene(**gene) for gene in outcome.recipe["genes"]]


def in_words(outcome: Outcome, setting: Setting) -> str:
    words = (f"{name} {setting[name]:g}" for name in outcome.recipe["parameters"])
    return ", ".join(words) or "the game"


def _named(outcome: Outcome, values: list[float]) -> dict[str, float]:
    return {gene.name: value for gene, value in zip(genes_of(outcome), values, strict=True)}


@dataclass(frozen=True)
class Tuned:
    """The runs at one setting."""

    outcome: Outcome
    setting: Setting
    runs: list[Row]

    @property
    def label(self) -> str:
        """Only what tells it from the other settings."""
        every = self.outcome.recipe["settings"]
        names = [n for n in self.outcome.recipe["parameters"] if len({s[n] for s in every}) > 1]
        return ", ".join(f"{n} {self.setting[n]:g}" for n in names) or in_words(
            self.outcome, self.setting
        )

    @property
    def champion(self) -> Row:
        """Chosen on the training games alone, so that its fresh results are unbiased."""
        best: Row = max((run["best"] for run in self.runs), key=lambda one: one["fitness"])
        return best

    def curve(self, measure: str) -> list[float]:
        """The mean over the runs at each generation."""
        return list(map(fmean, zip(*(run[measure] for run in self.runs), strict=True)))

    def ranking(self, measure: str) -> Ranking:
        return rank(
            {word: [run[key][measure] for run in self.runs] for key, word in STAGES.items()}
        )

    def as_json(self) -> dict[str, Any]:
        manual = self.runs[0]["manual"]
        return {
            "parameters": self.setting,
            **{f"manual_{key}": manual[key] for key in MEASURES},
            "runs": [
                {f"first_{key}": run["first"][key] for key in MEASURES}
                | {"best_fitness": run["best"]["fitness"]}
                | {key: run["best"][key] for key in MEASURES[1:]}
                | {"genes": _named(self.outcome, run["best"]["genes"]), "history": run["fitness"]}
                for run in self.runs
            ],
            "tests": {key: self.ranking(key).as_json() for key in MEASURES},
        }


def by_setting(outcome: Outcome) -> list[Tuned]:
    """An interrupted job may lack some."""
    return [
        Tuned(outcome, setting, runs)
        for index, setting in enumerate(outcome.recipe["settings"])
        if (runs := [row for row in outcome.rows if row["setting"] == index])
    ]


@dataclass(frozen=True)
class Found:
    """The best of a difficulty's searches, chosen without a look at the fresh games."""

    outcome: Outcome

    @property
    def search(self) -> Row:
        wanted = self.outcome.recipe["wanted"]
        return min(self.outcome.rows, key=lambda row: abs(row["win_rate"] - wanted))

    @property
    def win_rate(self) -> Estimate:
        games = self.outcome.recipe["fresh"]
        wins = round(self.search["best"]["fresh_win_rate"] * games / 100)
        return estimate([1.0] * wins + [0.0] * (games - wins))

    @property
    def reached(self) -> bool:
        return bool(abs(100 * self.win_rate.score - self.outcome.recipe["wanted"]) <= WITHIN)

    def as_json(self) -> dict[str, Any]:
        search, win_rate = self.search, self.win_rate
        return {
            "wanted": self.outcome.recipe["wanted"],
            "reached": self.reached,
            "parameters": search["setting"],
            "fresh_win_rate": search["best"]["fresh_win_rate"],
            "interval": [100 * win_rate.low, 100 * win_rate.high],
            "fresh_games": self.outcome.recipe["fresh"],
            "manual_fresh_win_rate": search["manual"]["fresh_win_rate"],
            "genes": _named(self.outcome, search["best"]["genes"]),
            "rounds": [
                {"parameters": r["setting"], "win_rate": r["win_rate"]} for r in search["rounds"]
            ],
        }
