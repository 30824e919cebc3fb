"""The same job on a Dask cluster, on loopback."""

import contextlib
import logging
import os
import pkgutil
import signal
import sys
import threading

import pytest
from dask import config
from distributed import LocalCluster

from tandem.studies._batch.hunt.parameters import parameters_for
from tandem.studies._batch.hunt.runs import hunt as run_hunt
from tandem.studies._batch.hunt.spec import HuntRequest
from tandem.studies._common.errors import JobError
from tandem.studies._jobs.dask_cluster import _DIGEST as DIGEST
from tandem.studies._jobs.dask_cluster import _on_same_version, cluster
from tandem.studies._jobs.runner import Runner
from tandem.studies._jobs.sources import digest_of

LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}


def without_times(hunted):
    return [
        block | {"seconds": 0, "random": block["random"] | {"seconds": 0}}
        for block in hunted.blocks
    ]


def test_a_cluster_that_loses_a_worker_gives_the_results_of_a_local_run(db, tmp_path):
    request = HuntRequest("tictactoe", bug="8", preset="paper", seat="first", games=30_000)
    local, killed = run_hunt(Runner(db), *parameters_for(request), 16), []
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **LOOPBACK) as dask:

        def progress(done, total):
            if done and not killed:
                os.kill(dask.workers[0].pid, getattr(signal, "SIGKILL", signal.SIGTERM))
                killed.append(total - done)

        runner = Runner(
            tmp_path / "remote.db", 2, progress, lambda _: cluster(dask.scheduler_address)
        )
        remote = run_hunt(runner, local.parameters, 16)
    assert killed[0] > 0
    assert (without_times(remote), remote.findings) == (without_times(local), local.findings)


def test_a_scheduler_without_workers_or_one_that_has_gone(monkeypatch):
    monkeypatch.setattr("tandem.studies._jobs.dask_cluster.PATIENCE_SECONDS", 1)
    with LocalCluster(n_workers=0, **LOOPBACK) as dask:
        address = dask.scheduler_address
        with pytest.raises(JobError, match="has no workers"), cluster(address):
            pass
    with pytest.raises(JobError, match="cannot reach"), cluster(address):
        pass


def test_the_digest_follows_the_sources_and_not_their_place_or_line_endings(tmp_path):
    def digest(place, name, content):
        (tmp_path / place / "deep").mkdir(parents=True)
        (tmp_path / place / "deep" / name).write_bytes(content)
        (tmp_path / place / "a.pyc").write_text(place)
        return digest_of({"games": tmp_path / place})

    usual = digest("unix", "a.py", b"a = 1\nb = 2\n")
    assert digest("windows", "a.py", b"a = 1\r\nb = 2\r\n") == usual
    assert digest("edited", "a.py", b"a = 1\nb = 3\n") != usual
    assert digest("renamed", "b.py", b"a = 1\nb = 2\n") != usual


@pytest.fixture
def threads():
    """A cluster in this process, which starts at once."""
    dask = LocalCluster(n_workers=1, processes=False, protocol="tcp://", **LOOPBACK)
    yield dask
    with config.set({"distributed.comm.timeouts.connect": "0.5s"}):  # its scheduler may be gone
        dask.close()


def missing(name):
    return ModuleNotFoundError(f"No module named {name!r}", name=name)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (missing("tandem"), "lacks Tandem"),
        (missing("tandem.studies._jobs.sources"), "has another version of Tandem"),
        ("0123456789ab", "has another version of Tandem"),
        (missing("numba"), "cannot load Tandem (ModuleNotFoundError: No module named 'numba')"),
    ],
)
def test_each_machine_that_lacks_this_tandem_is_named(answer, fault, threads, tandem, monkeypatch):
    usual = pkgutil.resolve_name

    def resolve_name(name):
        if name != DIGEST or threading.current_thread() is threading.main_thread():
            return usual(name)
        if isinstance(answer, Exception):
            raise answer
        return answer

    resolve_name.__module__, resolve_name.__qualname__ = "pkgutil", "resolve_name"
    monkeypatch.setattr(pkgutil, "resolve_name", resolve_name)
    ran = tandem(f"hunt tictactoe --agent exhaustive --scheduler {threads.scheduler_address}")
    assert ran.status == 2
    assert ran.err.splitlines()[1:] == [
        f"tandem: the scheduler at {threads.scheduler_address} {fault}; the worker at "
        f"{threads.workers[0].address} {fault}. There, run pip install '.[cluster]' in a checkout "
        "of the same commit as here, and start Dask again"
    ]


def test_a_worker_that_joins_late_with_another_version_does_no_work():
    done = []
    with pytest.raises(ImportError, match="another version"):
        _on_same_version("0123456789ab", done.append, 1)
    assert not done


def test_training_shares_each_stage_among_a_clusters_workers(threads, tandem):
    options = f"--minutes 0.002 --games 2 --seconds 0.002 --scheduler {threads.scheduler_address}"
    assert len(tandem(f"train tictactoe {options} --json").json["curve"]) == 10


def test_any_other_failure_is_one_line(threads):
    runner = Runner(executor=lambda _: cluster(threads.scheduler_address))
    with pytest.raises(JobError, match=r"could not go on \(ValueError: invalid literal"):
        runner.each(int, ["x"], print, 1)


def test_a_job_ends_when_no_worker_is_left(threads, monkeypatch):
    with cluster(threads.scheduler_address) as executor:
        threads.sync(threads.workers[0].close)
        monkeypatch.setattr("tandem.studies._jobs.dask_cluster.PATIENCE_SECONDS", 1)
        runner = Runner(executor=lambda _: contextlib.nullcontext(executor))
        with pytest.raises(JobError, match="lost all its workers"):
            runner.each(int, ["1"], print, 1)


def test_a_job_ends_quietly_when_the_scheduler_is_lost(threads, monkeypatch):
    monkeypatch.setattr("tandem.studies._jobs.dask_cluster.PATIENCE_SECONDS", 2)

    def save(_finished):
        threads.sync(threads.scheduler.close)

    runner = Runner(executor=lambda _: cluster(threads.scheduler_address))
    with pytest.raises(JobError, match="could not go on"):
        runner.each(int, ["1"] * 300, save, 300)
    assert not logging.getLogger("distributed.client").isEnabledFor(logging.ERROR)


def test_without_dask_the_advice_is_the_manuals(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(JobError, match=r"pip install '\.\[cluster\]' in"), cluster("anywhere"):
        pass
