"""One block of a hunt: a hunter that starts from nothing, and its games in each seat."""

import contextlib
from dataclasses import replace
from typing import cast

from tandem.engine._common.seeds import derive_seed
from tandem.studies._batch.hunt.compiled import hunt_compiled
from tandem.studies._batch.hunt.exhaustive import exhaust
from tandem.studies._batch.hunt.faults import FindingSet
from tandem.studies._batch.hunt.harness import Harness
from tandem.studies._batch.hunt.oracle import Oracle
from tandem.studies._batch.hunt.parameters import HuntParameters
from tandem.studies._batch.hunt.results import BlockResult, HunterFigures, SeatTally
from tandem.studies._batch.hunt.stepwise import hunt_stepwise
from tandem.studies._batch.hunt.targets import open_target


def run_block(parameters: HuntParameters, number: int) -> BlockResult:
    findings = FindingSet()
    with contextlib.closing(open_target(parameters)) as target:
        harness = Harness(parameters.game, target, Oracle(parameters))
        if parameters.agent == "exhaustive":
            return exhaust(parameters, harness)
        tallies = _play_seats(parameters, number, harness, findings)
        block = cast(BlockResult, {**_figures(tallies), "findings": []})
        if parameters.agent == "xcs":
            if number == 0:
                block["rules"] = [rule for tally in tallies for rule in tally.rules]
            random, by_chance = replace(parameters, agent="random"), FindingSet()
            block["random"] = _figures(_play_seats(random, number, harness, by_chance))
            for finding in by_chance.sorted():  # what only it found is no less a fault
                findings.add(finding, games=0)
        block["findings"] = [harness.shrink(finding) for finding in findings.sorted()]
    return block


def _play_seats(
    parameters: HuntParameters, number: int, harness: Harness, findings: FindingSet
) -> list[SeatTally]:
    play = hunt_compiled if parameters.compiled else hunt_stepwise
    tallies, seats = [], len(parameters.seats)
    for index, seat in enumerate(parameters.seats):
        games = (parameters.games + seats - 1 - index) // seats
        seed = derive_seed(parameters.seed, "hunt", number, parameters.agent, seat)
        tallies.append(play(replace(parameters, games=games, seed=seed), seat, harness, findings))
    return tallies


def _figures(tallies: list[SeatTally]) -> HunterFigures:
    """The seats' games are numbered as if they took turns."""
    firsts = [
        len(tallies) * (tally.first_failure - 1) + turn
        for turn, tally in enumerate(tallies, 1)
        if tally.first_failure
    ]
    return {
        "first_failure": min(firsts, default=None),
        "games": sum(tally.games for tally in tallies),
        "failures": sum(tally.failures for tally in tallies),
        "seconds": sum(tally.seconds for tally in tallies),
        "positions": sum(tally.positions for tally in tallies),
    }
