"""A game to go through afterwards, with the referee's view of its moves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.warming import ready
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import SIDES, Game, Side
from tandem.studies._common.errors import ResumeError
from tandem.studies._match.grades import Grade, examine, grade
from tandem.studies._match.loop import Position
from tandem.studies._match.setup import MatchSetup, Seat
from tandem.studies._store.database import Store
from tandem.studies._store.grades import read_analyses
from tandem.studies._store.matches import StoredMatch, is_erased, read_match
from tandem.studies._store.turns import Help, Option, Turn, read_turns

__all__ = ["Help", "Option", "Review", "nearly_best", "positions_of", "read_review"]

NEARLY_BEST = 5.0  # points below the best Q


@dataclass(frozen=True)
class Review:
    """Position n is the one in which move n + 1 was played, and everything is indexed like it."""

    game: Game
    positions: Sequence[Position]
    referee: Seat
    match: StoredMatch | None = None  # None for a game that was pasted
    turns: Mapping[int, Turn] = field(default_factory=dict)
    # The stored ones at first. The rest are added as `examine` finds them.
    analyses: dict[int, Analysis] = field(default_factory=dict)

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
    def reviewed(self) -> list[int]:
        sides = [self.person] if self.person else SIDES
        return [n for n, before in enumerate(self.positions[:-1]) if before.state.to_move in sides]

    def played(self, index: int) -> str | None:
        plies = self.positions[-1].plies
        return plies[index].move if index < len(plies) else None

    def examine(self, index: int, stop: Callable[[], bool]) -> Analysis:
        """What the referee stores for this move, or would."""
        seed = derive_seed(self.referee.seed, index + 1)
        return examine(
            self.positions[index].state, search_settings(self.referee.engine), seed, stop
        )

    def grade(self, index: int) -> Grade | None:
        analysis, move = self.analyses.get(index), self.played(index)
        return grade(analysis, move, None) if analysis and move else None

    @property
    def mistakes(self) -> list[int]:
        """The moves that were not good. Unlike the paper's mistakes, each had a better one."""
        return [
            n
            for n in sorted(self.analyses)
            if (move_grade := self.grade(n)) and not move_grade.good
        ]

    @property
    def evaluation(self) -> dict[int, float]:
        """The Q of each graded move, for the person or else for the first player."""
        side = self.person or "first"
        return {
            n: move_grade.q if self.positions[n].state.to_move == side else 100 - move_grade.q
            for n in sorted(self.analyses)
            if (move_grade := self.grade(n))
        }


def nearly_best(analysis: Analysis, move: str) -> bool:
    return grade(analysis, move, None).loss <= NEARLY_BEST


def positions_of(game: Game, moves: Sequence[str]) -> list[Position]:
    """The game must have been warmed up."""
    positions = [Position(game.start())]
    for move in moves:
        positions.append(positions[-1].play(move))
    return positions


def read_review(store: Store, match_id: str, regrade: int | None = None) -> Review:
    with store.reading() as db:
        if is_erased(db, match_id):
            raise ResumeError("this match has been erased")
        match = read_match(db, match_id)
        turns = read_turns(db, match_id, match.setup.adviser is not None, regrade)
        analyses = read_analyses(db, match_id, regrade)
    game = match.setup.game
    ready(game)
    if not match.replayable:
        raise ResumeError(f"the rules of {game} have changed since this match was played")
    return Review(
        game,
        positions_of(game, match.moves),
        match.setup.referee,
        match,
        {turn.ply - 1: turn for turn in turns},
        {ply - 1: analysis for ply, analysis in analyses.items()},
    )
