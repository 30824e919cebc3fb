"""How the time and memory of a report and an export grow from 60 to 600 simulated participants.

With the argument `matches` they play the preset `quick`. Otherwise each has 100 trials.
"""

import itertools
import shutil
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from tandem.studies._analysis.options import Options
from tandem.studies._analysis.results import StudyResults
from tandem.studies._jobs.runner import Runner, all_processors
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._protocol.presets import preset
from tandem.studies._protocol.reading import validate
from tandem.studies._reporting.csv_tables import ExportFormat
from tandem.studies._simulation.baseline import play_baseline
from tandem.studies._simulation.cohort import Cohort, simulate
from tandem.studies._simulation.population import Traits

SIZES = (60, 600)
TRIALS = 100
REPEATS = 2


Job = Callable[[StudyResults, Path], object]
JOBS: dict[str, Job] = {
    "analysis alone": lambda findings, _: findings.report(),
    "report": lambda findings, folder: findings.save(folder / "report.html"),
    "export": lambda findings, folder: findings.export(folder / "tables", ExportFormat()),
}


def seconds(job: Job, studies: list[StudyResults], folder: Path) -> list[float]:
    """The sizes take turns over equal amounts of data, so that noise treats them alike."""
    spent = [0.0] * len(SIZES)
    for _ in range(REPEATS):
        for index, (size, study) in enumerate(zip(SIZES, studies, strict=True)):
            runs, began = SIZES[-1] // size, time.process_time()
            for _ in range(runs):
                job(study, folder)
            spent[index] += (time.process_time() - began) / runs / REPEATS
    return spent


def megabytes(job: Job, study: StudyResults, folder: Path) -> float:
    """The peak of what it allocates."""
    tracemalloc.start()
    job(study, folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def study_of(matches: bool) -> FrozenProtocol:
    table = preset("quick" if matches else "reliance", "bench")
    table["referee"] = {"simulations": 1000}  # it stores as many rows as a large one
    for trials in table.get("trials", {}).values():
        rows = zip(range(TRIALS), itertools.cycle(trials["rows"]))
        trials["rows"] = [row | {"id": str(n), "set": str(n % 2)} for n, row in rows]
        trials["practice"] = 0
    return validate(table)


def main(folder: Path) -> int:
    protocol = study_of(matches=sys.argv[1:] == ["matches"])
    runner, studies = Runner(folder / "study.db", all_processors()), []
    play_baseline(runner, [protocol], "simulated", 200, 0)
    for size in SIZES:
        simulate(runner, Cohort(protocol, Traits(skill=(1, 1)), 0), size)
        copy = shutil.copy(folder / "study.db", folder / f"{size}.db")
        studies.append(StudyResults(Path(copy), Options(frozenset({"simulated"}))))
    rows = {("database", "MB"): [study.path.stat().st_size / 1e6 for study in studies]}
    for name, job in JOBS.items():
        job(studies[0], folder)  # the libraries load
        rows[name, "s"] = seconds(job, studies, folder)
        rows[name, "MB"] = [megabytes(job, study, folder) for study in studies]
    for (name, unit), (small, large) in rows.items():
        print(f"{name:15} {unit:2} {small:7.2f} {large:7.2f} {large / small:5.1f}x")
    worst = max(large / small for small, large in rows.values())
    return int(worst > 1.2 * SIZES[1] / SIZES[0])  # with room for a noisy clock


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        status = main(Path(scratch))
    sys.exit(status)
