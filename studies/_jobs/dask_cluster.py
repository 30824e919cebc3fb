"""A Dask cluster in the place of local workers."""

import contextlib
import logging
import pkgutil
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import Any

from tandem.games import TandemError
from tandem.studies._common.errors import JobError
from tandem.studies._common.words import counted
from tandem.studies._jobs.limits import MAX_WORKERS
from tandem.studies._jobs.runner import WatchedExecutor

PATIENCE_SECONDS = 20

_INSTALL = "pip install '.[cluster]'"
_SOURCES = "tandem.studies._jobs.sources"
_DIGEST = f"{_SOURCES}:DIGEST"
_MOST_NAMED = 4


@contextlib.contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Dask gives the tasks of a worker that dies to another."""
    try:
        import distributed
    except ImportError:
        raise JobError(f"--scheduler needs Dask: run {_INSTALL} in Tandem's checkout") from None
    if not address.strip():  # Dask would quietly start a cluster of its own
        raise JobError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    for name in ("distributed", "distributed.client", "tornado", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # Dask gives each a level of its own
    try:
        # Dask's table of differing packages would bury the line that says what to do.
        with warnings.catch_warnings(record=True) as mismatches:
            client = distributed.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except Exception as error:
        raise JobError(f"cannot reach a Dask scheduler at {address}: {_brief(error)}") from error
    try:
        with contextlib.suppress(TimeoutError):
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        _check_installations(client, address)
        if not _has_workers(client):
            raise JobError(f"the Dask scheduler at {address} has no workers")
        for mismatch in mismatches:
            warnings.warn(mismatch.message, stacklevel=1)
        yield _Cluster(client, address)
    except TandemError:
        raise
    except Exception as error:  # Dask has no class of its own for what can go wrong
        if client.status == "running":
            with contextlib.suppress(OSError):
                _check_installations(client, address, of_scheduler=False)  # one may have joined
        cause = _brief(error) if client.status == "running" else "its scheduler is gone"
        raise JobError(
            f"the cluster at {address} could not go on ({cause}). "
            "Run the same command again to go on"
        ) from error
    finally:
        with contextlib.suppress(Exception):
            client.close(timeout=PATIENCE_SECONDS)


class _Cluster(WatchedExecutor):
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor: Executor = client.get_executor(pure=False)
        self._deserted_at: float | None = None

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        digest = pkgutil.resolve_name(_DIGEST)
        return self._executor.submit(_on_same_version, digest, fn, *args, **kwargs)

    def size(self) -> int:
        threads = self._client.nthreads(callback_timeout=PATIENCE_SECONDS)
        return min(max(sum(threads.values()), 1), MAX_WORKERS)

    def check(self) -> None:
        """Dask itself would wait for ever for another worker."""
        if _has_workers(self._client):
            self._deserted_at = None
        elif self._deserted_at is None:
            self._deserted_at = time.monotonic()
        elif time.monotonic() - self._deserted_at > PATIENCE_SECONDS:
            raise JobError(
                f"the Dask scheduler at {self._address} has lost all its workers. "
                "Start some, and run the same command again to go on"
            )


def _on_same_version(digest: str, work: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """A worker may join after the check."""
    if pkgutil.resolve_name(_DIGEST) != digest:
        raise ImportError("a worker has another version of Tandem")
    return work(*args, **kwargs)


def _has_workers(client: Any) -> bool:
    return bool(client.nthreads(callback_timeout=PATIENCE_SECONDS))


def _check_installations(client: Any, address: str, of_scheduler: bool = True) -> None:
    """The question is a function of the standard library, so that any Python can answer it."""
    ask, patience = (pkgutil.resolve_name, _DIGEST), {"callback_timeout": 3 * PATIENCE_SECONDS}
    answers: dict[str, object] = {}
    if of_scheduler:
        try:
            answers[f"the scheduler at {address}"] = client.run_on_scheduler(*ask, **patience)
        except ImportError as error:
            answers[f"the scheduler at {address}"] = error
    for worker, answer in sorted(client.run(*ask, on_error="return", **patience).items()):
        if not isinstance(answer, OSError):  # one that has just died will get no task
            answers[f"the worker at {worker}"] = answer
    faults = [f"{who} {fault}" for who, answer in answers.items() if (fault := _fault(answer))]
    if more := len(faults[_MOST_NAMED:]):
        faults[_MOST_NAMED:] = [f"likewise {counted(more, 'more worker')}"]
    if faults:
        raise JobError(
            f"{'; '.join(faults)}. There, run {_INSTALL} in a checkout of the same commit as "
            "here, and start Dask again"
        )


def _fault(answer: object) -> str | None:
    missing = answer.name if isinstance(answer, ModuleNotFoundError) else None
    if missing in ("tandem", "tandem.studies"):
        return "lacks Tandem"
    if isinstance(answer, BaseException) and missing != _SOURCES:
        return f"cannot load Tandem ({_brief(answer)})"
    return None if answer == pkgutil.resolve_name(_DIGEST) else "has another version of Tandem"


def _brief(error: BaseException) -> str:
    return ": ".join(filter(None, [type(error).__name__, " ".join(str(error).split())[:300]]))
