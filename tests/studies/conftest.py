import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tandem.studies._jobs.runner import Runner
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.population import Traits
from tests.protocols import varied


def in_this_process(db):
    return Runner(db, executor=ThreadPoolExecutor)


@pytest.fixture
def runner(db):
    return in_this_process(db)


@pytest.fixture(scope="session")
def _simulated_once(tmp_path_factory):
    path = tmp_path_factory.mktemp("simulated") / "study.db"
    simulate(in_this_process(path), Cohort(varied(), Traits(steering=(0.5, 1)), 1), 8)
    return path


@pytest.fixture
def simulated(_simulated_once, db):
    """A database of eight simulated participants, without M."""
    return shutil.copy(_simulated_once, db)


@pytest.fixture
def simulated_pair(runner):
    """One of each group, for the referee `learned`, which takes long over solving positions."""
    simulate(runner, Cohort(varied(), Traits(steering=(0.5, 1)), 1), 2)
    return runner.db
