"""A trial: one move in a fixed position, with right answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class TrialSetup:
    position: str  # its id
    set: str
    moves: tuple[str, ...]  # that lead to it
    right: tuple[str, ...]
    choices: tuple[str, ...]  # empty if any legal move may be played
    number: int  # from 1; practice trials are numbered apart
    count: int
    practice: bool
    feedback: bool
    advice: str | None = None  # what a scripted adviser is to advise
    qs: Mapping[str, float] = field(default_factory=dict, hash=False)  # its figures, by the referee

    @property
    def ply(self) -> int:
        return len(self.moves) + 1
