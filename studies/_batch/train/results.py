"""What a training run stores, and what is reported of it."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from typing_extensions import TypedDict

from tandem.studies._jobs.kind import JobKind, Outcome, StoredGame
from tandem.studies._jobs.sources import DIGEST
from tandem.studies._reporting.document import (
    Content,
    Document,
    Lines,
    Paragraph,
    Point,
    Section,
    Series,
    Table,
)
from tandem.studies._stats.estimates import Estimate, estimate

STAGES = 10  # each is a task, and calibration with the final match is one more
QUICK = 5  # a stage's match has this many times fewer games than the final one, and less time


@dataclass(frozen=True)
class SelfPlayParameters:
    game: StoredGame
    minutes: float
    pairs: int  # of games in the final match
    seconds: float  # per move in it
    seed: int


class Pair(TypedDict):
    score: float  # of `learned` in two games, from 0 to 1
    seconds: tuple[float, float]  # that `learned` and `strong` took
    moves: tuple[int, int]


class Stage(TypedDict):
    weights: str  # packed
    calibration: tuple[int, int]
    games: int  # of self-play
    pairs: list[Pair]


Training = Outcome[SelfPlayParameters, Stage]
_VERDICTS = {
    "better": "is better than strong",
    "worse": "is worse than strong: train for longer, or stay with strong",
    "inconclusive": "cannot be told from strong by this match",
}


def _score(stage: Stage) -> Estimate:
    return estimate([pair["score"] for pair in stage["pairs"]])


def _curve(training: Training) -> list[Point]:
    scores = map(_score, training.results[:STAGES])
    return [Point(n, 100 * s.score, 100 * s.low, 100 * s.high) for n, s in enumerate(scores, 1)]


def figures(training: Training) -> dict[str, Any]:
    """Of a finished run."""
    parameters, last = training.parameters, training.results[STAGES]
    score, pairs = _score(last), last["pairs"]
    pace = [
        fmean(pair["seconds"][side] for pair in pairs)
        / (fmean(pair["moves"][side] for pair in pairs) or 1)
        for side in (0, 1)
    ]
    return {
        "game": parameters.game.name,
        "minutes": parameters.minutes,
        "seed": parameters.seed,
        "self_play_games": sum(stage["games"] for stage in training.results),
        "games": 2 * len(pairs),
        "score": 100 * score.score,
        "interval": [100 * score.low, 100 * score.high],
        "verdict": "better" if score.low > 0.5 else "worse" if score.high < 0.5 else "inconclusive",
        "seconds_per_move": {"learned": pace[0], "strong": pace[1]},
        "curve": [point.y for point in _curve(training)],
    }


def _describe(parameters: SelfPlayParameters) -> str:
    return f"{parameters.game}, {parameters.minutes:g} min"


def _verdict(training: Training) -> list[Content]:
    if len(training.results) <= STAGES:
        return [Paragraph("This run is unfinished. The same command goes on with it.")]
    found = figures(training)
    (low, high), pace = found["interval"], found["seconds_per_move"]
    rows = [
        ["Self-play", f"{found['self_play_games']:,} games"],
        ["Score by stage", " ".join(f"{score:.0f}" for score in found["curve"])],
        ["Final match", f"{found['games']} games"],
        ["Score", f"{found['score']:.1f}% (95% interval {low:.1f} to {high:.1f})"],
        ["Per move", f"{1000 * pace['learned']:.1f} ms against {1000 * pace['strong']:.1f} ms"],
    ]
    return [
        Paragraph(f"With these weights, learned {_VERDICTS[found['verdict']]}."),
        Table(f"learned against strong on {found['game']}", ("", ""), rows, 2),
    ]


def _report(training: Training) -> Document:
    parameters = training.parameters
    note = (
        f"A stage is {60 * parameters.minutes / STAGES:g} s of self-play. Each point is a short "
        f"match at {1000 * parameters.seconds / QUICK:g} ms per move."
    )
    series = [Series("with its 95% interval", _curve(training))]
    curve = Lines("learning", "Score against strong", "Stage", "Score, %", series, 50, note)
    section = Section("Results", [*_verdict(training), curve])
    return Document("Training", _describe(parameters), "", [], [section])


def _fingerprint(parameters: SelfPlayParameters) -> dict[str, object]:
    return {"sources": parameters.game.fingerprint + DIGEST}


TRAIN = JobKind("train", SelfPlayParameters, Stage, _fingerprint, _describe, _report)
