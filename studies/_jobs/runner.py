"""The job runner behind every batch command: numbered tasks, each stored as it finishes."""

import contextlib
import functools
import itertools
import json
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from concurrent.futures.process import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import ValidationError

from tandem.engine._mcts.warming import warm_up
from tandem.games._core.state import Game, load
from tandem.studies._common import children
from tandem.studies._common.errors import JobError
from tandem.studies._common.folders import default_path
from tandem.studies._common.hosting import tolerate_printing
from tandem.studies._common.unicode import encodable
from tandem.studies._jobs.kind import JobKind, Outcome
from tandem.studies._jobs.limits import MAX_WORKERS
from tandem.studies._store.database import Store
from tandem.studies._store.jobs import JobLog, job_listing, job_results

P = TypeVar("P")
T = TypeVar("T")
R = TypeVar("R")

_GRACE_SECONDS = 0.5  # a worker that is in compiled code hears no signal, and is killed after this
_IN_FLIGHT = 256  # enough to keep any number of workers busy, without queueing a million futures


@dataclass(frozen=True)
class Job(Generic[P, R]):
    kind: JobKind[P, R]
    parameters: P
    tasks: int
    work: Callable[[int], R]  # from a task's number to its result; picklable
    reusable: bool = True  # if not, stored results serve only to finish a run that was cut short
    games: Sequence[Game] = ()  # those among the parameters, whose rule sheets are kept with it


