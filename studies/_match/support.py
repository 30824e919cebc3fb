"""How a person's turn goes: what help they get, when and in what form, and what they are asked."""

from dataclasses import dataclass
from typing import Literal, get_args

from tandem.engine._mcts.steering import Action

Tool = Literal["disable", "prioritise"]
Timing = Literal["always", "on-request", "after-first-choice"]
Aid = Literal[
    "plot", "rules", "board", "lines", "why-not", "review", "try-again", "practice", "progress",
    "take-back", "reasons",
]  # fmt: skip
Display = Literal[
    "table", "best", "line", "contrast", "set", "categories", "numbers", "alert", "none", "reasons"
]  # fmt: skip
Control = Literal["person", "narrowed", "coin", "choice"]
OnTimeout = Literal["random-move", "lose"]
RatingTime = Literal["before-advice", "after-move"]


@dataclass(frozen=True)
class Prompt:
    """A rating on a scale, which is asked during a match or a trial."""

    name: str
    text: str
    low: int
    high: int
    step: int
    low_label: str
    high_label: str
    when: RatingTime
    every: int  # of the person's moves, or of the trials

    @property
    def points(self) -> range:
        return range(self.low, self.high + 1, self.step)


@dataclass(frozen=True)
class Support:
    """Free play has all the help there is. A study chooses, and its `Condition` explains each."""

    steering: frozenset[Tool] = frozenset(get_args(Tool))
    advice: Timing = "always"
    aids: frozenset[Aid] = frozenset(get_args(Aid))
    more_thought: bool = False  # after the last interval. A study gives everyone the same budget
    display: Display = "table"
    margin: float = 5.0
    delay: float = 0.0
    critical: float | None = None
    uses: int | None = None  # in a trial, those that the block has left
    control: Control = "person"
    time_limit: float | None = None
    on_timeout: OnTimeout = "random-move"
    resign: bool = True
    interval_seconds: float = 0.0
    overconfidence: float = 0.0
    patience: float | None = None  # with it, an adviser of someone else's has a process of its own
    ratings: tuple[Prompt, ...] = ()

    def allows(self, action: Action) -> bool:
        return ("disable" if action in ("disable", "enable") else "prioritise") in self.steering

    def prompts(self, when: RatingTime, number: int) -> list[Prompt]:
        """Those that are due at the person's `number`th move or trial."""
        return [one for one in self.ratings if one.when == when and number % one.every == 0]

    @property
    def names_a_move(self) -> bool:
        """Whether the person can tell which single move the adviser prefers."""
        return self.display in ("table", "best", "line", "contrast", "numbers", "reasons")


FULL_SUPPORT = Support(more_thought=True)
