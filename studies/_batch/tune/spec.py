"""What a tuning can be asked to do, and its defaults. It is cheap to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

STAR_TREK = "startrek"
INDIVIDUALS, GENERATIONS, TRAINING, RUNS = 40, 200, 10, 5
PAPER_RUNS = 50
PAPER_SETTINGS = {"klingons": [10.0, 15.0, 20.0], "stardates": [30.0, 40.0, 50.0]}
# A search for a difficulty tunes several times over, and what counts is the player on fresh games.
SEARCH_GENERATIONS, SEARCH_TRAINING, SEARCH_RUNS = 20, 100, 2
FRESH = 1000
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
    individuals: int = INDIVIDUALS
    training: int | None = None
    fresh: int = FRESH
    save: Path | None = None
    seed: int = 0
