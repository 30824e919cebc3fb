"""What a hunt in a game can be asked to do. It is cheap to import."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from tandem.studies._batch.adapters import interface as feature
from tandem.studies._batch.adapters.opening import kind_of

GAME_AGENTS = ("explore", "random")
LOCK_STEP = "matches-reference"
MOST_SETBACKS = 20  # deaths and hangs, after which a block ends

# Each completes "The game ...".
GAME_FEATURES = {
    feature.NO_CRASH: "does not crash",
    feature.IN_TIME: "answers in time",
    feature.NEVER_STUCK: "is never stuck",
    feature.ENDS: "can end",
    feature.REPEATABLE: "repeats for a seed",
    feature.AS_DECLARED: "keeps to what it declares",
    feature.REFUSES_ILLEGAL: "refuses illegal actions",
    LOCK_STEP: "plays as the reference does",
}


@dataclass(frozen=True)
class GameHuntRequest:
    """The options of `tandem hunt`, as they were typed."""

    # Unless `games` or `seconds` says, a block lasts so long. A slow game gets more time, up to its
    # limit, to be played so often.
    SECONDS: ClassVar[float] = 10
    GAMES: ClassVar[int] = 1000
    MOST_SECONDS: ClassVar[float] = 60

    game: str
    python: str | None = None
    prompts: Path | None = None
    reference: str | None = None
    reference_python: str | None = None
    features: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    reach: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    agent: str = GAME_AGENTS[0]
    games: int | None = None
    seconds: float | None = None
    max_steps: int | None = None
    memory: int = 2048  # megabytes
    blocks: int = 1
    timeout: float = 2.0
    seed: int = 0
    pytest: Path | None = None


def is_foreign(game: str) -> bool:
    """Whether only a hunt in the game itself can take it."""
    return kind_of(game) not in ("native", "sheet") or game.strip().lower() == "startrek"
