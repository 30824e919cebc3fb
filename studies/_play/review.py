"""A game to go through afterwards, with the referee's view of its moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.warming import ready
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import SIDES, Game, Result, Side
from tandem.studies._common.errors import ResumeError
from tandem.studies._match.grades import (
    Examination,
    Grade,
    GradedGame,
    examine,
    grade,
    grade_game,
    warm_up_for,
)
from tandem.studies._match.loop import Position
from tandem.studies._match.regrading import Regrading
from tandem.studies._match.setup import MatchSetup, Seat
from tandem.studies._play.backlog import referee_of
from tandem.studies._store.database import Store
from tandem.studies._store.grades import read_examinations
from tandem.studies._store.matches import StoredMatch, is_erased, read_match
from tandem.studies._store.turns import Help, Option, Turn, read_turns

__all__ = ["Help", "Option", "Review", "nearly_best", "read_review"]


@dataclass(frozen=True)
class Review:
    """Position n is the one in which move n + 1 was played, and everything is indexed like it."""

    game: Game
    positions: Sequence[Position]
    referee: Seat
    match: StoredMatch | None = None  # None for a game that was pasted
    turns: Mapping[int, Turn] = field(default_factory=dict)
    examined: dict[int, Examination] = field(default_factory=dict)  # the stored ones at first

    @property
    def match_id(self) -> str | None:
        return self.match.id if self.match else None

    @property
    def setup(self) -> MatchSetup | None:
        return self.match.setup if self.match else None

    @property
    def person(self) -> Side | None:
        """None unless it was a person against an engine. Both sides are then reviewed."""
        setup = self.setup
        return setup.person if setup and setup.opponent and not setup.stand_in else None

    @property
    def result(self) -> Result | None:
        return self.match.result if self.match else self.positions[-1].state.result

    @property
    def looks_back(self) -> bool:
        return self.referee.engine.kind == "learned"

    def is_own(self, index: int) -> bool:
        return self.positions[index].state.to_move in ([self.person] if self.person else SIDES)

    @property
    def reviewed(self) -> list[int]:
        return [n for n in range(len(self.positions) - 1) if self.looks_back or self.is_own(n)]

    def played(self, index: int) -> str | None:
        plies = self.positions[-1].plies
        return plies[index].move if index < len(plies) else None

    def examine(self, index: int, stop: Callable[[], bool]) -> Examination | None:
        """What the referee stores for this move, or would. None after `stop`."""
        seed, settings = (
            derive_seed(self.referee.seed, index + 1),
            search_settings(self.referee.engine),
        )
        warm_up_for(self.game, settings, stop)
        return None if stop() else examine(self.positions[index].state, settings, seed, stop)

    def add(self, index: int, examination: Examination) -> None:
        """The grades of the moves around it may change."""
        self.examined[index] = examination
        vars(self).pop("graded", None)

    @cached_property
    def graded(self) -> GradedGame:
        plies = [(one.state.to_move, self.played(n) or "") for n, one in enumerate(self.positions)]
        return grade_game(plies, self.examined, self.result)

    @property
    def analyses(self) -> Mapping[int, Analysis]:
        return self.graded.analyses

    def grade(self, index: int) -> Grade | None:
        return self.graded.grades.get(index)

    @property
    def mistakes(self) -> list[int]:
        """Their own moves with the label of mistake or blunder. These are not the paper's."""
        grades = self.graded.grades.items()
        return [n for n, one in grades if self.is_own(n) and not one.is_at_worst("inaccuracy")]

    @property
    def evaluation(self) -> dict[int, float]:
        """The Q of each graded move, for the person or else for the first player."""
        side = self.person or "first"
        return {
            n: move_grade.q if self.positions[n].state.to_move == side else 100 - move_grade.q
            for n, move_grade in self.graded.grades.items()
        }


def nearly_best(analysis: Analysis, move: str) -> bool:
    return grade(analysis, move, None).is_at_worst("good")


def read_review(store: Store, match_id: str, regrade: Regrading | None = None) -> Review:
    with store.reading() as db:
        if is_erased(db, match_id):
            raise ResumeError("this match has been erased")
        match = read_match(db, match_id)
        turns = read_turns(db, match_id, match.setup.adviser is not None, regrade)
        examined = read_examinations(db, match_id, regrade)
    game = match.setup.game
    ready(game)
    if not match.replayable:
        raise ResumeError(f"the rules of {game} have changed since this match was played")
    return Review(
        game,
        Position.after(game, match.moves).path(),
        referee_of(match.setup, regrade),
        match,
        {turn.ply - 1: turn for turn in turns},
        {ply - 1: one for ply, one in examined.items()},
    )
