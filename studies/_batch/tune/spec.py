"""What a tuning is asked to do. It is cheap to import, and travels to the workers."""

from dataclasses import dataclass

STAR_TREK = "startrek"
INDIVIDUALS, GENERATIONS, TRAINING, RUNS = 40, 200, 10, 5
PAPER_RUNS = 50
PAPER_SETTINGS = {"klingons": [10.0, 15.0, 20.0], "stardates": [30.0, 40.0, 50.0]}
# A search for a difficulty tunes several times over, and what counts is the player on fresh games.
SEARCH_GENERATIONS, SEARCH_TRAINING, SEARCH_RUNS = 20, 100, 2
FRESH = 1000
MAX_GAMES, MAX_SETTINGS = 100_000, 100


@dataclass(frozen=True)
class TuningSpec:
    game: str
    tables: str  # the file's text
    individuals: int
    generations: int
    training: int  # games, with the seeds from 0
    fresh: int
    seed: int
    folder: str  # in which a game's file is looked for

    @property
    def training_seeds(self) -> range:
        return range(self.training)

    @property
    def fresh_seeds(self) -> range:
        """Nothing is ever chosen by its results on these."""
        return range(1_000_000, 1_000_000 + self.fresh)

    @property
    def trial_seeds(self) -> range:
        """On which a search compares settings."""
        return range(2_000_000, 2_000_000 + self.fresh)
