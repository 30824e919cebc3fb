"""What is computed from stored matches afterwards: grades, and the advice without steering.

The database shows what is still missing, so an interrupted run goes on where it stopped.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlite_utils import Database

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.kinds import new_adviser
from tandem.engine._players.spec import search_settings
from tandem.games._core.state import Game
from tandem.studies._common.errors import StudyError
from tandem.studies._jobs.runner import Runner
from tandem.studies._match.engines import referee
from tandem.studies._match.grades import examine, grade
from tandem.studies._match.loop import Position
from tandem.studies._store.database import Store
from tandem.studies._store.grades import Graded, add_grade, add_unsteered, strongest_referee
from tandem.studies._store.matches import StoredMatch, is_erased, read_match
from tandem.studies._store.sheets import stored_game
from tandem.studies._store.turns import Turn, read_turns

_STRONGER_BY = 4


@dataclass(frozen=True)
class _Found:
    match_id: str
    grades: list[Graded]
    unsteered: Mapping[int, Analysis]  # by ply


@dataclass(frozen=True)
class _Task:
    match: StoredMatch
    turns: list[Turn]
    regrade: int | None  # the simulations of a stronger referee


def _lacks_unsteered(turn: Turn) -> bool:
    return turn.help is not None and turn.help.steered and turn.help.unsteered is None


def _task(db: Database, match_id: str, regrade: int | None) -> _Task | None:
    """None if nothing is missing, or if it would be made wrong because the rules have changed."""
    if is_erased(db, match_id):
        return None
    match = read_match(db, match_id)
    turns = read_turns(db, match_id, match.setup.adviser is not None, regrade)
    if all(turn.verdict and not _lacks_unsteered(turn) for turn in turns):
        return None
    return _Task(match, turns, regrade) if match.replayable else None


def _work(task: _Task) -> _Found:
    setup = task.match.setup
    plies = Position.after(setup.game, task.match.moves).plies
    settings = search_settings(setup.referee.engine)
    if task.regrade:
        settings = replace(search_settings(referee(setup.game)), budget=Budget(task.regrade))
    grades, unsteered, previous_q = [], {}, None
    for turn in task.turns:
        state = plies[turn.ply - 1].before
        if turn.verdict:
            previous_q = turn.verdict.q
        else:
            seed = derive_seed(setup.referee.seed, turn.ply)
            analysis = examine(state, settings, seed)
            grades.append(Graded(turn.ply, seed, analysis, grade(analysis, turn.move, previous_q)))
            previous_q = grades[-1].grade.q
        if turn.help and setup.adviser and _lacks_unsteered(turn):
            adviser = new_adviser(setup.adviser.engine, setup.game)
            consultation = Consultation(state, adviser, derive_seed(setup.adviser.seed, turn.ply))
            # The simulations that were really run, since a clock or the person may have ended them.
            totals = turn.help.simulations
            for before, after in zip((0, *totals), totals, strict=False):
                if after > before or not after or turn.ply not in unsteered:
                    unsteered[turn.ply] = consultation.simulate(
                        simulations=max(after - before, 1) if after else None
                    )
    return _Found(task.match.id, grades, unsteered)


def _save(store: Store, derived: _Found, regrade: int | None) -> None:
    with store.writing() as db:
        for graded in derived.grades:
            add_grade(db, derived.match_id, graded, regrade)
        for ply, analysis in derived.unsteered.items():
            add_unsteered(db, derived.match_id, ply, analysis)


def _read(store: Store, match_id: str, regrade: int | None) -> _Task | None:
    with store.reading() as db:
        return _task(db, match_id, regrade)


def _matches(store: Store) -> dict[str, Game]:
    with store.reading() as db:
        game_named = functools.cache(lambda name: stored_game(db, name))
        rows = db.execute("SELECT id, game FROM matches ORDER BY started_at").fetchall()
        return {match_id: game_named(game) for match_id, game in rows}


def complete_here(store: Store) -> None:
    """As `complete`, but in this process."""
    for match_id in _matches(store):
        if task := _read(store, match_id, None):
            _save(store, _work(task), None)


def complete(runner: Runner, store: Store, regrade: int | None = None) -> int:
    """Compute what is missing, and return for how many matches."""
    games = _matches(store)
    todo = [match_id for match_id in games if _read(store, match_id, regrade)]
    if todo:
        runner.prepare(games[match_id] for match_id in todo)
        # Read again as they are needed, so that a large study is never all in memory.
        tasks = filter(None, (_read(store, match_id, regrade) for match_id in todo))

        def save(finished: list[tuple[_Task, _Found]]) -> None:
            for _, derived in finished:
                _save(store, derived, regrade)

        runner.each(_work, tasks, save, len(todo))
    return len(todo)


def regrade(runner: Runner, simulations: int | None) -> int:
    """Grade every move again with `strong`, beside the first grades. Returns the budget."""
    assert runner.db
    with Store(runner.db, "write") as store:
        return _regrade(runner, store, simulations)


def _regrade(runner: Runner, store: Store, simulations: int | None) -> int:
    with store.reading() as db:
        first = strongest_referee(db)
    if first is None:
        raise StudyError(f"{store.path} holds no match to grade")
    simulations = _STRONGER_BY * first if simulations is None else simulations
    if simulations <= first:
        raise StudyError(f"the first referee had {first:,} simulations: give more than that")
    Budget(simulations)
    complete(runner, store)
    complete(runner, store, simulations)
    return simulations
