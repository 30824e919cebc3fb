from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tandem.engine._xcs.settings import TUNED
from tandem.games import load
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.runs import hunt as run_hunt
from tandem.studies._batch.hunt.spec import DEFAULT_FEATURES
from tandem.studies._jobs.runner import Runner
from tests.reference import DATA


@pytest.fixture
def hunt(db):
    parameters = HuntParameters(
        load("tictactoe"),
        "no-loss",
        None,
        DEFAULT_FEATURES,
        30,
        "xcs",
        TUNED,
        ("first",),
        100,
        0,
        str(DATA),
    )

    def hunt_(blocks=1, **changes):
        return run_hunt(
            Runner(db, executor=ThreadPoolExecutor), replace(parameters, **changes), blocks
        )

    return hunt_
