"""A kind of job that the runner has never heard of."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import pytest

from tandem.studies._batch.stored_runs import list_batches, read_batch
from tandem.studies._common.errors import JobError
from tandem.studies._jobs.kind import JobKind
from tandem.studies._jobs.runner import Job, Runner
from tests.databases import execute


@dataclass(frozen=True)
class Exponent:
    value: int


@dataclass(frozen=True)
class Power:
    value: int


POWERS = JobKind("powers", Exponent, Power, lambda _: {"version": 1}, str, print)


@pytest.fixture
def runner(db):
    return Runner(db, executor=ThreadPoolExecutor)


def test_a_job_resumes_without_repeating_or_mixing_tasks(runner):
    calls, broken = [], {5}

    def work(task):
        calls.append(task)
        if task in broken:
            raise KeyboardInterrupt
        return Power(task * task)

    job = Job(POWERS, Exponent(2), 6, work)
    with pytest.raises(KeyboardInterrupt):
        runner.run(job)
    calls.clear()
    broken.clear()
    assert runner.run(replace(job, tasks=8)).results == [Power(n * n) for n in range(8)]
    assert calls == [5, 6, 7]
    runner.run(replace(job, parameters=Exponent(3), tasks=1))
    runner.run(replace(job, kind=replace(POWERS, fingerprint=lambda _: {"version": 2}), tasks=1))
    assert calls == [5, 6, 7, 0, 0]


def test_a_stored_result_of_the_wrong_shape_is_refused(runner, db):
    job = Job(POWERS, Exponent(1), 1, Power)
    runner.run(job)
    execute(db, "UPDATE job_results SET result = '{}'")
    with pytest.raises(JobError, match="cannot be read"):
        runner.run(job)


def test_a_job_of_an_unknown_kind_is_listed_with_its_parameters(runner, db):
    runner.run(Job(POWERS, Exponent(1), 1, Power))
    report = read_batch(db, *list_batches(db))
    assert "another version of Tandem" in report.warnings[0]
    assert report.sections[0].blocks[0].rows == [["value", "1"], ["version", "1"]]
