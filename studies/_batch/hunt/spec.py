"""What a hunt can be asked to do. It is cheap to import."""

from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

Agent = Literal["xcs", "random", "uct", "exhaustive"]
AGENTS: tuple[Agent, ...] = get_args(Agent)

MOST_SETBACKS = 20  # hangs and deaths of a target in one seat, after which it is left alone
NO_LOSS, PROGRAM = "no-loss", "exec:"
BUGS = range(1, 10)
SEEDS = 2**31  # a target is given one below this
TIMEOUT = 2.0

NEVER_LOSES, LEGAL, IN_TIME, NO_CRASH = "never-loses", "legal", "in-time", "no-crash"
# Each completes "The target ...".
FEATURES = {
    NEVER_LOSES: "never loses",
    LEGAL: "moves legally",
    "takes-win": "takes an immediate win",
    "blocks-loss": "blocks an immediate loss where it can",
    "keeps-result": "never gives away a proven result",
    IN_TIME: "answers in time",
    NO_CRASH: "does not crash",
}
DEFAULT_FEATURES = (NEVER_LOSES, LEGAL, IN_TIME, NO_CRASH)


@dataclass(frozen=True)
class HuntRequest:
    """The options of `tandem hunt`, as they were typed."""

    # The games in a block, unless `games` says.
    GAMES: ClassVar[int] = 1000
    COMPILED_GAMES: ClassVar[int] = 100_000
    PAPER_GAMES: ClassVar[int] = 1_000_000

    game: str
    target: str = NO_LOSS
    bug: str = "none"  # or its number, or "all"
    features: tuple[str, ...] = ()
    agent: Agent = "xcs"
    preset: str | None = None
    subsumption: str | None = None
    seat: str = "both"
    games: int | None = None
    blocks: int = 1
    timeout: float = TIMEOUT
    rules: int = 0  # how many of XCS's to list for each seat
    seed: int = 0


def is_function(text: str) -> bool:
    """As in bot.py:choose."""
    return not text.startswith((PROGRAM, "gtp:")) and text.rpartition(":")[0].lower().endswith(
        ".py"
    )
