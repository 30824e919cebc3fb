"""Grading any position or game, apart from a match. `grade` is public."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import Any

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import State, load
from tandem.games._errors import IllegalMoveError
from tandem.studies._match import engines, grades
from tandem.studies._match.grades import Grade, analysis_of, examine
from tandem.studies._match.setup import Seat
from tandem.studies._play.records import position_in
from tandem.studies._play.review import Review


def grade(state: State, referee: str = "learned", seed: int = 0) -> dict[str, Grade]:
    """The grade of each legal move, by default from the referee of new studies.

    A lone position has no previous move, so none of them is the paper's mistake.
    """
    if not isinstance(state, State):
        raise SettingsError(f"grade takes a position of a game, not {type(state).__name__}")
    if state.result is not None:
        raise IllegalMoveError("there is no move to grade: the game is over")
    settings = search_settings(engines.referee(state.game, referee))
    analysis = analysis_of(examine(state, settings, derive_seed(seed, len(state.moves) + 1)))
    return {move: grades.grade(analysis, move, None) for move in state.legal_moves()}


def grade_record(
    name: str, record: str, referee: str, seed: int, progress: Callable[[int, int], None]
) -> dict[str, Any]:
    """Both sides' moves with hindsight, and the legal moves at the end if the game goes on."""
    position = position_in(game := load(name), record)
    seat, last, moves = Seat(engines.referee(game, referee), seed), position.state, position.moves
    review = Review(game, position.path(), seat)
    _examine_all(review, len(moves) + (last.result is None), progress)
    graded = review.graded
    at_hand = graded.analyses.get(len(moves))
    return {
        "game": game.name,
        "referee": str(seat.engine),
        "seed": seed,
        "result": last.result,
        "turning_point": None if graded.turning_point is None else graded.turning_point + 1,
        "moves": [
            {"ply": n + 1, "side": review.positions[n].state.to_move, "move": review.played(n)}
            | asdict(one)
            | {"best": graded.analyses[n].best, "proven": graded.analyses[n].of(played).proven}
            for n, one in graded.grades.items()
            for played in [review.played(n) or ""]
        ],
        "next": [
            {"move": stats.move, **asdict(grades.grade(at_hand, stats.move, None))}
            | {"proven": stats.proven}
            for stats in at_hand.moves
        ]
        if at_hand
        else [],
    }


def _examine_all(review: Review, count: int, progress: Callable[[int, int], None]) -> None:
    ended = threading.Event()
    progress(0, count)
    with ThreadPoolExecutor(os.cpu_count(), "grading") as pool:
        try:
            for index, found in enumerate(
                pool.map(lambda index: review.examine(index, ended.is_set), range(count))
            ):
                assert found
                review.add(index, found)
                progress(index + 1, count)
        finally:
            ended.set()
