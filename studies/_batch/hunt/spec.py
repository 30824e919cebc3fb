"""What a hunt is asked to do."""

from dataclasses import dataclass
from typing import Literal, get_args

from tandem.engine._xcs.settings import Parameters
from tandem.games._core.state import Game, Side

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
class HuntSpec:
    game: Game
    target: str
    bug: int | None
    features: tuple[str, ...]
    timeout: float  # seconds for a move
    agent: Agent
    xcs: Parameters
    seats: tuple[Side, ...]  # the hunter's
    games: int  # in a block, shared among the seats
    seed: int
    folder: str  # in which the paths of the target and the features are read


def is_function(text: str) -> bool:
    """As in bot.py:choose."""
    return not text.startswith(PROGRAM) and text.rpartition(":")[0].lower().endswith(".py")
