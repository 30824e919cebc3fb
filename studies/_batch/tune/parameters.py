"""The parameters of a tuning, and of a search for a difficulty."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tandem.engine._fuzzy.tables import Gene

Value = int | float  # of a game's parameter. A whole number stays one in the JSON
StoredSetting = Mapping[str, Value]

# A job without the field keeps the identity that it is stored under, and so can go on.
_OPTIONAL = Field(exclude_if=lambda value: value is None)


@dataclass(frozen=True, kw_only=True)
class TrainingParameters:
    """What both kinds of job need to tune a player, and to report without the game at hand."""

    game: str
    version: str | None  # the game's; None for a designer's own
    noun: str  # for its seeded games
    game_parameters: Annotated[tuple[str, ...], Field(alias="parameters")]
    tables: str  # the file's text
    genes: tuple[Gene, ...]
    individuals: int
    generations: int
    training: int  # games with the seeds from 0: those of the search, or else of the final choice
    fresh: int
    seed: int
    # New games in the first round of each race. With None, the search is on the training games.
    games: Annotated[int | None, _OPTIONAL] = None
    win: Annotated[str | None, _OPTIONAL] = None  # what counts as one, if the game does not say
    folder: Annotated[str, Field(exclude=True)] = ""  # in which a game's file is looked for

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


@dataclass(frozen=True, kw_only=True)
class TuningParameters(TrainingParameters):
    settings: tuple[StoredSetting, ...]


@dataclass(frozen=True, kw_only=True)
class DifficultyParameters(TrainingParameters):
    bounds: Mapping[str, tuple[Value, Value]]  # for each of the game's parameters
    wanted: float  # the win rate, in percent
