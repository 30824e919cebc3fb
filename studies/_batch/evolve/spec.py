"""What an evolution is asked to do. It is cheap to import, and travels to the workers."""

import math
from dataclasses import dataclass
from typing import Literal

from tandem.engine._common.errors import SettingsError

Genome = Literal["bits", "squares", "full"]
SHIFTS = ("none", "early", "many")
COMPONENTS = 4  # of the fitness: the match score, the game's two terminal scores, and mobility
JUDGING_GAMES = 100_000
COMPARING_RUNS = 25  # under each shift


@dataclass(frozen=True)
class EvolutionParameters:
    genome: Genome
    individuals: int
    generations: int
    games: int  # that each individual plays in each generation
    mutation: float
    keep: int
    coefficients: tuple[float, ...]
    shifts: tuple[str, ...] = ("none",)  # with several, each run is made under each
    game: str = ""
    depth: int = 1
    judging_games: int = JUDGING_GAMES
    seed: int = 0

    def __post_init__(self) -> None:
        if self.keep >= self.individuals:
            raise SettingsError(
                f"keeping {self.keep} of {self.individuals} leaves no room for children"
            )
        if not 0 <= self.mutation <= 1:
            raise SettingsError(f"mutation is a chance from 0 to 1, not {self.mutation:g}")
        shares = self.coefficients
        if len(shares) != COMPONENTS or min(shares) <= 0 or not math.isclose(sum(shares), 1):
            raise SettingsError(
                f"the coefficients must be {COMPONENTS} positive numbers with a sum of 1, as in "
                "0.7,0.1,0.1,0.1"
            )

    def shifts_after(self, shift: str) -> tuple[int, ...]:
        """An early shift comes after the first tenth of a run, and many come after every tenth."""
        tenth = max(self.generations // 10, 1)
        return {
            "none": (),
            "early": (tenth,),
            "many": tuple(range(tenth, self.generations, tenth)),
        }[shift]


# For each genome, its default parameters and how many runs it makes.
DEFAULTS: dict[Genome, tuple[EvolutionParameters, int]] = {
    "bits": (EvolutionParameters("bits", 20, 50, 100, 0.05, 0, (0.25, 0.25, 0.25, 0.25)), 25),
    "squares": (EvolutionParameters("squares", 150, 60, 200, 0.2, 2, (0.45, 0.05, 0.49, 0.01)), 16),
    "full": (EvolutionParameters("full", 150, 200, 150, 0.1, 2, (0.6, 0.1, 0.29, 0.01)), 4),
}