@dataclass(frozen=True)
class Team:
    """The workers, for one task to share its work among."""

    _executor: Executor
    size: int

    def map(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        batches = _batches(self._executor, functools.partial(_numbered, work), enumerate(items))
        done = {number: result for batch in batches for (number, _), result in batch}
        return [done[number] for number in range(len(items))]


def _numbered(work: Callable[[T], R], item: tuple[int, T]) -> R:
    return work(item[1])


@dataclass(frozen=True)
class SerialJob(Generic[P, R]):
    """One whose every task builds on the results of those before it."""

    kind: JobKind[P, R]
    parameters: P
    tasks: int
    work: Callable[[Sequence[R], Team], R]  # runs in this process
    games: Sequence[Game] = ()


class WatchedExecutor(Executor):
    """One whose workers can come and vanish without any task failing."""

    def size(self) -> int:
        raise NotImplementedError

    def check(self) -> None:
        """Called while no task finishes. It raises if none ever will."""


def all_processors() -> int:
    return min(os.cpu_count() or 1, MAX_WORKERS)


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Executor]:
    """Worker processes that stop at once when the job is interrupted or its owner is killed."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _become_worker)
    try:
        yield pool
    except BaseException:
        workers = set(multiprocessing.active_children()) - others
        try:
            for worker in workers:
                worker.terminate()
            deadline = time.monotonic() + _GRACE_SECONDS
            for worker in workers:
                multiprocessing.connection.wait([worker.sentinel], deadline - time.monotonic())
        finally:
            for worker in workers:
                worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the owner to handle
    tolerate_printing()

    def leave(*_signal: object) -> None:
        children.kill_all()
        os._exit(1)

    def follow_owner() -> None:
        if owner := multiprocessing.parent_process():
            owner.join()
            leave()

    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=follow_owner, daemon=True).start()


@dataclass(frozen=True)
class Runner:
    db: Path | None = None
    workers: int = 1
    progress: Callable[[int, int], None] = lambda _done, _total: None
    executor: Callable[[int], contextlib.AbstractContextManager[Executor]] = local_workers
    compiling: Callable[[], None] = lambda: None

    def prepare(self, games: Iterable[Game]) -> None:
        """Compile the games once, which spares every worker from doing it."""
        for game in dict.fromkeys(games):
            warm_up(load(game), lambda _: self.compiling(), learned=bool(game.about.weights))

    def part(self, number: int, parts: int) -> "Runner":
        """For one of several jobs of equal size, numbered from 0, that show as one."""

        def progress(done: int, total: int) -> None:
            self.progress(number * total + done, parts * total)

        return replace(self, progress=progress)

    def run(self, job: Job[P, R]) -> Outcome[P, R]:
        """Tasks whose results are in the store already are not run again."""
        kind, identity = job.kind, job.kind.identity(job.parameters)
        with Store(self.db or default_path("batch.db")) as store:
            log = _open_log(store, job, identity)
            stored = {task: one for task, one in log.results().items() if task < job.tasks}
            todo = [task for task in range(job.tasks) if task not in stored]

            def save(finished: list[tuple[int, R]]) -> None:
                written = {task: kind.write_result(result) for task, result in finished}
                log.save(written)
                stored.update(written)

            self.each(job.work, todo, save, job.tasks, len(stored))
        results = _read(kind, [stored[task] for task in range(job.tasks)], store)
        parameters = job.parameters
        if (escaped := encodable(identity)) != identity:  # a file's name that no page could hold
            parameters = kind.read_parameters(escaped, job.games)
        return Outcome(parameters, results)

    def earlier(self, kind: JobKind[P, R], wanted: Callable[[P], bool]) -> list[Outcome[P, R]]:
        """The stored jobs of a kind that can be read, the latest first."""
        outcomes = []
        with Store(self.db or default_path("batch.db")) as store, store.reading() as db:
            for key, name, identity, *_ in job_listing(db):
                with contextlib.suppress(ValidationError):
                    if name == kind.name and wanted(
                        parameters := kind.read_parameters(json.loads(identity), ())
                    ):
                        results = map(kind.read_result, job_results(db, key).values())
                        outcomes.append(Outcome(parameters, list(results)))
        return outcomes

    def run_in_order(self, job: SerialJob[P, R]) -> Outcome[P, R]:
        """It goes on after the last task that is in the store."""
        kind = job.kind
        with Store(self.db or default_path("batch.db")) as store:
            log = JobLog(store, kind.name, kind.identity(job.parameters), job.games)
            results = _read(kind, [stored for _, stored in sorted(log.results().items())], store)
            self.progress(len(results), job.tasks)
            if len(results) < job.tasks:
                with self.executor(self.workers) as pool:
                    for task in range(len(results), job.tasks):
                        size = pool.size() if isinstance(pool, WatchedExecutor) else self.workers
                        results.append(job.work(results, Team(pool, size)))
                        log.save({task: kind.write_result(results[-1])})
                        self.progress(len(results), job.tasks)
        return Outcome(job.parameters, results)

    def each(
        self,
        work: Callable[[T], R],
        todo: Iterable[T],
        save: Callable[[list[tuple[T, R]]], None],
        total: int,
        done: int = 0,
    ) -> None:
        """For work whose results have tables of their own. `progress` may raise to stop it."""
        self.progress(done, total)
        if done < total:
            with self.executor(min(self.workers, total - done)) as executor:
                for finished in _batches(executor, work, iter(todo)):
                    if finished:
                        save(finished)
                    done += len(finished)
                    self.progress(done, total)


def _read(kind: JobKind[P, R], stored: Iterable[object], store: Store) -> list[R]:
    try:
        return [kind.read_result(one) for one in stored]
    except ValidationError as error:
        raise JobError(
            f"{store.path} holds a result of this job that cannot be read: name another --db"
        ) from error


def _open_log(store: Store, job: Job[P, R], identity: Mapping[str, object]) -> JobLog:
    """For a job that is not reusable, that of its first run that is unfinished."""
    name = job.kind.name
    if job.reusable:
        return JobLog(store, name, identity, job.games)
    runs = (
        JobLog(store, name, {**identity, "tasks": job.tasks, "run": n}, job.games)
        for n in itertools.count(1)
    )
    return next(log for log in runs if len(log.results()) < job.tasks)


@contextlib.contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A worker spawned meanwhile inherits this, and so cannot be interrupted while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _batches(
    executor: Executor, work: Callable[[T], R], todo: Iterator[T]
) -> Iterator[list[tuple[T, R]]]:
    running: dict[Future[R], T] = {}
    try:
        while True:
            for task in itertools.islice(todo, _IN_FLIGHT - len(running)):
                with _interrupts_deferred():
                    running[executor.submit(work, task)] = task
            if not running:
                return
            # The timeout lets Windows deliver Ctrl-C.
            done = wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done
            if not done and isinstance(executor, WatchedExecutor):
                executor.check()
            good = [one for one in done if not one.cancelled() and one.exception() is None]
            yield [(running.pop(future), future.result()) for future in good]
            for future in done:
                future.result()
    except BrokenExecutor as error:
        raise JobError(
            "a worker died, perhaps for lack of memory; run the same command again to go on"
        ) from error
