"""What a tuning can be asked to do, and its defaults. It is cheap to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

STAR_TREK = "startrek"
# On fixed games, as in the paper.
INDIVIDUALS, GENERATIONS, TRAINING, RUNS, FRESH = 40, 200, 10, 5, 1000
PAPER_RUNS = 50
PAPER_SETTINGS = {"klingons": [10.0, 15.0, 20.0], "stardates": [30.0, 40.0, 50.0]}
RACING_RUNS = 2
SEARCH_GENERATIONS, SEARCH_RUNS = 20, 2  # a search for a difficulty tunes several times over
MAX_GAMES, MAX_SETTINGS = 100_000, 100


GivenValues = Mapping[str, Sequence[float]]  # for some of a game's parameters


@dataclass(frozen=True)
class TuningRequest:
    """The options of `tandem tune`. A count that is None depends on what else is asked."""

    game: str
    file: Path | None = None  # of the tables
    values: GivenValues = field(default_factory=dict)
    preset: str | None = None
    win_rate: float | None = None  # percent
    runs: int | None = None
    generations: int | None = None
    individuals: int | None = None
    training: int | None = None
    games: int | None = None
    fresh: int | None = None
    save: Path | None = None
    seed: int = 0
