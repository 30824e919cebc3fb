import shutil

import pytest

from tandem.studies._protocol.reading import load
from tandem.studies._simulation.baseline import play_baseline
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.population import Traits
from tests.studies.conftest import in_this_process
from tests.trials import write_planned


@pytest.fixture(scope="session")
def planned_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planned")
    protocol, runner = load(write_planned(folder)), in_this_process(folder / "study.db")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tandem.studies._match.engines._REFEREE_SIMULATIONS", 1000)
        patch.setattr("tandem.studies._match.answers._judged", {})
        simulate(runner, Cohort(protocol, Traits(skill=(1, 2), trust=(0.2, 0.9)), 1), 12)
    play_baseline(runner, [protocol], "simulated", 20, 0)
    return runner.db


@pytest.fixture
def planned(planned_once, db):
    """Twelve simulated participants of `write_planned`, with M."""
    return shutil.copy(planned_once, db)
