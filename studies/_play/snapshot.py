"""What a person may see of their match at one moment. The referee has no part in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tandem.engine._advice.effect import SteeringEffect
from tandem.engine._advice.interface import INTERVALS
from tandem.engine._mcts.analysis import Analysis, MoveStats
from tandem.engine._mcts.steering import UNSTEERED, Action, Steering
from tandem.studies._match.display import Shown
from tandem.studies._match.loop import Ending, Position
from tandem.studies._match.setup import MatchSetup
from tandem.studies._match.support import Prompt


@dataclass(frozen=True)
class Advice:
    interval: int = 1  # the one that is running, or else the last that ran
    running: bool = True
    progress: float = 0.0  # of that interval, from 0 to 1
    analysis: Analysis | None = None  # None until the first figures are in
    steering: Steering = UNSTEERED  # with the changes that the next interval will apply
    # What the adviser expected after each move at the end of its last interval, if allowed.
    lines: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    effect: SteeringEffect | None = None  # of the interval that has just ended, if it was steered

    @property
    def steerable(self) -> bool:
        return not self.running and self.interval < INTERVALS

    @property
    def finished(self) -> bool:
        return not self.running and self.interval >= INTERVALS

    def would_change(self, action: Action, moves: Iterable[str]) -> bool:
        """Whether the action is allowed now, and makes a difference."""
        if not (self.steerable and self.analysis):
            return False
        after = self.steering.after(action, moves)
        return after != self.steering and len(after.disabled) < len(self.analysis.moves)


@dataclass(frozen=True)
class TrialEnd:
    right: bool | None = None  # None without feedback
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    setup: MatchSetup
    match_id: str | None = None  # once it is stored
    compiling: float | None = None  # from 0 to 1, on a game's first use
    position: Position | None = None  # None while the game is being loaded
    persons_turn: bool = False  # a move would be accepted now
    advice: Advice | None = None  # only on the person's turn in assisted play
    withheld: bool = False  # the advice waits for a request, or for the person's first choice
    first_choice: str | None = None  # recorded on this turn, before the advice appeared
    ending: Ending | None = None
    unsaved: str | None = None  # why the last write failed; play waits for a retry
    failure: str | None = None  # why the match cannot go on at all
    shown: Shown | None = None  # in the place of `advice`, for any display but the table
    delayed: bool = False  # the advice is on its way
    uses_left: int | None = None
    playable: tuple[str, ...] = ()  # on the person's turn
    deadline: float | None = None  # by `time.perf_counter`
    prompt: Prompt | None = None  # the rating that is awaited
    prompt_ply: int = 0
    # What became of the move in the person's seat, if they did not make it.
    notice: Literal["advisers-turn", "adviser", "clock"] | None = None
    ready: bool = False  # a trial waits to be started, and its position is not yet shown
    answer: str | None = None  # a trial's move, which is marked and not played
    trial_end: TrialEnd | None = None
    # Only with two engines: what each made of its moves, by their numbers.
    verdicts: Mapping[int, MoveStats] = field(default_factory=dict)

    @property
    def over(self) -> bool:
        return bool(self.ending or self.trial_end)

    @property
    def wants_first_choice(self) -> bool:
        return self.withheld and self.setup.support.advice == "after-first-choice"

    @property
    def may_think_more(self) -> bool:
        return bool(self.advice and self.advice.finished and self.setup.support.more_thought)

    @property
    def stage(self) -> tuple[int, bool]:
        """Grows with each move and each first choice. One choice is taken at each stage."""
        return self.position.number if self.position else 0, self.first_choice is not None
