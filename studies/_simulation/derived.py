"""What is computed from stored matches afterwards: grades, and the advice without steering.

The database shows what is still missing, so an interrupted run goes on where it stopped.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlite_utils import Database

from tandem.engine._advice.cooperation import Consultation
from tandem.engine._common.seeds import derive_seed
from tandem.engine._mcts.analysis import Analysis
from tandem.engine._mcts.settings import Budget
from tandem.engine._players.spec import search_settings
from tandem.studies._common.errors import StudyError
from tandem.studies._jobs.runner import Runner
from tandem.studies._match.grades import warm_up_for
from tandem.studies._match.loop import Position
from tandem.studies._match.own_adviser import load_adviser
from tandem.studies._match.regrading import Regrading
from tandem.studies._play.backlog import referee_of, work_off
from tandem.studies._store.database import Store
from tandem.studies._store.grades import (
    Backlog,
    Examined,
    LookedBack,
    add_finding,
    add_unsteered,
    first_referees,
    read_backlog,
)
from tandem.studies._store.matches import StoredMatch, is_erased, read_match
from tandem.studies._store.turns import Turn, read_turns

_STRONGER_BY = 4


@dataclass(frozen=True)
class _Found:
    match_id: str
    findings: list[Examined | LookedBack]
    unsteered: Mapping[int, Analysis]  # by ply


@dataclass(frozen=True)
class _Task:
    match: StoredMatch
    backlog: Backlog | None
    steered: list[Turn]  # that lack the unsteered advice


def _task(db: Database, match_id: str, regrade: Regrading | None) -> _Task | None:
    """None if nothing is missing, or if it would be made wrong because the rules have changed."""
    if is_erased(db, match_id):
        return None
    match, backlog = read_match(db, match_id), read_backlog(db, match_id, regrade)
    turns = read_turns(db, match_id, True) if match.setup.adviser and not match.setup.trial else []
    steered = [t for t in turns if t.help and t.help.steered and t.help.unsteered is None]
    return _Task(match, backlog, steered) if (backlog or steered) and match.replayable else None


def _work(task: _Task) -> _Found:
    setup, unsteered = task.match.setup, {}
    plies = Position.after(setup.game, task.match.moves).plies
    for turn in task.steered:
        assert turn.help
        assert setup.adviser
        adviser, seed = load_adviser(setup.adviser.engine, setup.game), setup.adviser.seed
        consultation = Consultation(
            plies[turn.ply - 1].before, adviser, derive_seed(seed, turn.ply)
        )
        # The simulations that were really run, since a clock or the person may have ended them.
        totals = turn.help.simulations
        for before, after in zip((0, *totals), totals, strict=False):
            if after > before or not after or turn.ply not in unsteered:
                unsteered[turn.ply] = consultation.think_more(
                    simulations=max(after - before, 1) if after else None
                )
    return _Found(task.match.id, list(work_off(task.backlog)) if task.backlog else [], unsteered)


def _save(store: Store, derived: _Found, regrade: Regrading | None) -> None:
    with store.writing() as db:
        for finding in derived.findings:
            add_finding(db, derived.match_id, regrade, finding)
        for ply, analysis in derived.unsteered.items():
            add_unsteered(db, derived.match_id, ply, analysis)


def _read(store: Store, match_id: str, regrade: Regrading | None) -> _Task | None:
    with store.reading() as db:
        return _task(db, match_id, regrade)


def _matches(store: Store) -> list[str]:
    with store.reading() as db:
        return [key for (key,) in db.execute("SELECT id FROM matches ORDER BY started_at")]


def complete_here(store: Store) -> None:
    """As `complete`, but in this process."""
    for match_id in _matches(store):
        if task := _read(store, match_id, None):
            _save(store, _work(task), None)


def complete(runner: Runner, store: Store, regrade: Regrading | None = None) -> int:
    """Compute what is missing, and return for how many matches."""
    todo, referees = [], set()
    for task in filter(None, (_read(store, match_id, regrade) for match_id in _matches(store))):
        todo.append(task.match.id)
        referees.add((task.match.setup.game, referee_of(task.match.setup, regrade).engine))
    if todo:
        runner.prepare(game for game, _ in referees)
        for game, engine in referees:
            warm_up_for(game, search_settings(engine))
        # Read again as they are needed, so that a large study is never all in memory.
        tasks = filter(None, (_read(store, match_id, regrade) for match_id in todo))

        def save(finished: list[tuple[_Task, _Found]]) -> None:
            for _, derived in finished:
                _save(store, derived, regrade)

        runner.each(_work, tasks, save, len(todo))
    return len(todo)


def regrade(
    runner: Runner, simulations: int | None, referee: str | None = None, seed: int = 0
) -> Regrading:
    """Grade every move again, beside the first grades."""
    assert runner.db
    with Store(runner.db, "write") as store:
        with store.reading() as db:
            firsts = first_referees(db)
        if not firsts:
            raise StudyError(f"{store.path} holds no match to grade")
        regrading = _chosen(firsts, simulations, referee, seed)
        complete(runner, store)
        complete(runner, store, regrading)
        return regrading


def _chosen(
    firsts: set[Regrading], simulations: int | None, referee: str | None, seed: int
) -> Regrading:
    """By default the first referee with a larger budget, unless the referee or the seed is new."""
    first = max(firsts, key=lambda one: one.strength)
    usual = "learned" if first.referee == "learned" else "strong"
    referee = referee or usual
    alike = not seed and all((one.referee == "learned") == (referee == "learned") for one in firsts)
    if simulations is None:
        simulations = first.simulations * (_STRONGER_BY if alike else 1)
    if alike and simulations <= first.simulations:
        raise StudyError(
            f"the first referee had {first.simulations:,} simulations: give more than that, "
            "another --referee or a --seed"
        )
    Budget(simulations)
    return Regrading(referee, simulations, seed)
