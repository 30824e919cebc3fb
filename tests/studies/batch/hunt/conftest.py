from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tandem.engine._xcs.settings import TUNED
from tandem.studies._batch.hunt.runs import hunt as run_hunt
from tandem.studies._batch.hunt.spec import DEFAULT_FEATURES, HuntSpec
from tandem.studies._jobs.runner import Runner
from tests.reference import DATA


@pytest.fixture
def hunt(db):
    spec = HuntSpec(
        "tictactoe",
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
        return run_hunt(Runner(db, executor=ThreadPoolExecutor), replace(spec, **changes), blocks)

    return hunt_
