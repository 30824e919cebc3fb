"""Making a set of positions for trials."""

import csv
import io
import itertools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal, get_args

from tandem.engine._common.errors import SettingsError
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.warming import ready
from tandem.engine._players.kinds import new_player
from tandem.engine._players.naming import player_spec
from tandem.games._core.state import Game, Side, State
from tandem.studies._common.errors import FileError
from tandem.studies._common.targets import check_target
from tandem.studies._common.writing import write_text
from tandem.studies._match.answers import AnswerKey, answer_key, judge
from tandem.studies._protocol.trials import MAX_POSITIONS

Phase = Literal["opening", "middle", "end"]  # thirds of the game that a position is from
Difficulty = Literal["easy", "medium", "hard"]  # thirds of the share of tries that go wrong
PHASES: tuple[Phase, ...] = get_args(Phase)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_PLAYERS = 3, 4, 5, 6  # the levels whose games give the positions
_SOLVERS, _TRIES = (2, 3, 4, 5, 6), 4  # the levels whose failures make one difficult
_RANDOM_MOVES = 2
_FEWEST_MOVES = 6  # before a position, or a quarter of a short game: no person can judge an opening
_PATIENCE = 300  # candidates in a row that do not fit, before giving up
_COLUMNS = "id", "moves", "right", "set", "exact", "phase", "difficulty", "failed", "stakes"


@dataclass(frozen=True)
class PuzzleRequest:
    count: int  # in all
    sets: int = 1
    phase: Phase | None = None
    difficulty: Difficulty | None = None
    stakes: float = 10  # the least points of Q by which the best move beats the mean wrong one
    exact: bool = False  # whether the answers must be proven
    side: Side | None = "first"
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.count <= MAX_POSITIONS:
            raise SettingsError(f"the count must be from 1 to {MAX_POSITIONS:,}, not {self.count}")
        if self.sets < 1 or self.count % self.sets:
            raise SettingsError(f"{self.count} positions do not make {self.sets} equal sets")


@dataclass(frozen=True)
class Puzzle:
    state: State
    key: AnswerKey
    phase: Phase
    failed: float  # the share of the tries
    stakes: float

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[min(int(3 * self.failed), 2)]


def write_puzzles(
    name: str | Game,
    request: PuzzleRequest,
    path: Path,
    force: bool = False,
    progress: Callable[[int, int], None] = lambda _done, _count: None,
) -> list[dict[str, str]]:
    """Returns the file's rows."""
    check_target(path, ".csv")
    if os.path.lexists(path) and not force:
        raise FileError(f"{path} exists, and a study may rest on it: choose another, or force it")
    rows = _rows(_find(ready(name), request, progress), request.sets)
    writer = csv.DictWriter(text := io.StringIO(), _COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write_text(path, text.getvalue())
    return rows


def _find(game: Game, request: PuzzleRequest, progress: Callable[[int, int], None]) -> list[Puzzle]:
    """Each is from a game of its own. The number of threads makes no difference to the result."""
    puzzles: dict[State, Puzzle] = {}
    ended, misses, threads = threading.Event(), 0, os.cpu_count() or 1
    numbers = itertools.count()
    progress(0, request.count)
    with ThreadPoolExecutor(threads, "positions") as pool:
        try:
            while True:
                seeds = [derive_seed(request.seed, next(numbers)) for _ in range(4 * threads)]
                for one in pool.map(lambda seed: _candidate(game, request, seed, ended), seeds):
                    misses = 0 if one and one.state not in puzzles else misses + 1
                    if one and not misses:
                        puzzles[one.state] = one
                        progress(len(puzzles), request.count)
                    if len(puzzles) == request.count:
                        return list(puzzles.values())
                    if misses == _PATIENCE:
                        raise SettingsError(
                            f"only {len(puzzles)} such positions of {game} turned up: ask for "
                            "fewer, lower stakes, or another phase or difficulty"
                        )
        finally:
            ended.set()


def _choice(state: State, level: int, seed: int) -> str:
    spec = player_spec(state.game, f"level{level}")
    return new_player(spec, state.game, seed).choose(state)


def _candidate(
    game: Game, request: PuzzleRequest, seed: int, ended: threading.Event
) -> Puzzle | None:
    states, level = [game.start()], _PLAYERS[seed % len(_PLAYERS)]
    while states[-1].result is None and not ended.is_set():
        random = len(states) <= _RANDOM_MOVES
        states.append(states[-1].play(_choice(states[-1], 1 if random else level, seed)))
    fitting = [
        (state, phase)
        for n, state in enumerate(states[:-1])
        for phase in [PHASES[3 * n // (len(states) - 1)]]
        if n >= min(_FEWEST_MOVES, len(states) // 4) and state.legal_moves()[1:]
        if request.phase in (None, phase) and request.side in (None, state.to_move)
    ]
    if not fitting:
        return None
    state, phase = fitting[derive_seed(seed, "position") % len(fitting)]
    if not (analysis := judge(state, ended.is_set)):
        return None
    key = answer_key(analysis)
    if len(key.right) > len(key.wrong) or (request.exact and not key.exact):
        return None
    stakes = key.qs[key.right[0]] - fmean(key.qs[move] for move in key.wrong)
    tries = itertools.product(_SOLVERS, range(_TRIES))
    failed = fmean(_choice(state, lv, derive_seed(seed, lv, n)) in key.wrong for lv, n in tries)
    puzzle = Puzzle(state, key, phase, failed, stakes)
    fits = stakes >= request.stakes and request.difficulty in (None, puzzle.difficulty)
    return puzzle if fits else None


def _rows(puzzles: Sequence[Puzzle], sets: int) -> list[dict[str, str]]:
    """The sets are dealt to and fro in order of difficulty, so that they match."""
    ranked, dealt = sorted(puzzles, key=lambda one: (one.failed, one.stakes)), {}
    for rank, puzzle in enumerate(ranked):
        lap, seat = divmod(rank, sets)
        dealt[puzzle.state] = sets - seat if lap % 2 else seat + 1
    return [
        {
            "id": f"p{number:0{len(str(len(puzzles)))}}",
            "moves": " ".join(one.state.moves),
            "right": " ".join(one.key.right),
            "set": f"set{dealt[one.state]}" * (sets > 1),
            "exact": "yes" if one.key.exact else "no",
            "phase": one.phase,
            "difficulty": one.difficulty,
            "failed": f"{100 * one.failed:.0f}",
            "stakes": f"{one.stakes:.0f}",
        }
        for number, one in enumerate(puzzles, 1)
    ]
