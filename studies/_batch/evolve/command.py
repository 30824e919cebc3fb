"""What `tandem evolve` does: it fills in the genome's defaults, runs, and saves the champion."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tandem.games._core.state import load
from tandem.studies._batch.evolve.results import Evolution
from tandem.studies._batch.evolve.runs import EVOLVE, evolve
from tandem.studies._batch.evolve.spec import COMPARING_RUNS, DEFAULTS, SHIFTS, Genome
from tandem.studies._common.targets import check_replaceable
from tandem.studies._jobs.runner import Runner
from tandem.studies._jobs.summary import Summary
from tandem.studies._match.saved import read_player


def run_evolution(
    runner: Runner,
    game: str,
    genome: Genome,
    shift: str,
    runs: int | None = None,
    save: Path | None = None,
    **changes: Any,
) -> Summary:
    """`shift` is one of `SHIFTS`, or "compare". `changes` are to the genome's defaults."""
    defaults, usual_runs = DEFAULTS[genome]
    shifts: tuple[str, ...] = (shift,)
    if shift == "compare":
        shifts, usual_runs = SHIFTS, COMPARING_RUNS
    individuals = changes.get("individuals", defaults.individuals)
    changes.setdefault("keep", min(defaults.keep, individuals - 1))
    parameters = replace(defaults, game=load(game).name, shifts=shifts, **changes)
    if save:
        check_replaceable(save, read_player)
    outcome = evolve(runner, parameters, runs or usual_runs)
    evolution, report = Evolution(outcome), EVOLVE.report(outcome)
    replacing = ", in place of the player that was there" * bool(save and save.exists())
    file = evolution.save(save)
    data, note = evolution.as_json() | {"file": str(file)}, f"The champion is in {file}{replacing}."
    return Summary(report, report.sections[:1], data, notes=[note])
