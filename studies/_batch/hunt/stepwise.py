"""Hunting move by move, which works against any target."""

import time

from tandem.engine._common.seeds import derive_seed
from tandem.engine._hunters.agents import Hunter, RandomHunter, UctHunter, XcsHunter
from tandem.engine._xcs.learner import compile_xcs
from tandem.games._core.state import Side
from tandem.studies._batch.hunt.faults import FindingSet
from tandem.studies._batch.hunt.harness import Harness
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.results import SeatTally
from tandem.studies._batch.hunt.rules import listed_rules
from tandem.studies._batch.hunt.spec import (
    MOST_SETBACKS,
    NEVER_LOSES,
)


def hunt_stepwise(
    parameters: HuntParameters, seat: Side, harness: Harness, findings: FindingSet
) -> SeatTally:
    hunter: Hunter = RandomHunter(parameters.seed)
    if parameters.agent == "xcs":
        compile_xcs(for_graphs=False)
        hunter = XcsHunter(harness.game, parameters.xcs, parameters.seed)
    elif parameters.agent == "uct":
        hunter = UctHunter(NEVER_LOSES in parameters.features, parameters.seed)
    tally, asked, limit = SeatTally(), set[int](), harness.target.setbacks + MOST_SETBACKS
    began = time.perf_counter()
    while tally.games < parameters.games and harness.target.setbacks < limit:
        tally.games += 1
        end, broken = harness.play(hunter.choose, seat, derive_seed(parameters.seed, tally.games))
        hunter.learn(bool(broken), end.state.result == "draw")
        asked.update(hash(ply.before) for ply in end.plies if ply.side != seat)
        for finding in broken:
            findings.add(finding)
        if broken:
            tally.failures += 1
            tally.first_failure = tally.first_failure or tally.games
    tally.seconds, tally.positions = time.perf_counter() - began, len(asked)
    tally.rules = listed_rules(hunter, harness.game, seat) if isinstance(hunter, XcsHunter) else []
    return tally
