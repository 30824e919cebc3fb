"""What to practise: past mistakes at growing intervals, and fresh puzzles at a player's level."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.settings import Budget
from tandem.engine._mcts.warming import ready
from tandem.engine._players.kinds import new_player
from tandem.engine._players.naming import levels_of, player_spec
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import Game
from tandem.studies._match.engines import FEWEST_TO_GRADE, referee
from tandem.studies._match.grades import analysis_of, examine, grade, warm_up_for
from tandem.studies._match.loop import Position
from tandem.studies._play.records import review_up_to
from tandem.studies._play.review import Review, nearly_best
from tandem.studies._store.history import PastMistake

_AFTER_A_MISS = timedelta(minutes=10)
_DAYS = (1, 3, 7, 21, 60)  # after one right answer in a row, two, and so on
_NEW = datetime.min.replace(tzinfo=UTC)
_GAMES = 60  # played in search of one puzzle
_RANDOM_MOVES = 2
_LEVELS_UP, _MOST_LEVEL = 2, 7  # a higher level takes too long over a whole game
_LEAST_LOSS = 10.0  # points of Q


@dataclass(frozen=True)
class Mistake:
    match_id: str
    ply: int
    due: datetime

    @property
    def is_due(self) -> bool:
        return self.due <= datetime.now(UTC)


def scheduled(mistakes: Iterable[PastMistake]) -> list[Mistake]:
    """Those never tried come first."""
    planned = (Mistake(one.match_id, one.ply, due_after(one.tries)) for one in mistakes)
    return sorted(planned, key=lambda mistake: mistake.due)


def due_after(tries: Iterable[tuple[str, datetime]]) -> datetime:
    """Only an answer that is right at the first try, and not ahead of time, lengthens the wait."""
    due, streak, clean = _NEW, 0, True
    for action, at in tries:
        if action == "begun":
            clean = True
        elif action in ("missed", "revealed"):
            due, streak, clean = at + _AFTER_A_MISS, 0, False
        elif action == "solved" and clean and at >= due:
            due, streak = at + timedelta(_DAYS[min(streak, len(_DAYS) - 1)]), streak + 1
    return due


def fresh_puzzle(game: Game, level: int, seed: int, stop: Callable[[], bool]) -> Review | None:
    """A position, the review's last, where this level goes wrong and two levels up does not.

    None after `stop`, or if the games give none.
    """
    settings = search_settings(referee(game := ready(game)))
    warm_up_for(game, settings, stop)
    quick = replace(settings, budget=Budget(FEWEST_TO_GRADE))
    level = min(level, _MOST_LEVEL - 1)
    levels = level, min(level + _LEVELS_UP, _MOST_LEVEL, levels_of(game.about)[-1])
    for number in itertools.takewhile(lambda _: not stop(), range(_GAMES)):
        players = [
            new_player(player_spec(game, f"level{n}"), game, derive_seed(seed, number), stop)
            for n in (1, *levels)
        ]
        position = Position(game.start())
        while (state := position.state).result is None and not stop():
            opening = position.number <= _RANDOM_MOVES
            move = players[not opening].choose(state)
            if not opening and (better := players[2].choose(state)) != move:
                review, index = review_up_to(position), len(position.plies)
                glance = analysis_of(examine(state, quick, seed, stop))
                if not stop() and _instructive(glance, move, better):
                    examination = review.examine(index, stop)
                    if (
                        examination
                        and not stop()
                        and _instructive(analysis_of(examination), move, better)
                    ):
                        review.add(index, examination)
                        return review
            position = position.play(move)
    return None


def _instructive(analysis: Analysis, wrong: str, right: str) -> bool:
    """At most half of the moves may be right, so that guessing does not do."""
    if any(stats.q is None for stats in analysis.moves):
        return False
    fault, good = (
        grade(analysis, wrong, None),
        [stats.move for stats in analysis.moves if nearly_best(analysis, stats.move)],
    )
    costly = fault.loss >= _LEAST_LOSS and wrong not in good
    return costly and right in good and 2 * len(good) <= len(analysis.moves)
