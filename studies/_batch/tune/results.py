"""What a run stores, and the runs grouped and compared."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal, get_args

from typing_extensions import TypedDict

from tandem.studies._batch.tune.parameters import (
    DifficultyParameters,
    StoredSetting,
    TrainingParameters,
    TuningParameters,
    Value,
)
from tandem.studies._batch.tune.subject import CrashedGame, Setting
from tandem.studies._jobs.kind import Outcome
from tandem.studies._stats.estimates import Estimate, estimate
from tandem.studies._stats.ranks import Ranking, rank

Stage = Literal["manual", "first", "best"]
RunFigure = Literal["fitness", "wins", "fresh_fitness", "fresh_win_rate"]
STAGES: dict[Stage, str] = {"manual": "written", "first": "first", "best": "tuned"}  # as shown
MEASURES: tuple[RunFigure, ...] = get_args(RunFigure)
WITHIN = 10.0  # points of the wanted win rate, on fresh games, that count as reaching it


class PlayerRecord(TypedDict):
    """One player, on the training games and on the fresh ones."""

    genes: list[float]
    fitness: float
    wins: int
    fresh_fitness: float
    fresh_win_rate: float


class Gain(TypedDict):
    """Two means over the same games, and the 95% interval of the second less the first."""

    before: float
    after: float
    low: float
    high: float


class Sensitivity(TypedDict):
    """What one parameter does to the win rate of a player who is not tuned again."""

    parameter: str
    values: list[Value]  # a lower and a higher one
    win_rate: Gain


class Insights(TypedDict, total=False):
    """All on the fresh games. The earliest stored runs lack them."""

    gains: dict[str, Gain]  # over the written numbers: win_rate, score and fitness
    sensitivity: list[Sensitivity]
    skill: dict[str, float]  # the win rates of a weak and a middling player, in a first run only
    crashes: list[CrashedGame]


def beats_written(run: Insights) -> bool:
    gains = run["gains"]
    return gains["fitness"]["low"] > 0 and gains["win_rate"]["after"] >= gains["win_rate"]["before"]


def keeps_written(parameters: TrainingParameters, run: Insights) -> bool:
    """Whoever asks for fixed games gets the player that is best on them."""
    return parameters.games is not None and not beats_written(run)


def crashes_in(runs: Iterable[Insights]) -> list[CrashedGame]:
    """The shortest of each cause."""
    every = [crash for run in runs for crash in run.get("crashes", [])]
    every.sort(key=lambda crash: -len(crash["decisions"]))
    return sorted({one["cause"]: one for one in every}.values(), key=lambda one: one["cause"])


def skill_in(runs: Iterable[Insights], best: PlayerRecord) -> dict[str, float]:
    known = next((run["skill"] for run in runs if "skill" in run), None)
    return {**known, "best": best["fresh_win_rate"]} if known else {}


class TuningRun(Insights):
    setting: int  # its index
    manual: PlayerRecord  # with the tables' own numbers
    first: PlayerRecord  # the best of the first generation
    best: PlayerRecord
    fitness: list[float]  # of each generation's leader on the training games, like `wins`
    wins: list[int]


class SearchRound(TypedDict):
    setting: StoredSetting
    win_rate: float


class DifficultyRun(SearchRound, Insights):
    """The setting and the win rate are those of its closest round."""

    rounds: list[SearchRound]
    manual: PlayerRecord
    best: PlayerRecord


TuningOutcome = Outcome[TuningParameters, TuningRun]
DifficultyOutcome = Outcome[DifficultyParameters, DifficultyRun]


def in_words(names: Iterable[str], setting: Setting) -> str:
    return ", ".join(f"{name} {setting[name]:g}" for name in names) or "the game"


def _named(parameters: TrainingParameters, values: list[float]) -> dict[str, float]:
    return {gene.name: value for gene, value in zip(parameters.genes, values, strict=True)}


@dataclass(frozen=True)
class SettingRuns:
    """The runs at one setting."""

    parameters: TuningParameters
    setting: Setting
    runs: list[TuningRun]

    @property
    def label(self) -> str:
        """Only what tells it from the other settings."""
        names, settings = self.parameters.game_parameters, self.parameters.settings
        varied = [name for name in names if len({setting[name] for setting in settings}) > 1]
        return in_words(varied or names, self.setting)

    @property
    def best_run(self) -> TuningRun:
        """Chosen on the training games alone, so that its fresh results are unbiased."""
        return max(self.runs, key=lambda run: run["best"]["fitness"])

    @property
    def keeps_written(self) -> bool:
        return keeps_written(self.parameters, self.best_run)

    @property
    def champion(self) -> PlayerRecord:
        return self.best_run["manual" if self.keeps_written else "best"]

    def curve(self, measure: Literal["fitness", "wins"]) -> list[float]:
        """The mean over the runs at each generation."""
        return list(map(fmean, zip(*(run[measure] for run in self.runs), strict=True)))

    def ranking(self, measure: RunFigure) -> Ranking:
        return rank(
            {word: [run[key][measure] for run in self.runs] for key, word in STAGES.items()}
        )

    def as_json(self) -> dict[str, Any]:
        manual = self.runs[0]["manual"]
        return {
            "parameters": self.setting,
            "keeps_written": self.keeps_written,
            "genes": _named(self.parameters, self.champion["genes"]),
            "fresh_win_rate": self.champion["fresh_win_rate"],
            "fresh_games": self.parameters.fresh,
            "gains": self.best_run.get("gains", {}),
            "sensitivity": self.best_run.get("sensitivity", []),
            "skill": skill_in(self.runs, self.champion),
            "findings": crashes_in(self.runs),
            **{f"manual_{key}": manual[key] for key in MEASURES},
            "runs": [
                {f"first_{key}": run["first"][key] for key in MEASURES}
                | {"best_fitness": run["best"]["fitness"]}
                | {key: run["best"][key] for key in MEASURES[1:]}
                | {
                    "genes": _named(self.parameters, run["best"]["genes"]),
                    "history": run["fitness"],
                }
                for run in self.runs
            ],
            "tests": {key: self.ranking(key).as_json() for key in MEASURES},
        }


def by_setting(outcome: TuningOutcome) -> list[SettingRuns]:
    """An interrupted job may lack some."""
    return [
        SettingRuns(outcome.parameters, setting, runs)
        for index, setting in enumerate(outcome.parameters.settings)
        if (runs := [run for run in outcome.results if run["setting"] == index])
    ]


@dataclass(frozen=True)
class Difficulty:
    """The best of a difficulty's searches, chosen without a look at the fresh games."""

    outcome: DifficultyOutcome

    @property
    def search(self) -> DifficultyRun:
        wanted = self.outcome.parameters.wanted
        return min(self.outcome.results, key=lambda run: abs(run["win_rate"] - wanted))

    @property
    def win_rate(self) -> Estimate:
        games = self.outcome.parameters.fresh
        wins = round(self.search["best"]["fresh_win_rate"] * games / 100)
        return estimate([1.0] * wins + [0.0] * (games - wins))

    @property
    def reached(self) -> bool:
        return abs(100 * self.win_rate.score - self.outcome.parameters.wanted) <= WITHIN

    def as_json(self) -> dict[str, Any]:
        search, win_rate = self.search, self.win_rate
        return {
            "wanted": self.outcome.parameters.wanted,
            "reached": self.reached,
            "parameters": search["setting"],
            "fresh_win_rate": search["best"]["fresh_win_rate"],
            "interval": [100 * win_rate.low, 100 * win_rate.high],
            "fresh_games": self.outcome.parameters.fresh,
            "manual_fresh_win_rate": search["manual"]["fresh_win_rate"],
            "genes": _named(self.outcome.parameters, search["best"]["genes"]),
            "sensitivity": search.get("sensitivity", []),
            "skill": skill_in([search], search["best"]),
            "findings": crashes_in(self.outcome.results),
            "rounds": [
                {"parameters": r["setting"], "win_rate": r["win_rate"]} for r in search["rounds"]
            ],
        }
